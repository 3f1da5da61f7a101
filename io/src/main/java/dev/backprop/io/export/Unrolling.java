package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Spreadsheets and equations: every element of every vector gets a formula of its own. */
abstract class Unrolling extends Infix {
  /**
   * Records the formulas of a vector, and returns the symbols by which later ones refer to them.
   *
   * @param owner the routine that it belongs to
   */
  abstract List<String> define(Routine owner, Routine.Assign step, List<Expr> formulas);

  /** One sum of a product. */
  abstract String sum(Expr.Product product, int to, List<String> source);

  /** The reduction of one column. */
  abstract String reduce(Expr.Reduction how, List<String> column);

  abstract String lookup(Data table, String index);

  /** Defines what a routine does with these arguments, and returns the symbols of its results. */
  final List<List<String>> unroll(Routine routine, List<List<String>> arguments) {
    Scope scope = new Scope();
    scope.bind(routine.parameters(), arguments);
    for (Routine.Step step : routine.steps()) {
      if (step instanceof Routine.Call call) {
        scope.bind(
            call.targets(),
            unroll(call.routine(), call.arguments().stream().map(scope::read).toList()));
        continue;
      }
      Routine.Assign assign = (Routine.Assign) step;
      List<Expr> formulas = new ArrayList<>();
      for (Expr part : assign.parts()) {
        IntStream.range(0, part.size()).forEach(i -> formulas.add(scope.element(part, i)));
      }
      scope.bind(assign.targets(), List.of(define(routine, assign, formulas)));
    }
    return routine.results().stream().map(result -> scope.read(result.all())).toList();
  }

  /** The terms of {@code bias + w1 x1 + ...} that are not zero, each with its sign. */
  final List<String> terms(Expr.Product product, int to, List<String> source) {
    boolean float32 = product.weights().type == Data.Type.FLOAT32;
    List<String> terms = new ArrayList<>(List.of(digits(product.bias().values[to], float32)));
    double[] row = product.row(to);
    for (int from = 0; from < row.length; from++) {
      if (row[from] != 0) {
        String factor = digits(Math.abs(row[from]), float32) + operator(Fn.MULTIPLY);
        terms.add(operator(row[from] < 0 ? Fn.SUBTRACT : Fn.ADD) + factor + source.get(from));
      }
    }
    return terms;
  }

  String digits(double value, boolean float32) {
    return Data.text(value, float32);
  }

  @Override
  final String constant(double value) {
    return digits(value, false);
  }

  private final class Scope {
    private final Map<Vec, List<String>> symbols = new HashMap<>();

    void bind(List<Vec> vecs, List<List<String>> values) {
      for (int i = 0; i < vecs.size(); i++) {
        symbols.put(vecs.get(i), values.get(i));
      }
    }

    List<String> read(Read read) {
      return Objects.requireNonNull(symbols.get(read.vec())).subList(read.from(), read.end());
    }

    Expr element(Expr expr, int index) {
      return expr.map(leaf -> leaf(leaf, leaf.size() == 1 ? 0 : index));
    }

    private Expr leaf(Expr leaf, int i) {
      if (leaf instanceof Expr.Each each) {
        return Expr.of(each.data().values[i]);
      }
      if (leaf instanceof Expr.Pick pick) {
        return new Symbol(read(pick.vec().all()).get(pick.at().index(i)));
      }
      if (leaf instanceof Expr.Lookup lookup) {
        return new Symbol(lookup(lookup.data(), print(element(lookup.index(), i))));
      }
      if (leaf instanceof Expr.Product product) {
        return new Symbol(sum(product, i, read(product.source())));
      }
      if (leaf instanceof Expr.Reduce reduce) {
        List<String> all = read(reduce.source());
        return new Symbol(
            reduce(
                reduce.how(),
                IntStream.range(0, reduce.rows())
                    .mapToObj(row -> all.get(row * reduce.size() + i))
                    .toList()));
      }
      return new Symbol(read((Read) leaf).get(i));
    }
  }
}
