package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import dev.backprop.io.export.Expr.Symbol;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** C and Java: one case at a time, with a loop for each part and results in the caller's arrays. */
abstract class LoopSource extends Source {
  final Set<Reduction> reductions = EnumSet.noneOf(Reduction.class);
  private final Set<String> products = new TreeSet<>();

  LoopSource(Program program, ExportFormat format) {
    super(program, format);
  }

  /** The statement that makes room for a vector. */
  abstract String declare(Vec vec);

  /** The statement that copies elements to a place in a vector. */
  abstract String copy(Read from, Vec to, int at);

  /** Elements as an argument. */
  abstract String pass(Read read);

  /** What a helper must be told besides its arrays. */
  abstract List<String> sizes(int... sizes);

  /** The name by which a routine is called. */
  abstract String callee(Routine routine);

  @Override
  final String commentMark() {
    return "//";
  }

  @Override
  final boolean choosesByOperator() {
    return true;
  }

  @Override
  final void invoke(Routine routine, Routine.Call step) {
    step.targets().forEach(target -> emit(declare(target)));
    List<String> arguments = new ArrayList<>(step.arguments().stream().map(this::pass).toList());
    arguments.addAll(names(step.targets()));
    emit(call(callee(step.routine()), arguments) + ";");
  }

  @Override
  final void assign(Routine routine, Routine.Assign step) {
    Vec target = step.target();
    if (!routine.results().contains(target)) {
      emit(declare(target));
    }
    int at = 0;
    for (Expr part : step.parts()) {
      if (part instanceof Read read && read.size() > 1) {
        emit(copy(read, target, at));
      } else if (part instanceof Expr.Product product) {
        multiply(product, target);
      } else if (part instanceof Expr.Reduce reduce) {
        reduce(reduce, target);
      } else {
        String value = print(part.map(leaf -> element(leaf, target)));
        String loop = part.size() == 1 ? "" : "for (int i = 0; i < " + part.size() + "; i++)";
        String statement = element(new Read(target, at, part.size())) + " = " + value + ";";
        if (loop.length() + statement.length() > 90 && !loop.isEmpty()) {
          emit(loop + " {");
          emit("  " + statement);
          emit("}");
        } else {
          emit((loop + " " + statement).strip());
        }
      }
      at += part.size();
    }
  }

  private void multiply(Expr.Product product, Vec target) {
    List<String> arguments = new ArrayList<>(List.of(use(product.weights())));
    if (product instanceof Expr.Sparse sparse) {
      arguments.addAll(List.of(use(sparse.starts()), use(sparse.sources())));
    }
    arguments.addAll(List.of(use(product.bias()), pass(product.source()), target.name()));
    if (product instanceof Expr.Sparse) {
      products.add("sparse");
      arguments.addAll(sizes(product.size()));
      emit(call("sparse", arguments) + ";");
    } else {
      products.add("dense");
      arguments.addAll(sizes(product.source().size(), product.size()));
      emit(call("dense", arguments) + ";");
    }
  }

  private void reduce(Expr.Reduce reduce, Vec target) {
    reductions.add(reduce.how());
    String helper = reduce.how().name().toLowerCase(Locale.ROOT);
    List<String> arguments = new ArrayList<>(List.of(pass(reduce.source())));
    switch (reduce.how()) {
      case SUM, MEDIAN -> {
        arguments.add(target.name());
        arguments.addAll(sizes(reduce.rows(), reduce.size()));
        emit(call(helper + "s", arguments) + ";");
      }
      case LARGEST, WINNER -> {
        arguments.addAll(sizes(reduce.rows()));
        emit(target.name() + "[0] = " + call(helper, arguments) + ";");
      }
    }
  }

  /** Element i of a leaf. A product is first computed in the target, where it is then read. */
  private Expr element(Expr leaf, Vec target) {
    if (leaf instanceof Expr.Product product) {
      multiply(product, target);
      return new Symbol(element(target.all()));
    }
    if (leaf instanceof Expr.Each each) {
      return new Symbol(use(each.data()) + "[i]");
    }
    if (leaf instanceof Expr.Pick pick) {
      return new Symbol(pick.vec().name() + "[" + use(pick.at()) + "[i]]");
    }
    if (leaf instanceof Expr.Lookup lookup) {
      String index = print(lookup.index().map(inner -> element(inner, target)));
      return new Symbol(use(lookup.data()) + "[(int) (" + index + ")]");
    }
    return new Symbol(element((Read) leaf));
  }

  private static String element(Read read) {
    String index =
        read.size() == 1 ? "" + read.from() : read.from() == 0 ? "i" : read.from() + " + i";
    return read.vec().name() + "[" + index + "]";
  }

  /** The names of the helpers for the products that were printed. */
  final List<String> products() {
    return new ArrayList<>(products);
  }

  /** The names of the helpers for the reductions that were printed, but for one. */
  final List<String> reductionsBut(Reduction other) {
    return reductions.stream()
        .filter(how -> how != other)
        .map(how -> how.name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Constants for the places of the inputs and outputs, as {@code IN_CEMENT = 0}. */
  final List<String> places() {
    List<String> places = new ArrayList<>();
    ports.inputs().forEach(input -> places.add("in_" + input.id() + " = " + input.at()));
    for (int i = 0; i < ports.outputs().size(); i++) {
      places.add("out_" + ports.outputs().get(i).id() + " = " + i);
    }
    places.replaceAll(place -> place.toUpperCase(Locale.ROOT));
    return places;
  }
}
