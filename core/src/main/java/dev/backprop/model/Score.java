package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How well one target was predicted. Rows whose target is missing are left out. */
public sealed interface Score {
  String target();

  /** The rows that were scored. */
  int rows();

  /** The figures by name, as {@code --json} prints them. */
  Map<String, Object> toMap();

  /**
   * The score of a number, in its own units.
   *
   * @param baselineRmse the error of predicting, for every row, the mean of these rows
   * @param coverage the fraction of rows within their intervals; NaN if the model has none
   */
  record Regression(
      String target, int rows, double rmse, double mae, double baselineRmse, double coverage)
      implements Score {

    /** The fraction of the variance that is explained; NaN where there is none to explain. */
    public double r2() {
      return baselineRmse > 0 ? 1 - Math.pow(rmse / baselineRmse, 2) : Double.NaN;
    }

    @Override
    public Map<String, Object> toMap() {
      Map<String, Object> map = start(this);
      map.put("rmse", rmse);
      map.put("mae", mae);
      map.put("r2", r2());
      map.put("baselineRmse", baselineRmse);
      if (!Double.isNaN(coverage)) {
        map.put("coverage", coverage);
      }
      return map;
    }
  }

  /**
   * The score of a class.
   *
   * @param labels the model's classes, then any that only the scored rows have
   * @param outcomes the cells of the confusion matrix that are not zero
   * @param crossEntropy the mean of -ln(probability of the actual class)
   */
  record Classification(
      String target, List<String> labels, List<Outcome> outcomes, double crossEntropy)
      implements Score {
    /** With more classes than this, {@link #toMap} leaves the confusion matrix out. */
    private static final int MAX_PRINTED = 1000;

    /** How many rows of one class got one prediction. Both are indices of labels. */
    public record Outcome(int actual, int predicted, int rows) {}

    /**
     * The figures of one class.
     *
     * @param precision the fraction of its predictions that were right; NaN if there were none
     * @param recall the fraction of its rows that were found; NaN if there were none
     */
    public record PerClass(String label, int rows, double precision, double recall, double f1) {}

    public Classification {
      labels = List.copyOf(labels);
      outcomes = List.copyOf(outcomes);
      for (Outcome outcome : outcomes) {
        require(
            Math.min(outcome.actual, outcome.predicted) >= 0
                && Math.max(outcome.actual, outcome.predicted) < labels.size(),
            "an outcome must be of two labels",
            outcome);
      }
    }

    @Override
    public int rows() {
      return outcomes.stream().mapToInt(Outcome::rows).sum();
    }

    /** The rows that got the wrong class. */
    public int errors() {
      return outcomes.stream()
          .mapToInt(cell -> cell.actual == cell.predicted ? 0 : cell.rows)
          .sum();
    }

    /** From 0 to 1. */
    public double accuracy() {
      return (rows() - errors()) / (double) rows();
    }

    /** The accuracy of predicting, for every row, the commonest class of these rows. */
    public double baselineAccuracy() {
      return classes().stream().mapToInt(PerClass::rows).max().orElse(0) / (double) rows();
    }

    /** The counts of rows, at [actual][predicted]. */
    public int[][] confusion() {
      int[][] counts = new int[labels.size()][labels.size()];
      for (Outcome outcome : outcomes) {
        counts[outcome.actual][outcome.predicted] += outcome.rows;
      }
      return counts;
    }

    public List<PerClass> classes() {
      int[] actual = new int[labels.size()];
      int[] predicted = new int[labels.size()];
      double[] hits = new double[labels.size()];
      for (Outcome outcome : outcomes) {
        actual[outcome.actual] += outcome.rows;
        predicted[outcome.predicted] += outcome.rows;
        hits[outcome.actual] += outcome.actual == outcome.predicted ? outcome.rows : 0;
      }
      List<PerClass> classes = new ArrayList<>();
      for (int i = 0; i < labels.size(); i++) {
        double f1 = 2 * hits[i] / (actual[i] + predicted[i]);
        classes.add(
            new PerClass(
                labels.get(i), actual[i], hits[i] / predicted[i], hits[i] / actual[i], f1));
      }
      return classes;
    }

    @Override
    public Map<String, Object> toMap() {
      Map<String, Object> map = start(this);
      map.put("accuracy", accuracy());
      map.put("errors", errors());
      map.put("crossEntropy", crossEntropy);
      map.put("baselineAccuracy", baselineAccuracy());
      map.put("classes", classes().stream().map(Classification::toMap).toList());
      map.put("labels", labels);
      if (labels.size() <= MAX_PRINTED) {
        map.put("confusion", confusion());
      }
      return map;
    }

    private static Map<String, Object> toMap(PerClass figures) {
      Map<String, Object> map = new LinkedHashMap<>();
      map.put("label", figures.label());
      map.put("rows", figures.rows());
      map.put("precision", figures.precision());
      map.put("recall", figures.recall());
      map.put("f1", figures.f1());
      return map;
    }
  }

  private static Map<String, Object> start(Score score) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("target", score.target());
    map.put("rows", score.rows());
    return map;
  }
}
