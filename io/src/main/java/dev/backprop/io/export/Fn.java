package dev.backprop.io.export;

import java.util.List;
import java.util.Locale;

/** What every format can do to single numbers. A condition stands only first in {@link #CHOOSE}. */
enum Fn {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  NEGATE,
  ABS,
  EXP,
  LOG,
  SQRT,
  TANH,
  SIN,
  COS,
  MIN,
  MAX,
  POW,
  LESS,
  AT_MOST,
  EQUAL,
  /** The condition that a value is neither missing nor infinite. */
  KNOWN,
  /** The second argument where the first holds, and else the third. */
  CHOOSE;

  /** The name that most languages give it. */
  String usualName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Expr of(Expr... arguments) {
    return Expr.op(this, List.of(arguments));
  }
}
