package dev.backprop.series;

import java.util.Arrays;
import java.util.List;

/** Summaries of samples. */
final class Statistics {
  private Statistics() {}

  /** At lags 0 to the last, around the common mean. No pair spans two stretches or holds a NaN. */
  static double[] autocovariance(List<double[]> stretches, int lastLag) {
    var all =
        stretches.stream()
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .summaryStatistics();
    double mean = all.getAverage();
    double[] sums = new double[lastLag + 1];
    for (double[] values : stretches) {
      for (int lag = 0; lag <= lastLag; lag++) {
        for (int step = lag; step < values.length; step++) {
          double product = (values[step] - mean) * (values[step - lag] - mean);
          sums[lag] += Double.isNaN(product) ? 0 : product / (double) all.getCount();
        }
      }
    }
    return sums;
  }

  /** The value below which a share of a sample lies, by linear interpolation. */
  static double quantile(double[] sample, double share) {
    double[] sorted = sample.clone();
    Arrays.sort(sorted);
    double place = share * (sorted.length - 1);
    int below = (int) place;
    return below == place
        ? sorted[below]
        : sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
  }

  static double mean(double[] sample) {
    return Arrays.stream(sample).average().orElse(Double.NaN);
  }

  static double meanAbsolute(double[] sample) {
    return Arrays.stream(sample).map(Math::abs).average().orElse(Double.NaN);
  }

  static double rootMeanSquare(double[] sample) {
    return Math.sqrt(
        Arrays.stream(sample).map(value -> value * value).average().orElse(Double.NaN));
  }
}
