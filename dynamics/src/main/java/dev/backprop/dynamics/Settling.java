package dev.backprop.dynamics;

import dev.backprop.dynamics.Attractor.Kind;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.hipparchus.ode.sampling.ODEStateInterpolator;
import org.jspecify.annotations.Nullable;

/**
 * Follows a run until it repeats itself, on one thread. As in Brent's search for cycles, it watches
 * for a return to an anchor, which moves up to the run at times that double.
 */
final class Settling {
  private static final int LAP_SAMPLES = 200;
  private static final int IRREGULAR_STEPS = 200;
  private static final int IRREGULAR_SAMPLES = 2000;

  private final Motion motion;
  private final Region region;
  private final double horizon;

  Settling(Motion motion, double horizon) {
    this.motion = motion;
    this.region = motion.region;
    this.horizon = horizon;
  }

  /** Where a start leads, with neither stability nor eigenvalues: {@link #judge} adds those. */
  Attractor from(double[] start) {
    double[] state = start.clone();
    try {
      double time = 0;
      for (double window = 4 * motion.system.timeScale(); time < horizon; window *= 2) {
        double span = Math.min(window, motion.discrete ? Math.ceil(horizon - time) : horizon);
        Attractor found = motion.discrete ? stepOn(state, time, span) : flowOn(state, time, span);
        if (found != null) {
          return found;
        }
        time += span;
      }
      int samples = motion.discrete ? IRREGULAR_STEPS : IRREGULAR_SAMPLES;
      double interval = motion.discrete ? 1 : motion.system.duration() / samples;
      return unjudged(Kind.IRREGULAR, time, 0, sample(state, time, interval, samples));
    } catch (BlowUpException e) {
      return unjudged(Kind.BLOW_UP, e.time(), 0, List.of());
    }
  }

  /** Adds the stability of a fixed point or a cycle. */
  Attractor judge(Attractor found) {
    if (found.kind() != Kind.FIXED_POINT && found.kind() != Kind.CYCLE) {
      return found;
    }
    double[] state = Vectors.array(found.orbit().get(0));
    List<Eigenvalue> values;
    Stability stability;
    if (found.kind() == Kind.FIXED_POINT) {
      FixedPoint point = new Stillness(motion, 1).describe(state);
      values = point.eigenvalues();
      stability = point.stability();
    } else {
      double[][] lap = new Tangents(motion, state.length).across(state, found.period());
      values = Spectrum.of(lap, Time.DISCRETE);
      List<Eigenvalue> across = new ArrayList<>(values);
      if (!motion.discrete) { // A push along the cycle neither grows nor dies, and says nothing.
        across.sort(Comparator.comparingDouble(v -> Math.hypot(v.real() - 1, v.imaginary())));
        across.remove(0);
      }
      // A lap of a flow is integrated, so its multipliers are good to fewer digits.
      stability = Stability.of(across, Time.DISCRETE, motion.discrete ? 1 : 1e-3);
    }
    return new Attractor(
        found.kind(), found.time(), found.period(), stability, values, found.orbit());
  }

  private @Nullable Attractor stepOn(double[] state, double from, double span) {
    double[] anchor = state.clone();
    int[] taken = {0};
    Predicate<double[]> over = seen -> motion.rule.ends(seen) || near(seen, anchor, 1e-10);
    motion.run(
        state,
        from,
        1,
        (int) span,
        (steps, seen) -> {
          taken[0] = steps;
          return !over.test(seen);
        });
    double time = from + taken[0];
    if (motion.rule.ends(state)) {
      return unjudged(Kind.ENDED, time, 0, List.of(Vectors.list(state)));
    }
    if (!over.test(state)) {
      return null;
    }
    // An approach from alternate sides comes back after two periods before it does after one.
    List<List<Double>> lap = sample(state, time, 1, taken[0]);
    int period = 1;
    while (period < lap.size()
        && (lap.size() % period != 0 || !near(Vectors.array(lap.get(period)), state, 1e-6))) {
      period++;
    }
    return period == 1
        ? unjudged(Kind.FIXED_POINT, time, 0, lap.subList(0, 1))
        : unjudged(Kind.CYCLE, time, period, lap.subList(0, period));
  }

  private @Nullable Attractor flowOn(double[] state, double from, double span) {
    Returns returns = new Returns(state.clone(), from);
    if (region.length(returns.velocity) * motion.system.timeScale() < 1e-6) {
      double[] point = state.clone();
      if (new Stillness(motion, 1).descend(point) < Stillness.FIXED && near(point, state, 1e-3)) {
        return unjudged(Kind.FIXED_POINT, from, 0, List.of(Vectors.list(point)));
      }
    }
    if (motion.flow().run(state, from, from + span, returns)) {
      return null;
    }
    double interval = returns.period / LAP_SAMPLES;
    return unjudged(Kind.CYCLE, from, returns.period, sample(state, from, interval, LAP_SAMPLES));
  }

  private boolean near(double[] first, double[] second, double distance) {
    return region.distance(first, second) < distance;
  }

  private List<List<Double>> sample(double[] start, double from, double interval, int count) {
    List<List<Double>> orbit = new ArrayList<>(List.of(Vectors.list(start)));
    motion.run(start.clone(), from, interval, count, (done, seen) -> orbit.add(Vectors.list(seen)));
    return orbit.subList(0, count);
  }

  private static Attractor unjudged(
      Kind kind, double time, double period, List<List<Double>> orbit) {
    return new Attractor(kind, time, period, null, List.of(), orbit);
  }

  /** Watches a flow cross the plane through the anchor, square to its motion there. */
  private final class Returns implements Predicate<ODEStateInterpolator> {
    private final double[] anchor;
    private final double[] velocity;
    private final double from;
    private double extent;
    private double firstLap = Double.NaN;
    private double period;

    Returns(double[] anchor, double from) {
      this.anchor = anchor;
      this.from = from;
      velocity = new double[anchor.length];
      motion.velocity(anchor, velocity);
    }

    @Override
    public boolean test(ODEStateInterpolator step) {
      extent = Math.max(extent, region.distance(step.getCurrentState().getPrimaryState(), anchor));
      UnivariateFunction side = time -> side(step.getInterpolatedState(time).getPrimaryState());
      double before = step.getPreviousState().getTime();
      double after = step.getCurrentState().getTime();
      if (before == from || extent < 1e-6 || !(side.value(before) < 0 && side.value(after) >= 0)) {
        return true;
      }
      double time =
          new BrentSolver(1e-15, 1e-14 * (after - before), 0).solve(200, side, before, after);
      double miss =
          region.distance(step.getInterpolatedState(time).getPrimaryState(), anchor) / extent;
      if (miss < 1e-4 && Double.isNaN(firstLap)) {
        firstLap = time - from;
      }
      period = (time - from) / Math.rint((time - from) / firstLap);
      return miss >= Math.max(1e-7, 100 * motion.stepping.tolerance()) || Double.isNaN(period);
    }

    private double side(double[] state) {
      double[] offset = new double[state.length];
      Arrays.setAll(offset, i -> (state[i] - anchor[i]) / (region.width(i) * region.width(i)));
      return Vectors.dot(offset, velocity);
    }
  }
}
