package dev.backprop.io.export;

import dev.backprop.data.Dna;
import dev.backprop.data.Words;
import dev.backprop.net.Activation;
import dev.backprop.util.BadInputException;

/** A named function of one number {@code z}, which an export defines before it uses it. */
record Curve(String name, Expr body) {
  static final Expr Z = new Expr.Symbol("z");

  private static final Expr ZERO = Expr.of(0);
  private static final Expr ONE = Expr.of(1);
  private static final Expr MAGNITUDE = Fn.ABS.of(Z);
  private static final Expr POSITIVE = Fn.LESS.of(ZERO, Z);
  private static final Expr NEGATIVE = Fn.LESS.of(Z, ZERO);

  static final Curve LOGISTIC =
      new Curve("logistic", ONE.over(ONE.plus(Fn.EXP.of(Fn.NEGATE.of(Z)))));

  static final Curve RELU = new Curve("relu", Fn.MAX.of(Z, ZERO));

  static final Curve CLIP = new Curve("clip", Fn.MIN.of(Fn.MAX.of(Z, Expr.of(-1)), ONE));

  /** Past 1e9 it equals its limit, and the square could overflow. */
  static final Curve SOFT_CLIP =
      new Curve(
          "soft_clip",
          Fn.LESS
              .of(MAGNITUDE, Expr.of(1e9))
              .choose(
                  Z.over(Fn.SQRT.of(ONE.plus(Z.times(Z).over(Expr.of(9))))),
                  NEGATIVE.choose(Expr.of(-3), Expr.of(3))));

  /** A mask from 1 to 15 as it is, and anything else as N. */
  static final Curve BASE_MASK =
      new Curve(
          "base_mask",
          Fn.AT_MOST.of(Fn.ABS.of(Z.minus(Expr.of(8))), Expr.of(7)).choose(Z, Expr.of(Dna.ANY)));

  private static final Curve SOFTPLUS =
      new Curve(
          "softplus",
          Fn.MAX.of(Z, ZERO).plus(Fn.LOG.of(ONE.plus(Fn.EXP.of(Fn.NEGATE.of(MAGNITUDE))))));

  Expr at(Expr argument) {
    return new Expr.Apply(this, argument);
  }

  /** The body, with the argument in the place of z. */
  Expr inlined(Expr argument) {
    return body.map(z -> argument);
  }

  /** Any activation but softmax, which is no function of one number. */
  static Expr activate(Activation activation, Expr sums) {
    if (!activation.isBuiltIn()) {
      throw new BadInputException(
          "the activation %s is Java code of your own, which no export can hold; use a built-in one"
              .formatted(Words.quote(activation.name())));
    }
    return switch (activation.name()) {
      case "linear" -> sums;
      case "tanh" -> Fn.TANH.of(sums);
      case "sin" -> Fn.SIN.of(sums);
      case "cos" -> Fn.COS.of(sums);
      default -> new Curve(activation.name().replace('-', '_'), formula(activation)).at(sums);
    };
  }

  private static Expr formula(Activation activation) {
    Expr expm1 = Fn.EXP.of(Z).minus(ONE);
    return switch (activation.name()) {
      case "logistic" -> LOGISTIC.body;
      case "relu" -> RELU.body;
      case "softplus" -> SOFTPLUS.body;
      case "leaky-relu" -> POSITIVE.choose(Z, Expr.of(0.01).times(Z));
      case "elu" -> POSITIVE.choose(Z, expm1);
      case "selu" ->
          Expr.of(1.0507009873554805)
              .times(POSITIVE.choose(Z, Expr.of(1.6732632423543772).times(expm1)));
      case "gelu" -> {
        Expr cubic = Z.plus(Expr.of(0.044715).times(Z).times(Z).times(Z));
        yield Expr.of(0.5)
            .times(Z)
            .times(ONE.plus(Fn.TANH.of(Expr.of(Math.sqrt(2 / Math.PI)).times(cubic))));
      }
      // Not z logistic(z), which ONNX Runtime fuses into an operator that takes no doubles.
      case "silu" -> Z.over(ONE.plus(Fn.EXP.of(Fn.NEGATE.of(Z))));
      case "mish" -> Z.times(Fn.TANH.of(SOFTPLUS.at(Z)));
      case "softsign" -> Z.over(ONE.plus(MAGNITUDE));
      case "satlin" -> Fn.MIN.of(RELU.body, ONE);
      case "satlins" -> CLIP.body;
      case "radbas" -> Fn.EXP.of(Fn.NEGATE.of(Z.times(Z)));
      case "tribas" -> Fn.MAX.of(ONE.minus(MAGNITUDE), ZERO);
      case "hardlim" -> NEGATIVE.choose(ZERO, ONE);
      case "hardlims" -> NEGATIVE.choose(Expr.of(-1), ONE);
      case "stepwise-tanh" ->
          NEGATIVE.choose(Expr.of(-1), ONE).times(steps(activation).at(MAGNITUDE));
      default -> throw new IllegalStateException("no formula for " + activation);
    };
  }

  /** The positive half of FANN's stepwise tanh: three straight pieces, and then 1. */
  private static Curve steps(Activation stepwise) {
    double[] knots = {0, 0.5493061542510986, 1.4722193479537964, 2.646652936935425};
    Expr rest = ONE;
    for (int piece = 2; piece >= 0; piece--) {
      double start = knots[piece];
      Expr line =
          Z.minus(Expr.of(start))
              .times(Expr.of(stepwise.slope(start)))
              .plus(Expr.of(stepwise.value(start)));
      rest = Fn.LESS.of(Z, Expr.of(knots[piece + 1])).choose(line, rest);
    }
    return new Curve("tanh_steps", rest);
  }
}
