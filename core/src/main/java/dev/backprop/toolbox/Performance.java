package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Vectors;
import java.util.List;

/**
 * A performance function: {@code mse}, {@code sse}, {@code mae}, {@code sae}, {@code crossentropy}
 * or {@code msereg}. Errors are in the targets' units, and NaN does not count.
 */
public final class Performance {
  private static final List<String> NAMES =
      List.of("mse", "sse", "mae", "sae", "crossentropy", "msereg");

  private final Fcn fcn;
  private final Matrix range;

  /** A function for targets of this range, by which it may normalise their errors. */
  public Performance(Fcn fcn, Matrix targetRange) {
    if (!NAMES.contains(fcn.name())) {
      throw new BadInputException(
          "the performance function '" + fcn.name() + "' is not supported; choose one of " + NAMES);
    }
    this.fcn = fcn;
    this.range = targetRange;
    double share = regularization();
    require(share >= 0 && share < 1, "the regularization must be at least 0 and below 1", share);
  }

  /** The score of some outputs, without the term for the weights. */
  public double of(Signals targets, Signals outputs, Signals errorWeights) {
    Matrix t = targets.matrix();
    Matrix y = outputs.matrix();
    require(
        y.shape().equals(t.shape()),
        "the outputs must be " + t.shape() + " like the targets",
        y.shape());
    Matrix.Entries weight = errorWeights(errorWeights, targets);
    double sum = 0;
    long count = 0;
    boolean squared = isSquared();
    boolean entropy = isCrossEntropy();
    for (int row = 0; row < t.rows(); row++) {
      double factor = errorFactor(row);
      for (int at = 0; at < t.columns(); at++) {
        double error = factor * (t.get(row, at) - y.get(row, at));
        double term =
            entropy
                ? entropy(t.get(row, at), y.get(row, at), t.rows() == 1)
                : squared ? error * error : Math.abs(error);
        if (!Double.isNaN(term)) {
          sum += weight.at(row, at) * term;
          count++;
        }
      }
    }
    return isSum() ? sum : sum / count;
  }

  private static double entropy(double target, double output, boolean binary) {
    double y = Math.max(Math.ulp(1.0), Math.min(1 - Math.ulp(1.0), output));
    double t = Math.max(0, Math.min(1, target));
    return -t * Math.log(y) - (binary ? (1 - t) * Math.log1p(-y) : 0);
  }

  /** {@code (1 - r) score + r mean(w^2)}; for {@code sse} and {@code sae} the sum of w^2. */
  double regularised(double score, double[] weights) {
    return (1 - regularization()) * score + penalty(weights);
  }

  double penalty(double[] weights) {
    double strength = penaltyStrength(weights.length);
    return strength == 0 ? 0 : strength * Vectors.dot(weights, weights);
  }

  double penaltyStrength(int weights) {
    return regularization() / (isSum() ? 1 : weights);
  }

  double regularization() {
    if (fcn.has("ratio") && fcn.name().equals("msereg")) {
      return 1 - fcn.number("ratio");
    }
    return fcn.has("regularization") ? fcn.number("regularization") : 0;
  }

  /** What a row's errors are multiplied by, so that they span [-2, 2] or [-1, 1]. */
  double errorFactor(int row) {
    String normalization = fcn.has("normalization") ? fcn.text("normalization") : "none";
    double span =
        switch (normalization) {
          case "none" -> 0;
          case "standard" -> 2;
          case "percent" -> 1;
          default ->
              throw new BadInputException(
                  "the normalization must be none, standard or percent, but was " + normalization);
        };
    if (span == 0 || row >= range.rows()) {
      return 1;
    }
    double width = range.get(row, 1) - range.get(row, 0);
    return width > 0 && Double.isFinite(width) ? span / width : 1;
  }

  boolean isSquared() {
    return List.of("mse", "sse", "msereg").contains(fcn.name());
  }

  boolean isCrossEntropy() {
    return fcn.name().equals("crossentropy");
  }

  boolean isSum() {
    return fcn.name().equals("sse") || fcn.name().equals("sae");
  }

  /** The weight of each entry of the targets' matrix. */
  static Matrix.Entries errorWeights(Signals weights, Signals targets) {
    if (weights.isEmpty()) {
      return (row, column) -> 1;
    }
    Matrix all = weights.matrix();
    int rows = targets.matrix().rows();
    int cases = targets.cases();
    require(
        (all.rows() == 1 || all.rows() == rows)
            && (weights.cases() == 1 || weights.cases() == cases)
            && (weights.steps() == 1 || weights.steps() == targets.steps()),
        "each size of the error weights must be 1 or that of the targets",
        all.rows() + " rows and " + Shapes.describe(weights));
    return (row, column) ->
        all.get(
            row % all.rows(),
            column / cases % weights.steps() * weights.cases() + column % cases % weights.cases());
  }
}
