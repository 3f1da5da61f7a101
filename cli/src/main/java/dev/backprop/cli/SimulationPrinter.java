package dev.backprop.cli;

import dev.backprop.series.Simulation;
import dev.backprop.series.Simulation.Accuracy;
import dev.backprop.series.Simulation.Trace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints free runs and their scores. */
final class SimulationPrinter {
  private SimulationPrinter() {}

  /** The time, each simulated target, and the run if there are several. */
  static ResultRows rows(Simulation simulation) {
    List<String> targets = simulation.traces().stream().map(Trace::target).distinct().toList();
    List<String> header = new ArrayList<>(List.of(simulation.timeColumn()));
    header.addAll(targets);
    simulation.runColumn().ifPresent(header::add);
    List<List<Object>> rows = new ArrayList<>();
    for (int first = 0; first < simulation.traces().size(); first += targets.size()) {
      List<Trace> traces = simulation.traces().subList(first, first + targets.size());
      for (int step = 0; step < traces.get(0).times().size(); step++) {
        List<Object> row =
            new ArrayList<>(List.of(ResultRows.time(traces.get(0).times().get(step))));
        for (Trace trace : traces) {
          row.add(trace.simulated().get(step));
        }
        simulation.runColumn().ifPresent(column -> row.add(traces.get(0).run()));
        rows.add(row);
      }
    }
    return new ResultRows(header, rows);
  }

  /** A single target's figures at the top, and every target's under {@code targets}. */
  static Map<String, Object> scores(Simulation simulation) {
    List<Map<String, Object>> targets = simulation.scores().stream().map(Accuracy::toMap).toList();
    Map<String, Object> scores =
        new LinkedHashMap<>(targets.size() == 1 ? targets.get(0) : Map.of());
    scores.put("warmUp", simulation.warmUp());
    scores.put("targets", targets);
    return scores;
  }

  static void table(PrintWriter out, Map<String, Simulation> byRecord) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(
        List.of(
            "record",
            "target",
            "steps",
            "free-run RMSE",
            "hold last",
            "fit",
            "one-step RMSE",
            "repeat last"));
    byRecord.forEach(
        (record, simulation) -> {
          for (Accuracy score : simulation.scores()) {
            lines.add(
                List.of(
                    record,
                    score.target(),
                    Integer.toString(score.steps()),
                    Text.number(score.rmse()),
                    Text.number(score.holdRmse()),
                    Text.percent(score.fit()),
                    Text.number(score.oneStepRmse()),
                    Text.number(score.repeatLastRmse())));
          }
        });
    Text.table(out, 2, lines);
  }
}
