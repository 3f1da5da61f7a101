package dev.backprop.series;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best linear predictor of a signal whose changes have a known autocovariance. Exponential
 * smoothing is a special case, but this one needs no guess of a first level, trend or season.
 */
final class Smoother {
  /** The share of the errors' variance that follows their recent size, and how fast it does. */
  private static final double VOLATILE = 0.5;

  private static final double FORGETTING = 0.1;

  private final double[] autocovariance;

  /** Found when first asked for, since the search for the best smoother never asks. */
  private double @Nullable [] known;

  Smoother(double[] autocovariance) {
    this.autocovariance = autocovariance;
  }

  double[] autocovariance() {
    return autocovariance.clone();
  }

  /** The number of past values that a prediction reads. */
  int memory() {
    return autocovariance.length;
  }

  /** What a pass over some runs found. */
  static final class Pass {
    /** The runs, with each gap filled by its prediction. */
    final double[][] filled;

    /** The one-step errors over their deviations; NaN where there is none. */
    final double[][] errors;

    int count;
    double sumOfSquares;
    double logDeterminant;

    /** The variance of a one-step error at the end of the longest run, before the overall scale. */
    double lastVariance;

    private Pass(List<double[]> runs) {
      filled = runs.stream().map(double[]::clone).toArray(double[][]::new);
      errors = runs.stream().map(run -> new double[run.length]).toArray(double[][]::new);
    }

    /** The deviation of the next one-step error. */
    double deviation() {
      return Math.sqrt(lastVariance * sumOfSquares / Math.max(1, count));
    }

    /**
     * Minus the log-likelihood at the best overall scale, but for a constant. The errors' variance
     * may drift, so that one wild spell does not decide the fit.
     */
    double misfit() {
      double mean = sumOfSquares / Math.max(1, count) + 1e-24;
      double weighted = 0;
      double logs = 0;
      for (double[] run : errors) {
        double recent = 1;
        double product = 1;
        for (int step = 1; step < run.length; step++) {
          if (!Double.isNaN(run[step])) {
            double square = run[step] * run[step] / mean;
            double variance = 1 - VOLATILE + VOLATILE * recent;
            weighted += square / variance;
            product *= variance;
            recent += FORGETTING * (square - recent);
          }
          // One logarithm serves many steps.
          if (step % 32 == 0 || step == run.length - 1) {
            logs += Math.log(product);
            product = 1;
          }
        }
      }
      return (count * Math.log(mean * weighted / Math.max(1, count) + 1e-24)
              + logs
              + logDeterminant)
          / 2;
    }
  }

  /** Predicts each step of each run from the steps before it. A run starts with a value. */
  Pass pass(List<double[]> runs) {
    Pass pass = new Pass(runs);
    double[][] changes = runs.stream().map(run -> new double[run.length]).toArray(double[][]::new);
    int[] gaps = new int[runs.size()];
    int longest = runs.stream().mapToInt(run -> run.length).max().orElse(0);
    Levinson predictor = new Levinson(autocovariance);
    for (int step = 1; step < longest; step++, predictor.grow()) {
      double deviation = Math.sqrt(predictor.variance());
      double logVariance = Math.log(predictor.variance());
      for (int run = 0; run < changes.length; run++) {
        double[] values = pass.filled[run];
        if (step >= values.length) {
          continue;
        }
        double expected = values[step - 1] + predictor.predict(changes[run], step);
        // After a gap the error is taken to have grown as a random walk's does.
        double error = (values[step] - expected) / (deviation * Math.sqrt(1 + gaps[run]));
        pass.errors[run][step] = error;
        if (Double.isNaN(error)) {
          values[step] = expected;
          gaps[run]++;
        } else {
          pass.count++;
          pass.sumOfSquares += error * error;
          pass.logDeterminant += logVariance;
          gaps[run] = 0;
        }
        changes[run][step] = values[step] - values[step - 1];
      }
    }
    pass.lastVariance = predictor.variance();
    return pass;
  }

  /**
   * The values with every NaN replaced by what is expected there. Those before the first value are
   * predicted backward in time, which has the same autocovariance.
   */
  double[] complete(double[] values) {
    int first = 0;
    while (first < values.length && Double.isNaN(values[first])) {
      first++;
    }
    if (first == values.length) {
      return new double[values.length];
    }
    double[] completed = values.clone();
    double[] known = Arrays.copyOfRange(values, first, values.length);
    System.arraycopy(fill(known), 0, completed, first, known.length);
    return first == 0 ? completed : reversed(fill(reversed(completed)));
  }

  private double[] fill(double[] values) {
    return Arrays.stream(values).anyMatch(Double::isNaN) ? pass(List.of(values)).filled[0] : values;
  }

  private static double[] reversed(double[] values) {
    double[] reversed = new double[values.length];
    Arrays.setAll(reversed, i -> values[values.length - 1 - i]);
    return reversed;
  }

  /** The weights of the values at lags 1 to the memory. They add up to 1. */
  synchronized double[] weights() {
    if (known == null) {
      known = solve();
    }
    return known.clone();
  }

  private double[] solve() {
    double[] ofChanges = new Levinson(autocovariance).finalWeights();
    double[] weights = new double[memory()];
    weights[0] = 1;
    for (int lag = 0; lag < ofChanges.length; lag++) {
      weights[lag] += ofChanges[lag];
      weights[lag + 1] -= ofChanges[lag];
    }
    return weights;
  }

  /** The deviation of the error 1, 2, ... steps ahead, over that of one step ahead. */
  double[] growth(int horizon) {
    double[] weights = weights();
    double[] response = new double[horizon];
    double[] growth = new double[horizon];
    double variance = 0;
    for (int step = 0; step < horizon; step++) {
      response[step] = step == 0 ? 1 : 0;
      for (int lag = 1; lag <= Math.min(step, weights.length); lag++) {
        response[step] += weights[lag - 1] * response[step - lag];
      }
      variance += response[step] * response[step];
      growth[step] = Math.sqrt(variance);
    }
    return growth;
  }
}
