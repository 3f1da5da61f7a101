package dev.backprop.series;

import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the steps that follow a history: their times, and the rows that hold their inputs. */
final class Future {
  private Future() {}

  /**
   * A run of {@code horizon} steps for each run of the history that has a value.
   *
   * @param given the future inputs; without it, they are the history's rows after its last value
   */
  static Series of(Series history, @Nullable Table given, int horizon) {
    Roles roles = history.roles();
    boolean driven = !roles.inputs().isEmpty();
    Series source = history;
    if (given != null && driven) {
      roles.inputs().forEach(given::column);
      boolean timed = history.timed() && given.find(history.timeName()).isPresent();
      Roles theirs = roles.inAnother(given).withTime(timed ? history.timeName() : TimeColumn.NONE);
      source = SeriesReader.read(given, theirs);
    }
    Map<String, Run> byName = new HashMap<>();
    source.runs().forEach(run -> byName.put(run.name, run));
    List<Run> runs = new ArrayList<>();
    for (Run run : history.runs()) {
      if (run.end() == 0) {
        continue;
      }
      double last = run.times[run.end() - 1];
      int[] rows = new int[horizon];
      double[] times = new double[horizon];
      Arrays.fill(rows, Run.GAP);
      Arrays.setAll(times, step -> history.clock().after(last, step + 1));
      if (driven) {
        Run own = source.roles().runs() == null ? source.runs().get(0) : byName.get(run.name);
        take(source, own, given == null || source.timed(), last, rows, times);
        for (int step = 0; step < horizon; step++) {
          requireNext(history, source, step == 0 ? last : times[step - 1], times[step]);
        }
      }
      runs.add(new Run(run.name, rows, times, new double[horizon][]));
    }
    return new Series(
        source.table(),
        roles,
        history.timed(),
        history.timeName(),
        history.clock(),
        runs,
        List.of());
  }

  /** Fills in the rows after the last known time, and their own times if they have any. */
  private static void take(
      Series source, @Nullable Run run, boolean timed, double last, int[] rows, double[] times) {
    int count = 0;
    for (int step = 0; run != null && step < run.length() && count < rows.length; step++) {
      if (run.rows[step] != Run.GAP && (!timed || run.times[step] > last)) {
        times[count] = timed ? run.times[step] : times[count];
        rows[count++] = run.rows[step];
      }
    }
    List<String> inputs = source.roles().inputs();
    if (count < rows.length) {
      throw new BadInputException(
          "a forecast of %s steps needs as many future values of %s, but %s has %s after the history's end%s; give them with --future FILE, or shorten the horizon"
              .formatted(
                  rows.length,
                  String.join(", ", inputs),
                  source.table().origin().source(),
                  count,
                  run == null || run.name.isEmpty() ? "" : " in run " + run.name));
    }
    for (String input : inputs) {
      for (int row : rows) {
        if (source.table().column(input).isMissing(row)) {
          throw new BadInputException(
              "the future value of '%s' is missing in row %s of %s"
                  .formatted(input, row + 1, source.table().origin().source()));
        }
      }
    }
  }

  /** Refuses inputs that skip a step. On a timetable a few steps may be holidays. */
  private static void requireNext(Series history, Series source, double last, double first) {
    Clock clock = history.clock();
    if (clock.between(last, first) > (clock instanceof Clock.Timetable ? 3 : 1)) {
      throw new BadInputException(
          "after %s the inputs of %s are needed, but those of %s go on at %s"
              .formatted(
                  clock.format(last),
                  clock.format(clock.after(last, 1)),
                  source.table().origin().source(),
                  clock.format(first)));
    }
  }
}
