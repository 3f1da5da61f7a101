package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.model.AdamLearner.Style;
import dev.backprop.net.Activation;
import java.util.LinkedHashMap;
import java.util.Map;

/** The recipes that an automatic fit tries, each sized to the work that one run may take. */
final class Portfolio {
  /** The work of a run on {@link #USUAL_ROWS}, in the multiplications of a mini-batch step. */
  private static final double WORK = 5e9;

  /** The rows in a run on a table of 1,000. */
  private static final double USUAL_ROWS = 800;

  private static final int BAYESIAN_EPOCHS = 100;
  private static final int LINEAR_EPOCHS = 30;
  private static final int MOST_BAYESIAN_UNITS = 40;

  /** Bins stop where they would make more inputs than this, or more numbers in all. */
  private static final int MOST_BINNED_INPUTS = 400;

  private static final double MOST_BINNED_NUMBERS = 5e7;

  /** With more columns than this, some are probably of no use. */
  private static final int MANY_COLUMNS = 15;

  private final Contest contest;
  private final Effort effort;
  private final boolean classifies;
  private final int columns;
  private final int rows;
  private final int inputs;
  private final int outputs;
  private final double size;
  private final double work;
  private final Map<String, Learner> recipes = new LinkedHashMap<>();

  Portfolio(Task task, Contest contest) {
    this.contest = contest;
    effort = task.settings.effort();
    classifies = task.naturalOutput() != Activation.LINEAR;
    columns = task.inputs.size();
    rows = contest.trainingRows();
    inputs = contest.encoding(Scaling.ROBUST).width();
    outputs = contest.outputs();
    size = rows / USUAL_ROWS;
    work = WORK * effort.work * Math.pow(Math.max(0.4, size), 0.7);
  }

  Learner linear() {
    return LINEAR_EPOCHS * leastSquaresWork(0, 0) <= work / 2
        ? new BayesianLearner(0, 0, LINEAR_EPOCHS)
        : adam(Style.LINEAR, Scaling.ROBUST, 0);
  }

  /** Networks of one layer, whose inputs are only scaled. */
  Map<String, Learner> small() {
    for (int units : new int[] {16, 12, 8, 5, 3, 2}) {
      recipes.put(
          units + " tanh units",
          BAYESIAN_EPOCHS * leastSquaresWork(1, units) <= 2 * work
              ? new BayesianLearner(1, units, BAYESIAN_EPOCHS)
              : adam(Style.NARROW, Scaling.STANDARD, units));
    }
    return recipes;
  }

  /** The slowest come first, so that the cores finish together. */
  Map<String, Learner> all() {
    bayesian("Bayesian", 1);
    if (effort != Effort.QUICK) {
      bayesian("deep Bayesian", 2);
      recipes.put("smooth", widest(Style.SMOOTH, Scaling.STANDARD));
      recipes.put("sparse", adam(Style.SPARSE, Scaling.ROBUST, units(64)));
    }
    recipes.put("rectified", widest(Style.RECTIFIED, Scaling.STANDARD));
    binned();
    recipes.put("cautious", adam(Style.CAUTIOUS, Scaling.ROBUST, units(64)));
    double trees = Math.sqrt(effort.work);
    rules("rules", 130 * trees, (int) Math.min(48, 12 * Math.sqrt(Math.max(0.5, size))), 14, 3);
    rules("simple rules", 150 * trees, (int) Math.min(8, 4 + size / 2), 8 + Math.min(8, size), 5);
    return recipes;
  }

  private void bayesian(String name, int layers) {
    int units = 0;
    while (units < MOST_BAYESIAN_UNITS
        && weights(inputs, layers, units + 1) <= Math.max(60, rows * (classifies ? 1 : outputs))
        && BAYESIAN_EPOCHS * leastSquaresWork(layers, units + 1) <= work) {
      units++;
    }
    if (units > layers) {
      recipes.put(name, new BayesianLearner(layers, units, BAYESIAN_EPOCHS));
    }
  }

  private void binned() {
    double room = Math.min(MOST_BINNED_INPUTS, MOST_BINNED_NUMBERS / rows);
    if (inputs >= room) {
      return;
    }
    int bins = (int) Math.min(Math.max(6, 12 * Math.pow(size, 0.7)), 64);
    while (bins >= 4 && contest.encoding(Scaling.ROBUST.withBins(bins)).width() > room) {
      bins = (int) Math.min(0.7 * bins, 2 * room / columns);
    }
    Scaling scaling = Scaling.ROBUST.withBins(bins);
    if (bins >= 4 && contest.encoding(scaling).width() > inputs) {
      Style style = columns > MANY_COLUMNS ? Style.SPARSE_BINNED : Style.BINNED;
      recipes.put("binned", adam(style, scaling, units(64)));
    }
  }

  /**
   * Where the work is short, each split looks at fewer inputs, and then there are fewer trees.
   *
   * @param reach the rate times the trees
   */
  private void rules(String name, double wanted, int leaves, double reach, int fewestCases) {
    double depth = Math.log(leaves) / Math.log(2) + 1;
    double perInput = (8 + 12.0 * outputs) * (rows * depth + 100.0 * leaves);
    double usual = Math.min(1, Math.max(0.3, 2.5 / inputs));
    double least = Math.min(usual, 1 / Math.sqrt(inputs));
    double share = Math.max(least, Math.min(usual, work / (wanted * perInput * inputs)));
    double perTree = 2 * perInput * inputs * share + 700.0 * rows * outputs;
    int trees = (int) Math.min(wanted, 1.5 * work / perTree);
    int thresholds = (int) Math.min(448, 192 * Math.pow(Math.max(0.3, size * effort.work), 0.33));
    if (trees >= 15) {
      double rate = Math.min(0.3, reach / trees);
      recipes.put(name, new RuleLearner(trees, leaves, rate, fewestCases, share, thresholds));
    }
  }

  /** The widest network that the work can train for all of its steps. */
  private Learner widest(Style style, Scaling scaling) {
    int units = units(64);
    while (units < 256 && epochs(style) * epochWork(inputs, style, units + 32) <= work) {
      units += 32;
    }
    return adam(style, scaling, units);
  }

  /** So many units, or more where there are many outputs. */
  private int units(int usual) {
    return Math.max(effort == Effort.QUICK ? usual / 2 : usual, Math.min(256, outputs / 16 * 32));
  }

  private Learner adam(Style style, Scaling scaling, int units) {
    double affordable = work / epochWork(contest.encoding(scaling).width(), style, units);
    int epochs = (int) Math.max(5 * Math.sqrt(effort.work), Math.min(epochs(style), affordable));
    return new AdamLearner(style, scaling, units, epochs, batch());
  }

  private int batch() {
    return rows < 500 ? 16 : rows < 2000 ? 32 : rows < 5000 ? 64 : rows < 50_000 ? 128 : 256;
  }

  private double epochs(Style style) {
    double steps = style.steps() * Math.sqrt(effort.work * Math.max(0.5, size));
    return steps / Math.ceil(rows / (double) batch());
  }

  /** Three products for each row, and an update for each batch. */
  private double epochWork(int width, Style style, int units) {
    return weights(width, style.layers(), units) * rows * (3 + 20.0 / batch());
  }

  private double weights(int width, int layers, int units) {
    return layers == 0
        ? (width + 1.0) * outputs
        : units * (width + 1.0 + (layers - 1) * (units + 1)) + (units + 1.0) * outputs;
  }

  /** An epoch forms J'J and factors it a few times. Many outputs add a pass for each. */
  private double leastSquaresWork(int layers, int units) {
    double weights = weights(inputs, layers, units);
    double passes = 3.0 * rows * Math.max(0, outputs - 2) * Math.pow(units + outputs, 2);
    return passes + 0.4 * weights * (weights * (rows + 2 * weights) + 200.0 * rows);
  }
}
