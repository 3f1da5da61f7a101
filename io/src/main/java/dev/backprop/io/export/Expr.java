package dev.backprop.io.export;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A formula for a vector. Operations act element by element, and an operand of size 1 stands for
 * every element. A {@link Product} is the whole of an assignment, but for a function around it, and
 * a {@link Reduce} is the whole of one.
 */
sealed interface Expr {
  default int size() {
    return 1;
  }

  record Constant(double value) implements Expr {}

  /** Text in the language being written, or a curve's argument. It needs no parentheses. */
  record Symbol(String text) implements Expr {}

  /** A constant for each element. */
  record Each(Data data) implements Expr {
    @Override
    public int size() {
      return data.size();
    }
  }

  /** Neighbouring elements of a vector. */
  record Read(Vec vec, int from, int size) implements Expr {
    Read part(int offset, int length) {
      return new Read(vec, from + offset, length);
    }

    int end() {
      return from + size;
    }

    boolean isWhole() {
      return size == vec.size();
    }
  }

  /** Any elements of a vector. */
  record Pick(Vec vec, Data at) implements Expr {
    @Override
    public int size() {
      return at.size();
    }
  }

  /** The constants at computed indices, which are rounded down. */
  record Lookup(Data data, Expr index) implements Expr {
    @Override
    public int size() {
      return index.size();
    }
  }

  record Op(Fn fn, List<Expr> arguments) implements Expr {
    @Override
    public int size() {
      return arguments.stream().mapToInt(Expr::size).max().orElse(1);
    }
  }

  record Apply(Curve curve, Expr argument) implements Expr {
    @Override
    public int size() {
      return argument.size();
    }
  }

  /** {@code bias + W source}. */
  sealed interface Product extends Expr {
    Data weights();

    Data bias();

    Read source();

    /** The weights into one sum, zeros included. */
    double[] row(int to);

    @Override
    default int size() {
      return bias().size();
    }
  }

  /** A product whose weights are stored [to][from]. */
  record Dense(Data weights, Data bias, Read source) implements Product {
    @Override
    public double[] row(int to) {
      return Arrays.copyOfRange(weights.values, to * source.size(), (to + 1) * source.size());
    }
  }

  /** A product that stores no zeros. Sum i has the weights from starts[i] up to starts[i + 1]. */
  record Sparse(Data weights, Data starts, Data sources, Data bias, Read source)
      implements Product {
    @Override
    public double[] row(int to) {
      double[] row = new double[source.size()];
      for (int k = starts.index(to); k < starts.index(to + 1); k++) {
        row[sources.index(k)] = weights.values[k];
      }
      return row;
    }
  }

  /** Takes the source as rows of {@code size} numbers, and makes one number of each column. */
  record Reduce(Reduction how, Read source, int size) implements Expr {
    int rows() {
      return source.size() / size;
    }
  }

  enum Reduction {
    SUM,
    MEDIAN,
    /** Only of a single column. */
    LARGEST,
    /** The index of the first of the largest. Only of a single column. */
    WINNER
  }

  static Expr of(double value) {
    return new Constant(value);
  }

  /** An operation, without a term of 0, a factor of 1 or a double sign. */
  static Expr op(Fn fn, List<Expr> arguments) {
    if (arguments.size() == 2 && arguments.get(1) instanceof Constant constant) {
      Expr left = arguments.get(0);
      boolean adds = fn == Fn.ADD || fn == Fn.SUBTRACT;
      if (adds ? constant.value() == 0 : (fn == Fn.MULTIPLY && constant.value() == 1)) {
        return left;
      }
      if (adds && constant.value() < 0) {
        return new Op(fn == Fn.ADD ? Fn.SUBTRACT : Fn.ADD, List.of(left, of(-constant.value())));
      }
    }
    return new Op(fn, arguments);
  }

  /** The same operations and curves, on what {@code leaf} makes of each other part. */
  default Expr map(UnaryOperator<Expr> leaf) {
    if (this instanceof Op op) {
      return op(op.fn(), op.arguments().stream().map(argument -> argument.map(leaf)).toList());
    }
    if (this instanceof Apply apply) {
      return new Apply(apply.curve(), apply.argument().map(leaf));
    }
    return this instanceof Constant ? this : leaf.apply(this);
  }

  default Expr plus(Expr other) {
    return Fn.ADD.of(this, other);
  }

  default Expr minus(Expr other) {
    return Fn.SUBTRACT.of(this, other);
  }

  default Expr times(Expr other) {
    return Fn.MULTIPLY.of(this, other);
  }

  default Expr over(Expr other) {
    return Fn.DIVIDE.of(this, other);
  }

  /** Of a condition: {@code yes} where it holds, and else {@code no}. */
  default Expr choose(Expr yes, Expr no) {
    return Fn.CHOOSE.of(this, yes, no);
  }
}
