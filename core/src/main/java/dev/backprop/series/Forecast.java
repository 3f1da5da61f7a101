package dev.backprop.series;

import dev.backprop.util.BadInputException;
import java.util.List;
import java.util.Optional;

/**
 * What is expected after the end of a history, in the user's own units and times.
 *
 * @param timeColumn the name of the time column, or {@code step} if there is none
 * @param runColumn the column that tells the runs apart, if there are several
 * @param outlooks one for each run and target: the first run's targets, then the second's
 * @param notes what the user should know, a line each
 */
public record Forecast(
    String timeColumn, Optional<String> runColumn, List<Outlook> outlooks, List<String> notes) {
  /** The share of the future values that a band is meant to hold. */
  public static final double LEVEL = 0.9;

  /** The most steps of history that an outlook repeats. */
  public static final int HISTORY_SHOWN = 5_000;

  public Forecast {
    outlooks = List.copyOf(outlooks);
    notes = List.copyOf(notes);
  }

  /** A step of the history. Its value is NaN in a gap. */
  public record Observation(String time, double value) {}

  /** A step ahead, with its band. */
  public record Step(String time, double value, double low, double high) {}

  /**
   * One target of one run.
   *
   * @param run the run's name; empty text if the table is one run
   * @param history the latest {@link #HISTORY_SHOWN} steps at most, oldest first
   */
  public record Outlook(String run, String target, List<Observation> history, List<Step> steps) {
    public Outlook {
      history = List.copyOf(history);
      steps = List.copyOf(steps);
    }
  }

  /** The steps ahead of the first target of the first run, which is often the only one. */
  public List<Step> steps() {
    return outlooks.get(0).steps();
  }

  /** The steps ahead of a target of the first run. */
  public List<Step> steps(String target) {
    return outlooks.stream()
        .filter(outlook -> outlook.target().equals(target))
        .findFirst()
        .orElseThrow(() -> new BadInputException("the forecast has no target '" + target + "'"))
        .steps();
  }
}
