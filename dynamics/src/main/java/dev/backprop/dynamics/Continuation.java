package dev.backprop.dynamics;

import dev.backprop.dynamics.Bifurcations.Kind;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Follows a fixed point or a discrete cycle as a parameter changes, and locates its crossings. */
final class Continuation {
  private static final int MAX_TRIES = 100;
  private static final double FINEST_STEP = 1e-10;
  private static final int NUDGES = 64;

  /** At a true crossing, some eigenvalue's growth over a time scale is at most this. */
  private static final double CRITICAL = 1e-3;

  /** A state that {@code period} steps leave where it is, at one value of the parameter. */
  record Orbit(double parameter, int period, List<Double> state, List<Eigenvalue> eigenvalues) {}

  /** A bifurcation of an orbit. */
  record Crossing(Orbit orbit, Kind kind) {}

  private final DoubleFunction<Motion> motions;
  private final Time time;
  private final Region region;

  Continuation(DynamicalSystem system, DoubleFunction<Motion> motions) {
    this.motions = motions;
    time = system.time();
    region = new Region(system.variables());
  }

  /** The orbit of a period that lies near a state, if there is one. */
  @Nullable Orbit near(double parameter, int period, double[] guess) {
    Stillness stillness = new Stillness(motions.apply(parameter), period);
    double[] state = guess.clone();
    return stillness.descend(state) < Stillness.FIXED / 100
        ? new Orbit(parameter, period, Vectors.list(state), stillness.eigenvalues(state))
        : null;
  }

  /**
   * The same orbit at another value. The search starts along the tangent of its branch, so that it
   * does not slip onto another branch that crosses it.
   */
  @Nullable Orbit moved(Orbit orbit, double parameter) {
    double nudged = orbit.parameter + (parameter - orbit.parameter) / NUDGES;
    double[] guess = Vectors.array(orbit.state);
    if (new Stillness(motions.apply(nudged), orbit.period).descend(guess) < Stillness.FIXED) {
      Arrays.setAll(guess, i -> guess[i] + (NUDGES - 1) * (guess[i] - orbit.state.get(i)));
    }
    return near(parameter, orbit.period, guess);
  }

  /** The number of directions in which a push grows. */
  long growing(Orbit orbit) {
    return orbit.eigenvalues.stream().filter(value -> value.growth(time) > 0).count();
  }

  double distance(Orbit first, Orbit second) {
    return region.distance(Vectors.array(first.state), Vectors.array(second.state));
  }

  /** Creeps up, in steps that halve, on where an orbit stops being the same before a value. */
  @Nullable Crossing locate(Orbit start, double beyond) {
    Orbit last = start;
    double span = beyond - start.parameter;
    double reached = 0;
    double step = 0.5;
    for (int tries = 0; tries < MAX_TRIES && step > FINEST_STEP && reached < 1; tries++) {
      Orbit next = moved(last, start.parameter + span * (reached + step));
      if (next != null && growing(next) == growing(start)) {
        last = next;
        reached += step;
      } else {
        step /= 2;
      }
    }
    Eigenvalue critical =
        last.eigenvalues.stream()
            .min(Comparator.comparingDouble(value -> Math.abs(value.growth(time))))
            .orElseThrow();
    double timeScale = motions.apply(last.parameter).system.timeScale();
    if (!(Math.abs(critical.growth(time)) * timeScale < CRITICAL)) {
      return null; // The search jumped to another orbit, or the rule has a kink.
    }
    if (Math.abs(critical.imaginary()) * timeScale > 1e-4) {
      return new Crossing(last, Kind.HOPF);
    }
    if (time == Time.DISCRETE && critical.real() < 0) {
      return new Crossing(last, Kind.PERIOD_DOUBLING);
    }
    Orbit past = near(last.parameter + 1e-3 * span, last.period, Vectors.array(last.state));
    return new Crossing(
        last, past != null && distance(past, last) < 0.01 ? Kind.BRANCH : Kind.FOLD);
  }
}
