package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A routine as it is being written. */
final class Body {
  private final String name;
  private final String dataPrefix;
  private final List<Vec> parameters = new ArrayList<>();
  private final List<Routine.Step> steps = new ArrayList<>();
  private final Identifiers names = new Identifiers();
  private String note = "";

  /** The prefix keeps the names of this routine's constants apart from the others'. */
  Body(String name, String dataPrefix) {
    this.name = name;
    this.dataPrefix = dataPrefix;
  }

  Read parameter(String name, int size) {
    Vec vec = new Vec(names.unique(name), size);
    parameters.add(vec);
    return vec.all();
  }

  /** Gives the next assignment a comment. */
  void note(String text) {
    note = text;
  }

  Read assign(String name, Expr part) {
    return assign(name, List.of(part));
  }

  Read assign(String name, List<? extends Expr> parts) {
    Vec vec = new Vec(names.unique(name), parts.stream().mapToInt(Expr::size).sum());
    steps.add(new Routine.Assign(vec, joinNeighbours(parts), note));
    note = "";
    return vec.all();
  }

  /** The parts as one vector, which is a new one only if they are not one already. */
  Read join(String name, List<? extends Expr> parts) {
    List<Expr> joined = joinNeighbours(parts);
    return joined.size() == 1 && joined.get(0) instanceof Read read ? read : assign(name, joined);
  }

  private static List<Expr> joinNeighbours(List<? extends Expr> parts) {
    List<Expr> joined = new ArrayList<>();
    for (Expr part : parts) {
      if (!joined.isEmpty()
          && joined.get(joined.size() - 1) instanceof Read last
          && part instanceof Read next
          && last.vec().equals(next.vec())
          && last.end() == next.from()) {
        joined.set(joined.size() - 1, last.part(0, last.size() + next.size()));
      } else if (part.size() > 0) {
        joined.add(part);
      }
    }
    return joined;
  }

  /** Calls a routine. What it returns is named as there, with the suffix. */
  List<Read> call(Routine routine, String suffix, List<Read> arguments) {
    List<Vec> targets =
        routine.results().stream()
            .map(result -> new Vec(names.unique(result.name() + suffix), result.size()))
            .toList();
    steps.add(new Routine.Call(targets, routine, arguments));
    return targets.stream().map(Vec::all).toList();
  }

  Read reduce(String name, Reduction how, Read source) {
    return assign(name, new Expr.Reduce(how, source, 1));
  }

  /** Values divided by their sum. */
  Expr shares(Read values) {
    return values.over(reduce("total", Reduction.SUM, values));
  }

  String dataName(String name) {
    return names.unique((dataPrefix + name).toUpperCase(Locale.ROOT));
  }

  /** A constant for each element, or a single one if they are all the same. */
  Expr constants(String name, double[] values) {
    return Arrays.stream(values).allMatch(value -> value == values[0])
        ? Expr.of(values[0])
        : new Expr.Each(new Data(dataName(name), Data.Type.FLOAT64, values));
  }

  /** The elements of a vector at these indices. */
  Expr pick(String name, Vec vec, int[] at) {
    return IntStream.range(0, at.length).allMatch(i -> at[i] == at[0] + i)
        ? new Read(vec, at[0], at.length)
        : new Expr.Pick(vec, Data.indices(dataName(name), at));
  }

  /** The results must have come from {@link #assign}. */
  Routine finish(String about, List<Read> results) {
    return new Routine(
        name,
        about,
        List.copyOf(parameters),
        List.copyOf(steps),
        results.stream().map(Read::vec).toList());
  }
}
