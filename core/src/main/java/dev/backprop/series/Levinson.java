package dev.backprop.series;

import java.util.Arrays;

/**
 * The best linear predictor of a stationary signal from its last 0, 1, 2, ... values, by the
 * recursion of Levinson and Durbin. Each order costs as much as one prediction.
 */
final class Levinson {
  /** A partial correlation of exactly 1, which rounding can give, would leave no variance. */
  private static final double MAX_REFLECTION = 1 - 1e-9;

  private final double[] autocovariance;
  private final double[] weights;
  private int order;
  private double variance;

  /** Starts at order 0. The highest order is the last lag of the autocovariance. */
  Levinson(double[] autocovariance) {
    this.autocovariance = autocovariance;
    weights = new double[autocovariance.length - 1];
    variance = autocovariance[0];
  }

  /** Raises the order by one; false if it is at its highest. */
  boolean grow() {
    if (order == weights.length) {
      return false;
    }
    double reflection = (autocovariance[order + 1] - predict(autocovariance, order + 1)) / variance;
    reflection = Math.max(-MAX_REFLECTION, Math.min(MAX_REFLECTION, reflection));
    for (int low = 0, high = order - 1; low <= high; low++, high--) {
      double first = weights[low];
      double second = weights[high];
      weights[low] = first - reflection * second;
      weights[high] = second - reflection * first;
    }
    weights[order++] = reflection;
    variance *= 1 - reflection * reflection;
    return true;
  }

  /** The prediction of {@code signal[at]} from the {@link #order} values before it. */
  double predict(double[] signal, int at) {
    // Four sums, since one would wait on each addition in turn.
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int lag = 0;
    for (; lag + 3 < order; lag += 4) {
      a += weights[lag] * signal[at - 1 - lag];
      b += weights[lag + 1] * signal[at - 2 - lag];
      c += weights[lag + 2] * signal[at - 3 - lag];
      d += weights[lag + 3] * signal[at - 4 - lag];
    }
    for (; lag < order; lag++) {
      a += weights[lag] * signal[at - 1 - lag];
    }
    return a + b + (c + d);
  }

  int order() {
    return order;
  }

  /** The variance of the prediction's error. */
  double variance() {
    return variance;
  }

  /** The weights of lags 1, 2, ... at the highest order. */
  double[] finalWeights() {
    while (order < weights.length) {
      grow();
    }
    return Arrays.copyOf(weights, order);
  }
}
