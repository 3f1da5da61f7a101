package dev.backprop.net;

import dev.backprop.kernel.Curve;
import dev.backprop.kernel.StandardCurve;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;

/** A transfer function: what a layer applies to its sums {@code z}. */
public final class Activation {
  private static final List<Activation> BUILT_IN = new ArrayList<>();

  public static final Activation LINEAR =
      builtIn(StandardCurve.LINEAR, "linear", "purelin", "identity");
  public static final Activation TANH = builtIn(StandardCurve.TANH, "tanh", "tansig");
  public static final Activation LOGISTIC =
      builtIn(StandardCurve.LOGISTIC, "logistic", "logsig", "sigmoid");

  /** {@code exp(z) / sum(exp(z))}, over the units of the layer. */
  public static final Activation SOFTMAX = builtIn(StandardCurve.LINEAR, "softmax");

  public static final Activation RELU = builtIn(StandardCurve.RELU, "relu", "poslin");

  /** {@code z} above 0, and {@code 0.01 z} below. */
  public static final Activation LEAKY_RELU =
      builtIn(StandardCurve.LEAKY_RELU, "leaky-relu", "leakyrelu");

  public static final Activation ELU = builtIn(StandardCurve.ELU, "elu");
  public static final Activation SELU = builtIn(StandardCurve.SELU, "selu");

  /** The tanh form, {@code z (1 + tanh(sqrt(2 / pi) (z + 0.044715 z^3))) / 2}. */
  public static final Activation GELU = builtIn(StandardCurve.GELU, "gelu");

  public static final Activation SILU = builtIn(StandardCurve.SILU, "silu", "swish");
  public static final Activation MISH = builtIn(StandardCurve.MISH, "mish");
  public static final Activation SOFTPLUS = builtIn(StandardCurve.SOFTPLUS, "softplus");

  /** {@code z / (1 + |z|)}. */
  public static final Activation SOFTSIGN =
      builtIn(StandardCurve.SOFTSIGN, "softsign", "elliotsig");

  /** {@code z} clipped to [0, 1]. */
  public static final Activation SATLIN = builtIn(StandardCurve.SATLIN, "satlin");

  /** {@code z} clipped to [-1, 1]. */
  public static final Activation SATLINS = builtIn(StandardCurve.SATLINS, "satlins", "hardtanh");

  /** {@code exp(-z^2)}. */
  public static final Activation RADBAS = builtIn(StandardCurve.RADBAS, "radbas", "gaussian");

  /** {@code max(0, 1 - |z|)}. */
  public static final Activation TRIBAS = builtIn(StandardCurve.TRIBAS, "tribas");

  /** 1 from 0 up, and 0 below. It has no slope, so it needs a trainer that uses no gradient. */
  public static final Activation HARDLIM =
      builtIn(StandardCurve.HARDLIM, "hardlim", "threshold", "step");

  /** 1 from 0 up, and -1 below. */
  public static final Activation HARDLIMS = builtIn(StandardCurve.HARDLIMS, "hardlims", "sign");

  public static final Activation SIN = builtIn(StandardCurve.SIN, "sin");
  public static final Activation COS = builtIn(StandardCurve.COS, "cos");

  /**
   * FANN's stepwise tanh. It is odd, and runs straight between (0, 0), (0.5493061542510986, 0.5),
   * (1.4722193479537964, 0.9) and (2.646652936935425, 0.99), where it jumps to 1.
   */
  public static final Activation STEPWISE_TANH =
      builtIn(StandardCurve.STEPWISE_TANH, "stepwise-tanh");

  private final Curve curve;
  private final List<String> names;

  private Activation(Curve curve, String... names) {
    this.curve = curve;
    this.names = List.of(names);
  }

  private static Activation builtIn(Curve curve, String... names) {
    Activation activation = new Activation(curve, names);
    BUILT_IN.add(activation);
    return activation;
  }

  /** A function of your own, with its derivative. Both may be called from several threads. */
  public static Activation custom(
      String name, DoubleUnaryOperator value, DoubleUnaryOperator slope) {
    return new Activation(
        new Curve() {
          @Override
          public double value(double sum) {
            return value.applyAsDouble(sum);
          }

          @Override
          public double slope(double sum) {
            return slope.applyAsDouble(sum);
          }
        },
        name);
  }

  /** The built-in function with this usual or toolbox name, in any letter case. */
  public static Activation named(String name) {
    String folded = name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    for (Activation activation : BUILT_IN) {
      if (activation.names.contains(folded)) {
        return activation;
      }
    }
    throw new BadInputException("unknown activation '" + name + "'; choose one of " + BUILT_IN);
  }

  /** Every built-in function. */
  public static List<Activation> all() {
    return List.copyOf(BUILT_IN);
  }

  /** The usual name. */
  public String name() {
    return names.get(0);
  }

  /** Every name that {@link #named} accepts: the usual one first, then the toolbox's. */
  public List<String> names() {
    return names;
  }

  public boolean isBuiltIn() {
    return BUILT_IN.contains(this);
  }

  /** The value at one sum. Softmax has none, since it needs the whole layer. */
  public double value(double sum) {
    return curve().value(sum);
  }

  /** The derivative at one sum. */
  public double slope(double sum) {
    return curve().slope(sum);
  }

  Curve curve() {
    if (this == SOFTMAX) {
      throw new UnsupportedOperationException("softmax is a function of a whole layer");
    }
    return curve;
  }

  @Override
  public String toString() {
    return name();
  }
}
