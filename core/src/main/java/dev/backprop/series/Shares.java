package dev.backprop.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each family its share of the forecast. The shares w minimise {@code n ln(mean |error(w)|) -
 * sum prior ln(w)}, for n independent trials: near the priors on a short series, and near the best
 * blend on a long one.
 */
final class Shares {
  /** A family with less than this share is left out. */
  private static final double LEAST = 0.04;

  private static final int ITERATIONS = 100;

  /** A scaled error beyond this says no more than that the forecast ran away. */
  private static final double LARGEST_ERROR = 10;

  private Shares() {}

  /** The ensemble with the shares that these trials call for. */
  static Ensemble assign(Ensemble ensemble, List<Trial> trials) {
    List<Family> families = ensemble.families().stream().distinct().toList();
    double[] priors = families.stream().mapToDouble(family -> family.prior).toArray();
    double[] shares = normalised(priors);
    List<double[]> errors = errors(ensemble.scales(), families, trials);
    // Trials that overlap say less than their number, and more than the few that do not.
    double evidence = Math.sqrt((double) Trial.independent(trials) * trials.size());
    double total = Arrays.stream(priors).sum();
    for (int iteration = 0; iteration < ITERATIONS && !errors.isEmpty(); iteration++) {
      // Exponentiated gradient descent, which keeps the shares positive.
      double[] slopes = slopes(errors, shares);
      double[] next = new double[shares.length];
      for (int i = 0; i < next.length; i++) {
        double slope = evidence * (slopes[i] - 1) + total - priors[i] / shares[i];
        next[i] = shares[i] * Math.exp(-0.5 * Math.tanh(slope / (total + evidence / 4)));
      }
      shares = normalised(next);
    }
    shares = normalised(Arrays.stream(shares).map(share -> share < LEAST ? 0 : share).toArray());
    Map<Family, Double> byFamily = new EnumMap<>(Family.class);
    for (int i = 0; i < shares.length; i++) {
      byFamily.put(families.get(i), shares[i]);
    }
    return ensemble.sharing(byFamily);
  }

  /** The gradient of {@code ln(mean |error|)}. */
  private static double[] slopes(List<double[]> errors, double[] shares) {
    double[] slopes = new double[shares.length];
    double loss = 1e-100;
    for (double[] row : errors) {
      double error = 0;
      for (int i = 0; i < row.length; i++) {
        error += shares[i] * row[i];
      }
      loss += Math.abs(error);
      for (int i = 0; i < row.length; i++) {
        slopes[i] += Math.signum(error) * row[i];
      }
    }
    for (int i = 0; i < slopes.length; i++) {
      slopes[i] /= loss;
    }
    return slopes;
  }

  /**
   * The families' errors in each value forecast, in the user's units. Each target counts the same.
   */
  private static List<double[]> errors(Scales scales, List<Family> families, List<Trial> trials) {
    List<double[]> all = new ArrayList<>();
    for (int target = 0; target < scales.targets(); target++) {
      List<double[]> rows = new ArrayList<>();
      double[] sums = new double[families.size()];
      for (Trial trial : trials) {
        for (int step = 0; step < trial.steps; step++) {
          double actual = scales.encode(target, trial.actual(step, target));
          if (!Double.isNaN(actual)) {
            double[] row = new double[families.size()];
            for (int i = 0; i < row.length; i++) {
              double error = trial.forecast(scales, families.get(i), step, target) - actual;
              error = Math.abs(error) < LARGEST_ERROR ? error : LARGEST_ERROR;
              row[i] = scales.decode(target, actual + error) - trial.actual(step, target);
              sums[i] += Math.abs(row[i]);
            }
            rows.add(row);
          }
        }
      }
      double unit =
          Math.max(Arrays.stream(sums).min().orElse(0), 1e-9 * Arrays.stream(sums).max().orElse(0))
              + Double.MIN_NORMAL;
      rows.forEach(row -> Arrays.setAll(row, i -> row[i] / unit));
      all.addAll(rows);
    }
    return all;
  }

  private static double[] normalised(double[] values) {
    double sum = Arrays.stream(values).sum();
    return Arrays.stream(values).map(value -> value / sum).toArray();
  }
}
