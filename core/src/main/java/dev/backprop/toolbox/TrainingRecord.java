package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.train.Stop;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * MATLAB's {@code tr}.
 *
 * @param states rows with a value for each epoch, from the untrained net at 0: {@code epoch},
 *     {@code time}, {@code perf}, {@code vperf}, {@code tperf}, {@code gradient}, {@code val_fail},
 *     and the trainer's own, such as {@code mu} or {@code lr}
 * @param masks for training, validation and test: 1 at each target of that set, and NaN elsewhere
 */
public record TrainingRecord(
    Stop stop,
    int numEpochs,
    int bestEpoch,
    Map<String, Matrix> states,
    Division division,
    Signals masks) {
  public TrainingRecord {
    states = Collections.unmodifiableMap(new LinkedHashMap<>(states));
  }

  /** The values of one state, epoch by epoch. */
  public double[] get(String state) {
    require(states.containsKey(state), "the state must be one of " + states.keySet(), state);
    return states.getOrDefault(state, Matrix.EMPTY).values();
  }

  /** The value of a state at the best epoch, such as {@code tr.best_vperf}. */
  public double best(String state) {
    double[] epochs = get("epoch");
    int row = 0;
    while (epochs[row] < bestEpoch) {
      row++;
    }
    return get(state)[row];
  }

  /** The reason for the stop, in MATLAB's words. */
  public String stopText() {
    return switch (stop) {
      case GOAL -> "Performance goal met.";
      case EPOCHS -> "Maximum epoch reached.";
      case TIME -> "Maximum time elapsed.";
      case GRADIENT -> "Minimum gradient reached.";
      case DAMPING -> "Maximum MU reached.";
      case STEP -> "Minimum step size reached.";
      case VALIDATION -> "Validation stop.";
      case CANCELLED -> "User stop.";
      default -> "Stopped: " + stop.description() + ".";
    };
  }
}
