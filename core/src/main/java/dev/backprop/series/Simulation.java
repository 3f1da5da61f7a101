package dev.backprop.series;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A free run of a plant's model, driven by a record's inputs alone.
 *
 * @param timeColumn the name of the time column, or {@code step} if there is none
 * @param runColumn the column that tells the runs apart, if there are several
 * @param warmUp the steps at the start of each run whose measured outputs set the state
 * @param traces one for each run and target: the first run's targets, then the second's
 * @param scores one for each target that was measured after the warm-up
 * @param notes what the user should know, a line each
 */
public record Simulation(
    String timeColumn,
    Optional<String> runColumn,
    int warmUp,
    List<Trace> traces,
    List<Accuracy> scores,
    List<String> notes) {

  public Simulation {
    traces = List.copyOf(traces);
    scores = List.copyOf(scores);
    notes = List.copyOf(notes);
  }

  /**
   * One target of one run, step by step.
   *
   * @param run the run's name; empty text if the table is one run
   * @param measured NaN where there is no measurement
   */
  public record Trace(
      String run,
      String target,
      List<String> times,
      List<Double> measured,
      List<Double> simulated) {
    public Trace {
      times = List.copyOf(times);
      measured = List.copyOf(measured);
      simulated = List.copyOf(simulated);
    }
  }

  /**
   * A target's errors after the warm-up, in its own units.
   *
   * @param rmse of the free run
   * @param mae of the free run
   * @param fit 1 less the ratio of the free run's RMSE to the measurements' deviation
   * @param holdRmse of holding the warm-up's last value: the free run's baseline
   * @param oneStepRmse of predicting each step from the measurements before it
   * @param repeatLastRmse of repeating the measurement before: the one-step baseline
   */
  public record Accuracy(
      String target,
      int steps,
      double rmse,
      double mae,
      double fit,
      double holdRmse,
      double oneStepRmse,
      double repeatLastRmse) {

    /** As plain text and numbers, for JSON. */
    public Map<String, Object> toMap() {
      Map<String, Object> map = new LinkedHashMap<>();
      map.put("target", target);
      map.put("steps", steps);
      map.put("rmse", rmse);
      map.put("mae", mae);
      map.put("fit", fit);
      map.put("holdRmse", holdRmse);
      map.put("oneStepRmse", oneStepRmse);
      map.put("repeatLastRmse", repeatLastRmse);
      return map;
    }
  }
}
