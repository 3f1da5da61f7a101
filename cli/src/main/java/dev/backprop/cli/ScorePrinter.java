package dev.backprop.cli;

import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.model.Score.Classification;
import dev.backprop.model.Score.Regression;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Scores, as tables for people and as the fields of {@code --json}. */
final class ScorePrinter {
  private static final int WIDEST_CONFUSION = 20;

  private ScorePrinter() {}

  /** One target's figures; for several, their means, and each one's own under {@code targets}. */
  static Map<String, Object> json(List<Score> scores) {
    if (scores.size() == 1) {
      return scores.get(0).toMap();
    }
    Map<String, Object> json = new LinkedHashMap<>();
    List<Classification> classes = only(Classification.class, scores);
    if (classes.size() == 1) {
      json.putAll(classes.get(0).toMap());
      json.remove("target");
    } else if (!classes.isEmpty()) {
      json.put("accuracy", mean(classes, Classification::accuracy));
      json.put("crossEntropy", mean(classes, Classification::crossEntropy));
    }
    List<Regression> numbers = only(Regression.class, scores);
    if (!numbers.isEmpty()) {
      json.put("rmse", Math.sqrt(mean(numbers, score -> score.rmse() * score.rmse())));
      json.put("mae", mean(numbers, Regression::mae));
      json.put("r2", mean(numbers, Regression::r2));
    }
    json.put("rows", scores.stream().mapToInt(Score::rows).max().orElse(0));
    json.put("targets", scores.stream().map(Score::toMap).toList());
    return json;
  }

  private static <T> List<T> only(Class<T> type, List<Score> scores) {
    return scores.stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static <T> double mean(List<T> scores, ToDoubleFunction<T> figure) {
    return scores.stream()
        .mapToDouble(figure)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  /** A line for each target on each named set of rows, beside the trivial baseline. */
  static void summary(PrintWriter out, Map<String, List<Score>> scoresByRows) {
    List<List<String>> numbers = new ArrayList<>();
    List<List<String>> classes = new ArrayList<>();
    boolean intervals =
        scoresByRows.values().stream()
            .flatMap(scores -> only(Regression.class, scores).stream())
            .anyMatch(score -> !Double.isNaN(score.coverage()));
    scoresByRows.forEach(
        (rows, scores) -> {
          if (!areOneOfK(scores)) {
            only(Regression.class, scores)
                .forEach(score -> numbers.add(line(rows, score, intervals)));
          }
          only(Classification.class, scores).forEach(score -> classes.add(line(rows, score)));
        });
    String coverage = intervals ? "in interval" : "";
    table(out, numbers, "", "target", "rows", "RMSE", "MAE", "R2", "RMSE of the mean", coverage);
    table(
        out,
        classes,
        "",
        "target",
        "rows",
        "wrong",
        "accuracy",
        "cross-entropy",
        "commonest class");
  }

  /** Whether the numbers are only the columns of one class, whose own score says it all. */
  private static boolean areOneOfK(List<Score> scores) {
    List<String> numbers = only(Regression.class, scores).stream().map(Score::target).toList();
    return only(Classification.class, scores).stream()
        .anyMatch(score -> score.labels().equals(numbers));
  }

  private static void table(PrintWriter out, List<List<String>> lines, String... header) {
    if (!lines.isEmpty()) {
      lines.add(0, List.of(header));
      out.println();
      Text.table(out, 2, lines);
    }
  }

  private static List<String> line(String rows, Regression score, boolean intervals) {
    return List.of(
        rows,
        score.target(),
        Integer.toString(score.rows()),
        Text.number(score.rmse()),
        Text.number(score.mae()),
        Text.number(score.r2()),
        Text.number(score.baselineRmse()),
        intervals ? Text.percent(score.coverage()) : "");
  }

  private static List<String> line(String rows, Classification score) {
    return List.of(
        rows,
        score.target(),
        Integer.toString(score.rows()),
        Integer.toString(score.errors()),
        Text.percent(score.accuracy()),
        Text.number(score.crossEntropy()),
        Text.percent(score.baselineAccuracy()));
  }

  /** For each target that is a class: the figures of each class, and the confusion matrix. */
  static void details(PrintWriter out, List<Score> scores) {
    for (Classification score : only(Classification.class, scores)) {
      List<List<String>> lines = new ArrayList<>();
      lines.add(List.of(score.target(), "rows", "precision", "recall", "F1"));
      for (Classification.PerClass figures : score.classes()) {
        lines.add(
            List.of(
                figures.label(),
                Integer.toString(figures.rows()),
                Text.percent(figures.precision()),
                Text.percent(figures.recall()),
                Text.percent(figures.f1())));
      }
      out.println();
      Text.table(out, 1, lines);
      if (score.labels().size() <= WIDEST_CONFUSION) {
        out.println();
        Text.table(out, 1, confusion(score));
      }
    }
  }

  private static List<List<String>> confusion(Classification score) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(headed("actual \\ predicted", score.labels()));
    int[][] counts = score.confusion();
    for (int actual = 0; actual < counts.length; actual++) {
      List<String> cells = Arrays.stream(counts[actual]).mapToObj(Integer::toString).toList();
      lines.add(headed(score.labels().get(actual), cells));
    }
    return lines;
  }

  private static List<String> headed(String head, List<String> cells) {
    List<String> line = new ArrayList<>(cells);
    line.add(0, head);
    return line;
  }

  static void cautions(PrintWriter out, Provenance provenance) {
    provenance.cautions().forEach(note -> out.println(Terminal.printable("  But " + note + ".")));
  }
}
