package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What training minimises: the weighted mean of a loss over the targets. A target that is NaN is
 * missing, and leaves both the sum and the count.
 */
public final class Loss {
  /** The mean of {@code (y - t)^2} over all outputs of all rows. */
  public static final Loss SQUARED_ERROR = new Loss("squared-error", null, null, 1, null);

  /**
   * For a softmax output layer, the mean over the rows of {@code -sum(t ln y)}. For a logistic one,
   * the mean over all outputs of {@code -t ln y - (1 - t) ln(1 - y)}. Both are taken from the sums,
   * so neither overflows.
   */
  public static final Loss CROSS_ENTROPY = new Loss("cross-entropy", null, null, 1, null);

  private final String name;
  final @Nullable DoubleBinaryOperator value;
  final @Nullable DoubleBinaryOperator slope;
  final double scale;
  private final double @Nullable [] outputWeights;

  private Loss(
      String name,
      @Nullable DoubleBinaryOperator value,
      @Nullable DoubleBinaryOperator slope,
      double scale,
      double @Nullable [] outputWeights) {
    this.name = name;
    this.value = value;
    this.slope = slope;
    this.scale = scale;
    this.outputWeights = outputWeights;
  }

  /**
   * A loss of your own, averaged over all outputs of all rows.
   *
   * @param value the loss of (output, target)
   * @param slope its derivative with respect to the output
   */
  public static Loss custom(String name, DoubleBinaryOperator value, DoubleBinaryOperator slope) {
    return new Loss(name, value, slope, 1, null);
  }

  /** This loss times a constant: times the number of rows, for instance, it is a sum. */
  public Loss times(double factor) {
    require(factor > 0 && Double.isFinite(factor), "a loss's factor must be positive", factor);
    return new Loss(name, value, slope, scale * factor, outputWeights);
  }

  /** This loss with each output's term multiplied by a weight. Not for a softmax cross-entropy. */
  public Loss weightingOutputs(double... weights) {
    for (double weight : weights) {
      require(
          weight >= 0 && Double.isFinite(weight),
          "an output's weight must be finite and not negative",
          weight);
    }
    return new Loss(name, value, slope, scale, weights.clone());
  }

  public String name() {
    return name;
  }

  public boolean isCrossEntropy() {
    return value == null && name.equals(CROSS_ENTROPY.name);
  }

  /** Whether it is one of your own, which least-squares trainers cannot use. */
  public boolean isCustom() {
    return value != null;
  }

  double @Nullable [] outputWeights() {
    return outputWeights;
  }

  @Override
  public String toString() {
    return name;
  }
}
