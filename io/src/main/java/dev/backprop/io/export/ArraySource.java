package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Symbol;
import java.util.List;

/** NumPy and MATLAB: a vector is a matrix with a row for each case, and there are no loops. */
abstract class ArraySource extends Source {
  ArraySource(Program program, ExportFormat format) {
    super(program, format);
  }

  /** The columns from {@code from} up to {@code to}, as an index. */
  abstract String span(int from, int to);

  /** Some columns of a matrix. */
  abstract String columns(Vec vec, String index);

  abstract String lookup(String table, String index);

  /** The source times the weights, without the bias. */
  abstract String product(Expr.Product product, String source);

  abstract String reduce(Expr.Reduce reduce, String source);

  /** Emits the statement that gives the targets the parts, side by side. */
  abstract void define(List<String> targets, List<String> parts);

  @Override
  final void assign(Routine routine, Routine.Assign step) {
    define(names(step.targets()), step.parts().stream().map(this::formula).toList());
  }

  @Override
  final void invoke(Routine routine, Routine.Call step) {
    List<String> arguments = step.arguments().stream().map(this::formula).toList();
    define(names(step.targets()), List.of(call(step.routine().name(), arguments)));
  }

  private String formula(Expr expr) {
    return print(expr.map(leaf -> new Symbol(leaf(leaf))));
  }

  private String leaf(Expr leaf) {
    if (leaf instanceof Expr.Each each) {
      return use(each.data());
    }
    if (leaf instanceof Expr.Pick pick) {
      return columns(pick.vec(), use(pick.at()));
    }
    if (leaf instanceof Expr.Lookup lookup) {
      return lookup(use(lookup.data()), formula(lookup.index()));
    }
    if (leaf instanceof Expr.Product product) {
      return product(product, leaf(product.source())) + " + " + use(product.bias());
    }
    if (leaf instanceof Expr.Reduce reduce) {
      return reduce(reduce, leaf(reduce.source()));
    }
    Read read = (Read) leaf;
    return read.isWhole() ? read.vec().name() : columns(read.vec(), span(read.from(), read.end()));
  }
}
