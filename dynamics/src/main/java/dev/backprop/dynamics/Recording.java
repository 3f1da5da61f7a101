package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rng;
import dev.backprop.util.Checks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Records one run at even intervals, and at its end. Changes take effect at their exact times. */
final class Recording {
  private final Stepping stepping;
  private final long seed;
  private final double interval;
  private final double slack;
  private final int outputs;
  private final double[] state;
  private final double[] times;
  private final double[][] rows;
  private Motion motion;
  private int size;
  private double now;
  private boolean ended;
  private double step = Double.NaN;

  private Recording(
      DynamicalSystem system, Stepping stepping, long seed, double interval, int capacity) {
    this.stepping = stepping;
    this.seed = seed;
    this.interval = interval;
    slack = 1e-7 * interval;
    outputs = system.outputs().size();
    state = system.start();
    times = new double[capacity];
    rows = new double[capacity][];
    motion = new Motion(system, stepping, seed);
  }

  static Trajectory of(
      DynamicalSystem system,
      Stepping stepping,
      long seed,
      double duration,
      double interval,
      List<Change> changes) {
    require(duration > 0 && Double.isFinite(duration), "the duration must be above 0", duration);
    require(interval > 0 && Double.isFinite(interval), "the interval must be above 0", interval);
    double rows = Math.floor(duration / interval) + 3;
    Motion.requireSteps(rows, "record less often or for a shorter time");
    Checks.requireMemory(
        rows * 8 * (4 + Trajectory.columnsOf(system).size()),
        "a record of " + (long) rows + " times",
        "record less often or for a shorter time");
    List<Change> ordered = new ArrayList<>(changes);
    ordered.sort(Comparator.comparingDouble(Change::time));
    for (Change change : ordered) {
      require(change.time() <= duration, "a change must come by time " + duration, change.time());
    }
    return new Recording(system, stepping, seed, Math.min(interval, duration), (int) rows)
        .run(duration, ordered);
  }

  private Trajectory run(double duration, List<Change> changes) {
    for (int i = 0; i < changes.size(); i++) {
      Change change = changes.get(i);
      runUntil(change.time());
      DynamicalSystem changed = motion.system.with(change.parameter(), change.value());
      motion = new Motion(changed, stepping, Rng.derive(seed, i));
    }
    runUntil(duration);
    if (!ended && times[size - 1] < duration - slack) {
      record(duration);
    }
    return new Trajectory(
        motion.system, Arrays.copyOf(times, size), Arrays.copyOf(rows, size), ended, step);
  }

  private void runUntil(double until) {
    if (size == 0) {
      record(0);
    }
    if (!ended && now > times[size - 1] + slack && size * interval <= until + slack) {
      advanceTo(nextTime()); // Back onto the grid, after a change between two rows.
      record(now);
    }
    int whole = (int) ((until + slack) / interval) - (size - 1);
    if (!ended && whole > 0) {
      motion.run(state, now, interval, whole, (done, seen) -> record(nextTime()));
      step = motion.lastStep();
    }
    if (!ended && until > now + slack) {
      advanceTo(until);
    }
  }

  /** Multiplied in decimal, so that three intervals of 0.1 come to 0.3. */
  private double nextTime() {
    return interval == Math.rint(interval)
        ? size * interval
        : BigDecimal.valueOf(interval).multiply(BigDecimal.valueOf(size)).doubleValue();
  }

  private void advanceTo(double time) {
    motion.advance(state, now, time - now);
    now = time;
  }

  private boolean record(double time) {
    now = time;
    times[size] = time;
    rows[size++] = Trajectory.rowOf(motion.rule, state, outputs);
    ended = motion.rule.ends(state);
    return !ended;
  }
}
