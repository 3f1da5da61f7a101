package dev.backprop.report;

import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Calibration;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.util.Figures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The report on a model that predicts columns from other columns. */
final class FitPage {
  private static final int MAX_TARGETS = 4;
  private static final int MAX_ROWS = 20_000;

  /** The rows that are drawn are predicted again, so their number falls as the model grows. */
  private static final double MAX_PRODUCTS = 2e9;

  private static final double MAX_OUTPUTS = 4e6;

  private final Model model;
  private final String rows;
  private final List<Score> scores;
  private final Page page;

  /**
   * Starts a report with its verdict.
   *
   * @param rows which of {@link Provenance}'s rows were scored; empty if the user brought them
   */
  FitPage(String kind, Model model, String rows, List<Score> scores) {
    this.model = model;
    this.rows = rows;
    this.scores = scores;
    page = new Page(kind, "Predicting " + Prose.list(model.targets(), "and"));
    Verdict verdict = new Verdict(page, rows);
    List<Score> training = model.provenance().scores().getOrDefault(Provenance.TRAINING, List.of());
    List<Score> linear =
        rows.equals(Provenance.HELD_OUT)
            ? model.provenance().scores().getOrDefault(Provenance.LINEAR, List.of())
            : List.of();
    verdict.addFigures(scores);
    for (int target = 0; target < scores.size(); target++) {
      if (target < 2) {
        verdict.say(scores.get(target));
      }
      if (target < linear.size()) {
        verdict.compareWithLinear(scores.get(target), linear.get(target), scores.size() == 1);
      }
      verdict.addWarnings(scores.get(target));
      if (target < training.size()) {
        verdict.compare(scores.get(target), training.get(target));
      }
    }
    sayWhichRows();
    if (!rows.isEmpty()) {
      model.provenance().notes().forEach(note -> page.warn("From training: " + note + "."));
    }
  }

  private void sayWhichRows() {
    switch (rows) {
      case Provenance.TEST -> page.say("These rows neither trained nor chose the model.");
      case Provenance.HELD_OUT ->
          page.say("These rows neither trained nor chose the networks that predicted them.")
              .say("The saved model then learned from every row.");
      case Provenance.VALIDATION -> {
        page.say("These rows were held out of training.");
        page.warn(
            "The validation rows chose the model, so their scores are a little too good. A test"
                + " set gives fair ones.");
      }
      case Provenance.TRAINING ->
          page.warn(
              "The model learned from these very rows, so their scores say little about new ones.");
      default -> page.say("That is a fair test only if the model did not learn from these rows.");
    }
  }

  /** Predicts the scored rows of a table, draws them, and finishes the page. */
  Page draw(Table table, int[] scored) {
    double weights = model.members().stream().mapToDouble(m -> m.network().weightCount()).sum();
    int[] places = sample(scored.length, Math.max(200, MAX_PRODUCTS / weights));
    Table sample = pick(table, scored, places);
    Predictions predictions = model.predict(sample);
    warnOfExtrapolation(predictions);
    drawTargets(sample, predictions, IntStream.range(0, places.length).toArray(), scored.length);
    return finish(sample, (rows + " rows").strip());
  }

  /** As {@link #draw(Table, int[])}, with a prediction at hand for each of the scored rows. */
  Page draw(Table table, int[] scored, Predictions predictions) {
    int[] places = sample(scored.length, MAX_ROWS);
    drawTargets(pick(table, scored, places), predictions, places, scored.length);
    return finish(table, "rows");
  }

  private int[] sample(int count, double affordable) {
    int limit =
        (int) Math.min(Math.min(MAX_ROWS, affordable), MAX_OUTPUTS / model.decoding().width());
    // A recurrent model needs its rows in an unbroken run.
    return model.isRecurrent()
        ? IntStream.range(0, Math.min(count, limit)).toArray()
        : Points.sample(count, limit);
  }

  private Table pick(Table table, int[] scored, int[] places) {
    return model.schema().align(table).rows(IntStream.of(places).map(i -> scored[i]).toArray());
  }

  /** Row i of the sample has the prediction {@code places[i]}. */
  private void drawTargets(Table sample, Predictions predictions, int[] places, int scored) {
    // One-of-K columns have one more score, as a class, which has no column to draw.
    for (int target = 0; target < Math.min(model.targets().size(), MAX_TARGETS); target++) {
      if (places.length < scored) {
        section(target)
            .lead(
                "Figures and counts are of all %s rows. The charts are of %s of them."
                    .formatted(Figures.count(scored), Figures.count(places.length)));
      }
      if (scores.get(target).rows() > 0) {
        drawTarget(target, sample, predictions, places);
      }
    }
    addAllScores();
  }

  private Page finish(Table table, String rowsName) {
    if (!model.isRecurrent() && table.rowCount() > 1) {
      new InputCharts(page, model, table, rowsName).add();
    }
    new ModelCharts(page, model).add();
    return page;
  }

  private Section section(int target) {
    return page.section("How well it predicts " + scores.get(target).target());
  }

  private void drawTarget(int target, Table sample, Predictions predictions, int[] places) {
    Section section = section(target);
    boolean brief = scores.size() > 1;
    int count = sample.rowCount();
    if (scores.get(target) instanceof Score.Classification score
        && model.decoding().decoders().get(target) instanceof LabelDecoder decoder) {
      new ClassCharts(
              score,
              decoder.classes(sample),
              label -> Points.of(count, row -> predictions.probability(places[row], target, label)),
              decoder.width())
          .addTo(section, brief);
    } else if (scores.get(target) instanceof Score.Regression score) {
      double[] predicted = Points.of(count, row -> predictions.number(places[row], target));
      NumberCharts charts =
          new NumberCharts(score.target(), sample.column(score.target()).toNumbers(), predicted);
      charts.addTo(section, brief);
      Calibration.Interval interval = model.calibration().intervals().get(score.target());
      if (interval != null) {
        section.add(
            "Prediction intervals",
            "They are meant to hold %s of the actual values, and hold %s."
                .formatted(Prose.percent(interval.level()), Prose.percent(score.coverage())),
            charts.intervals(
                Points.of(count, row -> predicted[row] - predictions.reach(places[row], target)),
                Points.of(count, row -> predicted[row] + predictions.reach(places[row], target))));
      }
    }
  }

  private void warnOfExtrapolation(Predictions predictions) {
    List<String> causes =
        IntStream.range(0, predictions.rows())
            .mapToObj(row -> predictions.outside(row).orElse(null))
            .filter(Objects::nonNull)
            .toList();
    if (causes.size() > 0.1 * predictions.rows()) {
      page.warn(
          "%s of the rows have a value unlike any in training, of %s. There the model extrapolates."
              .formatted(
                  Prose.percent(causes.size() / (double) predictions.rows()),
                  Prose.list(causes.stream().distinct().toList(), "or")));
    }
  }

  private static String name(String rows) {
    return rows.equals(Provenance.LINEAR) ? "held-out, by a linear model" : rows;
  }

  /** Each target's scores on each set of rows, where there is more than the verdict's one. */
  private void addAllScores() {
    Map<String, List<Score>> all =
        rows.isEmpty() ? Map.of("", scores) : model.provenance().scores();
    if (all.size() * scores.size() < 2) {
      return;
    }
    Sheet numbers = new Sheet("Scored on", "Rows", "RMSE", "MAE", "R²");
    Sheet classes = new Sheet("Scored on", "Rows", "Accuracy", "Cross-entropy");
    for (int target = 0; target < Math.min(scores.size(), 100); target++) {
      for (Map.Entry<String, List<Score>> set : all.entrySet()) {
        Score score = set.getValue().get(target);
        String name =
            ((scores.size() > 1 ? score.target() + " " : "") + name(set.getKey())).strip();
        String count = Figures.count(score.rows());
        if (score instanceof Score.Regression fit) {
          numbers.add(
              name,
              count,
              Prose.number(fit.rmse(), 4),
              Prose.number(fit.mae(), 4),
              Prose.number(fit.r2(), 4));
        } else if (score instanceof Score.Classification fit) {
          classes.add(
              name, count, Prose.percent(fit.accuracy()), Prose.number(fit.crossEntropy(), 4));
        }
      }
    }
    Section section = scores.size() == 1 ? section(0) : page.section("Every target");
    section.add("All scores", "", numbers).add("All scores", "", classes);
  }
}
