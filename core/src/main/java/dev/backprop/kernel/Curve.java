package dev.backprop.kernel;

/** Internal: a function that a layer applies to each of its sums. */
public interface Curve {
  double value(double sum);

  /** The derivative at {@code sum}. */
  double slope(double sum);
}
