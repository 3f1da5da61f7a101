package dev.backprop.report;

import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Calibration;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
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
    for (int target = 0; target < scores.size(); target++) {
      if (target < 2) {
        verdict.say(scores.get(target));
      }
      verdict.addWarnings(scores.get(target));
      if (target < training.size()) {
        verdict.compare(scores.get(target), training.get(target));
      }
    }
    verdict.addFigures(scores);
    sayWhichRows();
    if (!rows.isEmpty()) {
      model.provenance().notes().forEach(note -> page.warn("From training: " + note + "."));
    }
  }

  private void sayWhichRows() {
    switch (rows) {
      case Provenance.TEST -> page.say("These rows neither trained nor chose the model.");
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

  /** Draws the predictions for the scored rows of a table, and finishes the page. */
  Page draw(Table table, int[] scored) {
    double weights = model.members().stream().mapToDouble(m -> m.network().weightCount()).sum();
    double affordable = Math.min(MAX_PRODUCTS / weights, MAX_OUTPUTS / model.decoding().width());
    int count = Math.min(scored.length, (int) Math.min(MAX_ROWS, Math.max(200, affordable)));
    // A recurrent model needs its rows in an unbroken run.
    IntStream places =
        model.isRecurrent()
            ? IntStream.range(0, count)
            : IntStream.of(Points.sample(scored.length, count));
    Table sample = model.schema().align(table).rows(places.map(i -> scored[i]).toArray());
    Predictions predictions = model.predict(sample);
    warnOfExtrapolation(predictions);
    for (int target = 0; target < Math.min(scores.size(), MAX_TARGETS); target++) {
      Section section = section(target);
      if (count < scored.length) {
        section.lead(
            "Figures and counts are of all %s rows. The charts are of %s of them."
                .formatted(Prose.count(scored.length), Prose.count(count)));
      }
      if (scores.get(target).rows() > 0) {
        drawTarget(section, target, sample, predictions);
      }
    }
    addAllScores();
    new ModelCharts(page, model).add();
    return page;
  }

  private Section section(int target) {
    return page.section("How well it predicts " + scores.get(target).target());
  }

  private void drawTarget(Section section, int target, Table sample, Predictions predictions) {
    boolean brief = scores.size() > 1;
    int count = sample.rowCount();
    if (scores.get(target) instanceof Score.Classification score
        && model.decoding().decoders().get(target) instanceof LabelDecoder decoder) {
      new ClassCharts(
              score,
              decoder.classes(sample),
              label -> Points.of(count, row -> predictions.probability(row, target, label)),
              decoder.width())
          .addTo(section, brief);
    } else if (scores.get(target) instanceof Score.Regression score) {
      double[] predicted = predictions.numbers(target);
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
                Points.of(count, row -> predicted[row] - predictions.reach(row, target)),
                Points.of(count, row -> predicted[row] + predictions.reach(row, target))));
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
        String name = ((scores.size() > 1 ? score.target() + " " : "") + set.getKey()).strip();
        String count = Prose.count(score.rows());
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
