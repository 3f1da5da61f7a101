package dev.backprop.series;

import java.util.Arrays;
import java.util.List;

/**
 * A series as a sum of random parts: noise, a passing disturbance, a wandering level, a fading
 * slope, a lasting drift, and seasons whose shapes change slowly (after Harvey, 1989). A few
 * numbers say how large and how lasting each part is. They fix the autocovariance of the series'
 * changes, and with it every weight of the best linear predictor.
 *
 * <p>Each number is a logarithm or a logit, so any value is valid, and has a normal prior. Sizes
 * are variances, relative to that of the noise and the level's step together.
 */
final class Components {
  private static final int LEVEL_SHARE = 0;
  private static final int PASSING_SIZE = 1;
  private static final int PASSING_MEMORY = 2;
  private static final int SLOPE_SIZE = 3;
  private static final int SLOPE_MEMORY = 4;
  private static final int DRIFT_SIZE = 5;
  private static final int DRIFT_MEMORY = 6;
  private static final int PLAIN = 7;

  // Each season's numbers follow those.
  private static final int SEASON_SIZE = 0;
  private static final int SEASON_CHANGE = 1;
  private static final int SEASON_SMOOTHNESS = 2;
  private static final int PER_SEASON = 3;

  // The priors, in the order above. They were set on the tuning series of bench/series.
  private static final double[] PRIOR_MEAN = {0, -1, 1, -4, 1.5, -4.5, 4.3, 0, -5, 1.3};
  private static final double[] PRIOR_DEVIATION = {2.5, 2, 1, 2, 0.7, 2.3, 1, 3, 1.7, 0.8};

  private static final int MAX_HARMONICS = 200;

  private final List<Double> seasons;
  private final int window;

  /** By season, harmonic and lag: the autocovariance of a wave of unit variance. */
  private final double[][][] waves;

  /**
   * @param seasons their lengths in steps, shortest first; they need not be whole
   * @param window the number of past changes from which the next is predicted
   */
  Components(List<Double> seasons, int window) {
    this.seasons = List.copyOf(seasons);
    this.window = window;
    waves = new double[seasons.size()][][];
    for (int s = 0; s < waves.length; s++) {
      double period = seasons.get(s);
      waves[s] = new double[Math.min(MAX_HARMONICS, (int) (period / 2))][window + 2];
      for (int harmonic = 0; harmonic < waves[s].length; harmonic++) {
        double[] wave = waves[s][harmonic];
        wave[0] = 1;
        wave[1] = Math.cos(2 * Math.PI * (harmonic + 1) / period);
        for (int lag = 2; lag < wave.length; lag++) {
          wave[lag] = 2 * wave[1] * wave[lag - 1] - wave[lag - 2];
        }
      }
    }
  }

  List<Double> seasons() {
    return seasons;
  }

  int window() {
    return window;
  }

  /** How many numbers describe the parts. */
  int size() {
    return PLAIN + PER_SEASON * seasons.size();
  }

  private static int priorOf(int index) {
    return index < PLAIN ? index : PLAIN + (index - PLAIN) % PER_SEASON;
  }

  /** The numbers that lie so many deviations from the means of their priors. */
  private double[] numbers(double[] scores) {
    double[] numbers = new double[size()];
    Arrays.setAll(numbers, i -> PRIOR_MEAN[priorOf(i)] + PRIOR_DEVIATION[priorOf(i)] * scores[i]);
    return numbers;
  }

  /**
   * The autocovariance of the changes, at lags 0 to the window.
   *
   * @param scores each number's distance from the mean of its prior, in deviations
   */
  double[] autocovariance(double[] scores) {
    double[] numbers = numbers(scores);
    double levelShare = logistic(numbers[LEVEL_SHARE]);
    double[] steady = new double[window + 2];
    steady[0] = 1 - levelShare;
    addFading(steady, Math.exp(numbers[PASSING_SIZE]), logistic(numbers[PASSING_MEMORY]));
    for (int s = 0; s < seasons.size(); s++) {
      addSeason(steady, s, numbers, PLAIN + PER_SEASON * s);
    }
    // The changes of a part with autocovariance c have 2 c(k) - c(k - 1) - c(k + 1).
    double[] changes = new double[window + 1];
    Arrays.setAll(changes, lag -> 2 * steady[lag] - steady[Math.abs(lag - 1)] - steady[lag + 1]);
    changes[0] += levelShare;
    addFading(changes, Math.exp(numbers[SLOPE_SIZE]), logistic(numbers[SLOPE_MEMORY]));
    addFading(changes, Math.exp(numbers[DRIFT_SIZE]), logistic(numbers[DRIFT_MEMORY]));
    return changes;
  }

  private static void addFading(double[] sum, double variance, double memory) {
    double term = variance;
    for (int lag = 0; lag < sum.length && term > 1e-18 * variance; lag++, term *= memory) {
      sum[lag] += term;
    }
  }

  /** Harmonic h has a share of the variance that falls as a power of h. */
  private void addSeason(double[] sum, int season, double[] numbers, int at) {
    double[] shape = new double[sum.length];
    for (int harmonic = 0; harmonic < waves[season].length; harmonic++) {
      double share = Math.pow(harmonic + 1, -numbers[at + SEASON_SMOOTHNESS]);
      double[] wave = waves[season][harmonic];
      for (int lag = 0; lag < shape.length; lag++) {
        shape[lag] += share * wave[lag];
      }
    }
    double memory = Math.exp(-logistic(numbers[at + SEASON_CHANGE]) / seasons.get(season));
    double factor = Math.exp(numbers[at + SEASON_SIZE]) / shape[0];
    for (int lag = 0; lag < sum.length; lag++, factor *= memory) {
      sum[lag] += factor * shape[lag];
    }
  }

  private static double logistic(double logit) {
    return 1 / (1 + Math.exp(-logit));
  }
}
