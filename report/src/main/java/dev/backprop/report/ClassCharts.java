package dev.backprop.report;

import dev.backprop.model.Score;
import dev.backprop.model.Score.Classification.PerClass;
import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Which classes a model confuses, and how well its probabilities rank and count.
 *
 * @param actual each row's class, as an index of the score's labels; -1 if it is missing
 * @param probabilities for one of the model's classes, its probability in each row
 * @param known how many of the score's labels are the model's own
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record ClassCharts(
    Score.Classification score, int[] actual, IntFunction<double[]> probabilities, int known) {
  private static final int MAX_CLASSES = 15;
  private static final int MAX_LISTED = 10;
  private static final int BINS = 10;

  void addTo(Section section, boolean brief) {
    List<PerClass> classes = score.classes();
    section.add(
        "Confusion matrix",
        "Rows on the diagonal were classified correctly." + weakest(classes, MAX_CLASSES),
        confusion(classes, hardest(classes, MAX_CLASSES)));
    Sheet table = new Sheet("Class", "Rows", "Precision", "Recall", "F1");
    for (int index : hardest(classes, MAX_LISTED)) {
      PerClass one = classes.get(index);
      table.add(
          one.label(),
          Figures.count(one.rows()),
          Prose.percent(one.precision()),
          Prose.percent(one.recall()),
          Prose.number(one.f1()));
    }
    section.add(
        "Each class",
        "Precision is the share of a class's predictions that were right, and recall the share of"
            + " its rows that were found."
            + weakest(classes, MAX_LISTED),
        table);
    if (!brief) {
      addRanking(section, classes);
      section.add(
          "Calibration",
          "Predictions grouped by how sure the model was. Below the line it is too sure.",
          calibration());
    }
  }

  private static String weakest(List<PerClass> classes, int limit) {
    return classes.size() <= limit
        ? ""
        : " Of " + Figures.count(classes.size()) + " classes, the weakest " + limit + " are shown.";
  }

  private static int[] hardest(List<PerClass> classes, int limit) {
    int[] chosen =
        Points.largest(
            classes.size(), limit, i -> classes.get(i).rows() == 0 ? -2 : -classes.get(i).f1());
    Arrays.sort(chosen);
    return chosen;
  }

  private Grid confusion(List<PerClass> classes, int[] shown) {
    int[][] counts = new int[shown.length][shown.length + 1];
    boolean others = false;
    for (Score.Classification.Outcome outcome : score.outcomes()) {
      int row = Arrays.binarySearch(shown, outcome.actual());
      int column = Arrays.binarySearch(shown, outcome.predicted());
      if (row >= 0) {
        counts[row][column < 0 ? shown.length : column] += outcome.rows();
        others |= column < 0;
      }
    }
    List<String> names = IntStream.of(shown).mapToObj(score.labels()::get).toList();
    List<String> guesses = new ArrayList<>(names);
    if (others) {
      guesses.add("(others)");
    }
    String target = score.target();
    Grid grid = new Grid("actual " + target, names, "predicted " + target, guesses, "% of the row");
    for (int row = 0; row < shown.length; row++) {
      double total = Math.max(1, classes.get(shown[row]).rows());
      for (int column = 0; column < guesses.size(); column++) {
        int count = counts[row][column];
        if (count > 0 || shown.length <= MAX_LISTED) {
          grid.set(row, column, 100.0 * count / total, Figures.count(count));
        }
      }
    }
    return grid;
  }

  private void addRanking(Section section, List<PerClass> classes) {
    Plot roc =
        new Plot(Axis.share("false alarms among the other rows"), Axis.share("recall: rows found"));
    Plot precision = new Plot(Axis.share("recall: rows found"), Axis.share("precision"));
    // Of two classes, each curve mirrors the other's, so the rarer one stands for both.
    int[] shown =
        known == 2
            ? Points.largest(2, 1, i -> -classes.get(i).rows())
            : hardest(classes.subList(0, known), Ink.DISTINCT);
    int drawn = 0;
    for (int index : shown) {
      double[] chances = probabilities.apply(index);
      double[] own = sorted(chances, index, true);
      double[] others = sorted(chances, index, false);
      if (own.length > 0 && others.length > 0) {
        Ranking ranking = Ranking.of(own, others);
        Ink ink = Ink.of(drawn++);
        roc.line(score.labels().get(index), ink, ranking.falseAlarms(), ranking.recall());
        precision.line(score.labels().get(index), ink, ranking.recall(), ranking.precision());
      }
    }
    if (drawn > 0) {
      String which = weakest(classes.subList(0, known), Ink.DISTINCT);
      section.add(
          "ROC curves",
          "Each class against the rest, at every threshold. The top left is perfect." + which,
          roc.guide("chance", 0, 0, 1, 1));
      section.add(
          "Precision and recall",
          "What finding more of a class costs in wrong guesses. The top right is perfect.",
          precision);
    }
  }

  private double[] sorted(double[] chances, int label, boolean own) {
    return IntStream.range(0, actual.length)
        .filter(row -> actual[row] >= 0 && (actual[row] == label) == own)
        .mapToDouble(row -> chances[row])
        .sorted()
        .toArray();
  }

  /** Groups of equal size, so that no point rests on a few rows. */
  private Plot calibration() {
    double[] sureness = new double[actual.length];
    boolean[] right = new boolean[actual.length];
    for (int label = 0; label < known; label++) {
      double[] chances = probabilities.apply(label);
      for (int row = 0; row < actual.length; row++) {
        if (chances[row] > sureness[row]) {
          sureness[row] = chances[row];
          right[row] = actual[row] == label;
        }
      }
    }
    int[] order =
        IntStream.of(Points.largest(actual.length, actual.length, row -> -sureness[row]))
            .filter(row -> actual[row] >= 0)
            .toArray();
    int bins = Math.max(1, Math.min(BINS, order.length / 10));
    double[] claimed = new double[bins];
    double[] seen = new double[bins];
    for (int bin = 0; bin < bins; bin++) {
      int[] rows =
          Arrays.copyOfRange(order, bin * order.length / bins, (bin + 1) * order.length / bins);
      claimed[bin] = IntStream.of(rows).mapToDouble(row -> sureness[row]).average().orElse(0);
      seen[bin] = IntStream.of(rows).filter(row -> right[row]).count() / (double) rows.length;
    }
    double least = Math.min(claimed[0], Points.range(seen).getMin());
    double from = Math.min(0.8, Math.floor(5 * least) / 5);
    return new Plot(
            Axis.share("probability given to the predicted class").within(from, 1),
            Axis.share("share that were right").within(from, 1))
        .beaded("", Ink.BLUE, claimed, seen)
        .guide("", from, from, 1, 1);
  }
}
