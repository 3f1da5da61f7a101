package dev.backprop.report;

import static dev.backprop.report.Points.each;
import static dev.backprop.report.Prose.number;
import static dev.backprop.report.Prose.percent;
import static dev.backprop.util.Figures.count;

import dev.backprop.series.Backtest;
import dev.backprop.series.Backtest.Comparison;
import dev.backprop.series.Forecast;
import dev.backprop.series.Forecast.Observation;
import dev.backprop.series.Forecast.Step;
import dev.backprop.series.ForecastFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The report on a forecast, and on how its forecaster did on the past. */
final class ForecastPage {
  private static final int MAX_OUTLOOKS = 8;
  private static final int MAX_BACKTESTS = 4;
  private static final int MAX_STEPS_LISTED = 12;
  private static final int MAX_OUTCOMES = 300;

  private final Forecast forecast;
  private final Page page;

  private ForecastPage(ForecastFit fit, Forecast forecast) {
    this.forecast = forecast;
    page =
        new Page("forecast report", "Forecasting " + Prose.list(fit.forecaster().targets(), "and"));
  }

  static Page of(ForecastFit fit, Forecast forecast) {
    ForecastPage report = new ForecastPage(fit, forecast);
    List<Backtest> backtests = fit.backtests().stream().limit(MAX_BACKTESTS).toList();
    report.addVerdict(backtests);
    report.addOutlooks();
    backtests.forEach(report::addBacktest);
    Sheet chosen = new Sheet("What was chosen");
    fit.forecaster().description().forEach(chosen::add);
    report.page.section("The forecaster").add("", "", chosen);
    return report.page;
  }

  private void addVerdict(List<Backtest> backtests) {
    if (backtests.isEmpty()) {
      page.say("This forecast looks " + count(forecast.steps().size(), "step") + " ahead.")
          .warn("It has no backtest, so nothing here says how good it is.");
      return;
    }
    backtests.forEach(backtest -> page.say(backtest.conclusion()));
    Backtest first = backtests.get(0);
    Comparison all = first.allSteps();
    page.say(
        "That is from %s of up to %s, each of values that it had not seen."
            .formatted(count(first.origins(), "forecast"), count(first.byStep().size(), "step")));
    String unit = "in units of " + first.target();
    figure("allSteps.mae", all.model().mae(), "Mean absolute error", unit);
    figure(
        "allSteps.repeatLast.mae",
        all.repeatLast().mae(),
        "Repeating the last value",
        "a baseline's error");
    if (first.season() > 1) {
      figure(
          "allSteps.seasonalNaive.mae",
          all.seasonalNaive().mae(),
          "Repeating the last season",
          "of " + count(first.season(), "step"));
    }
    page.figure(
        "backtests.0.coverage",
        first.coverage(),
        percent(first.coverage()),
        "Band coverage",
        "meant to be " + percent(Forecast.LEVEL));
    backtests.forEach(this::addWarnings);
  }

  private void figure(String field, double value, String label, String note) {
    page.figure("backtests.0." + field, value, number(value, 4), label, note);
  }

  private void addWarnings(Backtest backtest) {
    if (backtest.verdict() != Backtest.Verdict.BETTER) {
      page.warn("For " + backtest.target() + ", repeating the past may serve as well.");
    }
    if (backtest.coverage() < Forecast.LEVEL - 0.1) {
      page.warn(
          "The bands of %s held only %s of the values in the backtest."
              .formatted(backtest.target(), percent(backtest.coverage())));
    }
    if (backtest.byStep().size() < forecast.steps().size()) {
      page.warn(
          "The backtest reaches only %s of the %s steps ahead."
              .formatted(count(backtest.byStep().size()), count(forecast.steps().size())));
    }
  }

  private void addOutlooks() {
    forecast.notes().forEach(note -> page.warn("From the data: " + note + "."));
    Section section = page.section("The forecast");
    List<Forecast.Outlook> outlooks = forecast.outlooks();
    if (outlooks.size() > MAX_OUTLOOKS) {
      section.lead("The first " + MAX_OUTLOOKS + " of " + count(outlooks.size()) + " series.");
    }
    for (Forecast.Outlook outlook : outlooks.stream().limit(MAX_OUTLOOKS).toList()) {
      String name = outlook.target() + (outlook.run().isEmpty() ? "" : ", " + outlook.run());
      // Enough history to judge by, but not so much that the forecast is a sliver.
      int recent = Math.max(80, 6 * outlook.steps().size());
      if (outlooks.size() > 1) {
        section.add(name, "", plot(outlook, recent));
      } else {
        section.addWide("History and forecast", "", plot(outlook, recent));
        if (outlook.history().size() > 1.5 * recent) {
          section.add("The longer view", "", plot(outlook, Integer.MAX_VALUE));
        }
        addTable(section, outlook);
      }
    }
  }

  private Plot plot(Forecast.Outlook outlook, int recent) {
    List<Observation> past = last(outlook.history(), recent);
    List<Step> ahead = new ArrayList<>(outlook.steps());
    List<String> times = new ArrayList<>(past.stream().map(Observation::time).toList());
    ahead.forEach(step -> times.add(step.time()));
    Timeline timeline = Timeline.of(forecast.timeColumn(), times);
    // The forecast and its band grow out of the last value, if that is known.
    Observation end = past.get(past.size() - 1);
    if (!Double.isNaN(end.value())) {
      ahead.add(0, new Step(end.time(), end.value(), end.value(), end.value()));
    }
    double[] then =
        Arrays.copyOfRange(timeline.places(), times.size() - ahead.size(), times.size());
    return new Plot(timeline.axis(), Axis.of(outlook.target()))
        .line("history", Ink.BLACK, timeline.places(), each(past, Observation::value))
        .line("forecast", Ink.BLUE, then, each(ahead, Step::value))
        .band(
            percent(Forecast.LEVEL) + " band",
            Ink.BLUE,
            then,
            each(ahead, Step::low),
            each(ahead, Step::high));
  }

  private void addTable(Section section, Forecast.Outlook outlook) {
    Sheet table = new Sheet(forecast.timeColumn(), outlook.target(), "Low", "High");
    for (Step step : outlook.steps().stream().limit(MAX_STEPS_LISTED).toList()) {
      table.add(
          step.time(), number(step.value(), 4), number(step.low(), 4), number(step.high(), 4));
    }
    int steps = outlook.steps().size();
    String cut =
        steps > MAX_STEPS_LISTED
            ? "The first " + MAX_STEPS_LISTED + " of " + count(steps) + "."
            : "";
    section.add("The steps ahead", cut, table);
  }

  private void addBacktest(Backtest backtest) {
    Section section = page.section("The backtest of " + backtest.target());
    String error = "mean absolute error of " + backtest.target();
    boolean seasonal = backtest.season() > 1;
    Comparison all = backtest.allSteps();
    Bars bars =
        new Bars(error)
            .add("this forecaster", all.model().mae(), Ink.BLUE)
            .add("the last value", all.repeatLast().mae(), Ink.RED);
    if (seasonal) {
      bars.add("the last season", all.seasonalNaive().mae(), Ink.GREEN);
    }
    List<Comparison> steps = backtest.byStep();
    double[] ahead = Points.of(steps.size(), i -> i + 1);
    Plot byStep =
        new Plot(Axis.counting("steps ahead"), Axis.of(error))
            .beaded("this forecaster", Ink.BLUE, ahead, each(steps, step -> step.model().mae()))
            .dashed("the last value", Ink.RED, ahead, each(steps, step -> step.repeatLast().mae()));
    if (seasonal) {
      byStep.dashed(
          "the last season", Ink.GREEN, ahead, each(steps, step -> step.seasonalNaive().mae()));
    }
    section.add(
        "Against the baselines",
        "Each baseline repeats the past. Lower is better.",
        steps.size() > 1 ? byStep : bars);
    addAutocorrelation(section, backtest);
    addOutcomes(section, backtest);
  }

  private static void addAutocorrelation(Section section, Backtest backtest) {
    double[] values = each(backtest.autocorrelation(), value -> value);
    if (Points.range(values).getCount() > 0) {
      double chance = 2 / Math.sqrt(backtest.origins());
      section.add(
          "Autocorrelation of the errors",
          "One step ahead. A column well past the lines is a pattern that the forecaster misses.",
          new Plot(Axis.counting("lag"), Axis.of("correlation"))
              .columns("", Ink.BLUE, Points.of(values.length, i -> i + 1), values)
              .guide("within chance", 0.5, chance, values.length + 0.5, chance)
              .guide("", 0.5, -chance, values.length + 0.5, -chance));
    }
  }

  private void addOutcomes(Section section, Backtest backtest) {
    List<Backtest.Outcome> all = backtest.oneStepForecasts();
    if (all.isEmpty()) {
      return;
    }
    String run = all.get(0).run();
    List<Backtest.Outcome> shown =
        last(all.stream().filter(one -> one.run().equals(run)).toList(), MAX_OUTCOMES);
    Timeline timeline =
        Timeline.of(forecast.timeColumn(), shown.stream().map(Backtest.Outcome::time).toList());
    section.addWide(
        "One step ahead",
        "The last " + count(shown.size(), "forecast") + (run.isEmpty() ? "." : " of " + run + "."),
        new Plot(timeline.axis(), Axis.of(backtest.target()))
            .line("actual", Ink.BLACK, timeline.places(), each(shown, Backtest.Outcome::actual))
            .dashed(
                "forecast", Ink.BLUE, timeline.places(), each(shown, Backtest.Outcome::forecast)));
  }

  private static <T> List<T> last(List<T> items, int count) {
    return items.subList(Math.max(0, items.size() - count), items.size());
  }
}
