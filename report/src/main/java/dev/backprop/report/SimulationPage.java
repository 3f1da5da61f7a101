package dev.backprop.report;

import static dev.backprop.report.Points.each;
import static dev.backprop.report.Prose.number;
import static dev.backprop.util.Figures.count;

import dev.backprop.model.Provenance;
import dev.backprop.series.Simulation;
import java.util.List;

/** The report on a free run of a plant's model, beside what was measured. */
final class SimulationPage {
  private static final int MAX_TRACES = 6;

  private SimulationPage() {}

  /** {@code rows} is which of {@link Provenance}'s rows the record is; empty if that is unknown. */
  static Page of(Simulation simulation, String rows) {
    List<String> targets =
        simulation.traces().stream().map(Simulation.Trace::target).distinct().toList();
    Page page = new Page("simulation report", "Simulating " + Prose.list(targets, "and"));
    if (simulation.scores().isEmpty()) {
      page.say("The model runs on the inputs alone.")
          .warn("Nothing was measured to compare it with, so nothing here says how good it is.");
    } else {
      addVerdict(page, simulation.scores().get(0), rows);
    }
    simulation.notes().forEach(note -> page.warn("From the data: " + note + "."));

    Section section = page.section("The free run");
    int traces = simulation.traces().size();
    section.lead(
        "After %s of warm-up, the model sees no measured output."
                .formatted(count(simulation.warmUp(), "step"))
            + (traces > MAX_TRACES
                ? " The first " + MAX_TRACES + " of " + count(traces) + " traces are drawn."
                : ""));
    for (Simulation.Trace trace : simulation.traces().stream().limit(MAX_TRACES).toList()) {
      Timeline time = Timeline.of(simulation.timeColumn(), trace.times());
      double[] measured = each(trace.measured(), value -> value);
      double[] simulated = each(trace.simulated(), value -> value);
      String name = trace.target() + (trace.run().isEmpty() ? "" : ", " + trace.run());
      Plot plot = new Plot(time.axis(), Axis.of(trace.target()));
      boolean compared = Points.range(measured).getCount() > simulation.warmUp();
      if (compared) {
        plot.line("measured", Ink.GREY, time.places(), measured);
      }
      section.addWide(name, "", plot.line("simulated", Ink.BLUE, time.places(), simulated));
      if (compared) {
        double[] errors = Points.of(measured.length, step -> measured[step] - simulated[step]);
        Plot misses = new Plot(time.axis(), Axis.of("measured − simulated " + trace.target()));
        section.addWide(
            "The error of " + name, "", misses.line("", Ink.RED, time.places(), errors));
      }
    }
    return page;
  }

  private static void addVerdict(Page page, Simulation.Accuracy score, String rows) {
    String field = (rows.isEmpty() ? "" : rows + ".") + "targets.0.";
    String unit = "in units of " + score.target();
    page.say(
            "Running freely for %s, the model misses %s by about %s."
                .formatted(
                    count(score.steps(), (rows + " step").strip()),
                    score.target(),
                    number(score.rmse())))
        .say("Holding the last measured value misses by " + number(score.holdRmse()) + ".")
        .figure(field + "rmse", score.rmse(), number(score.rmse(), 4), "Free run's error", unit)
        .figure(field + "fit", score.fit(), Prose.percent(score.fit()), "Fit", "100% is perfect")
        .figure(
            field + "oneStepRmse",
            score.oneStepRmse(),
            number(score.oneStepRmse(), 4),
            "One step ahead",
            unit)
        .figure(
            field + "repeatLastRmse",
            score.repeatLastRmse(),
            number(score.repeatLastRmse(), 4),
            "Repeating the last value",
            "one step ahead");
    if (rows.equals(Provenance.TRAINING)) {
      page.warn(
          "The model learned from this very record, so its scores say little about new ones.");
    } else if (rows.isEmpty()) {
      page.say("That is a fair test only if the model did not learn from this record.");
    }
    if (!(score.rmse() < score.holdRmse())) {
      page.warn("The free run does no better than holding one value.");
    }
  }
}
