package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.net.Activation;
import dev.backprop.train.Priors;
import java.util.LinkedHashMap;
import java.util.Map;

/** The recipes that an automatic fit tries, each sized to the work that one run may take. */
final class Portfolio {
  /** The work of a run on 1,000 rows. Work is counted in float32 multiplications. */
  private static final double WORK = 6e9;

  private static final int BAYESIAN_EPOCHS = 100;
  private static final int LINEAR_EPOCHS = 30;
  private static final int MOST_ENCODED = 50_000_000;

  private final Contest contest;
  private final Effort effort;
  private final int rows;
  private final int inputs;
  private final int outputs;
  private final double work;

  Portfolio(Task task, Contest contest) {
    this.contest = contest;
    effort = task.settings.effort();
    rows = contest.trainingRows();
    inputs = contest.encoding(Scaling.ROBUST).width();
    outputs = contest.outputs();
    work = WORK * effort.work * Math.pow(Math.max(0.5, rows / 800.0), 0.7);
  }

  Learner linear() {
    return LINEAR_EPOCHS * leastSquaresWork(weights(inputs, 0, 0)) <= work
        ? new BayesianLearner(Scaling.STANDARD, 0, 0, Priors.INPUTS, LINEAR_EPOCHS)
        : adam(Scaling.ROBUST, 0, 0, 1000, 0.01, 0, 0.03);
  }

  /** Networks of one layer, whose inputs are only scaled. */
  Map<String, Learner> small() {
    Map<String, Learner> recipes = new LinkedHashMap<>();
    for (int units : new int[] {16, 12, 8, 5, 3, 2}) {
      recipes.put(
          units + " tanh units",
          BAYESIAN_EPOCHS * leastSquaresWork(weights(inputs, 1, units)) <= 2 * work
              ? new BayesianLearner(Scaling.STANDARD, 1, units, Priors.INPUTS, BAYESIAN_EPOCHS)
              : new AdamLearner(
                  Scaling.STANDARD,
                  Activation.TANH,
                  1,
                  units,
                  epochs(2000, weights(inputs, 1, units)),
                  batch(),
                  0.01,
                  0.05,
                  0,
                  0.03));
    }
    return recipes;
  }

  Map<String, Learner> all() {
    Map<String, Learner> recipes = new LinkedHashMap<>();
    bayesian(recipes, "Bayesian", 1);
    bayesian(recipes, "deep Bayesian", 2);
    recipes.put("smooth", adam(Scaling.ROBUST, 2, 64, 4000, 0.01, 0, 0));
    recipes.put("sparse", adam(Scaling.ROBUST, 2, 64, 1000, 0.01, 0.1, 0.03));
    if (17.0 * inputs * rows <= MOST_ENCODED && inputs <= 100) {
      recipes.put("binned", adam(Scaling.ROBUST.withBins(16), 2, 64, 2000, 0.003, 0, 0));
    }
    recipes.put(
        "rules",
        new RuleLearner(
            (int) (150 * Math.min(1, effort.work)),
            8,
            0.1 / Math.min(1, effort.work),
            5,
            0.4,
            256));
    return recipes;
  }

  private void bayesian(Map<String, Learner> recipes, String name, int layers) {
    int units = 0;
    while (units < 40
        && BAYESIAN_EPOCHS * leastSquaresWork(weights(inputs, layers, units + 1)) <= work) {
      units++;
    }
    if (units >= 3) {
      recipes.put(
          name,
          new BayesianLearner(Scaling.STANDARD, layers, units, Priors.INPUTS, BAYESIAN_EPOCHS));
    }
  }

  private Learner adam(
      Scaling scaling, int layers, int units, int steps, double rate, double dropout, double pull) {
    int epochs = epochs(steps, weights(contest.encoding(scaling).width(), layers, units));
    return new AdamLearner(
        scaling, Activation.SILU, layers, units, epochs, batch(), rate, 0.05, dropout, pull);
  }

  private int batch() {
    return rows < 500 ? 16 : rows < 2000 ? 32 : rows < 5000 ? 64 : 128;
  }

  private int epochs(int steps, double weights) {
    double wanted = steps * effort.work * Math.max(1, Math.sqrt(rows / 800.0)) * batch() / rows;
    return (int) Math.max(2, Math.min(wanted, work / (4 * weights * rows)));
  }

  private double weights(int width, int layers, int units) {
    return layers == 0
        ? (width + 1.0) * outputs
        : units * (width + 1.0 + (layers - 1) * (units + 1)) + (units + 1.0) * outputs;
  }

  /** An epoch forms J'J, and factors it a few times, in float64. */
  private double leastSquaresWork(double weights) {
    return weights * weights * (rows + 2 * weights) + 200 * weights * rows;
  }
}
