package dev.backprop.dynamics;

import dev.backprop.dynamics.Bifurcations.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** Follows a fixed point or a discrete cycle as a parameter changes, and locates its crossings. */
final class Continuation {
  private static final int HALVINGS = 36;

  /** At a true crossing, some eigenvalue's growth over a time scale is at most this. */
  private static final double CRITICAL = 1e-2;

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
  @Nullable Orbit near(double parameter, int period, List<Double> guess) {
    Stillness stillness = new Stillness(motions.apply(parameter), period);
    double[] state = Vectors.array(guess);
    return stillness.descend(state) < Stillness.FIXED / 100
        ? new Orbit(parameter, period, Vectors.list(state), stillness.eigenvalues(state))
        : null;
  }

  /** The number of directions in which a push grows. */
  long growing(Orbit orbit) {
    return orbit.eigenvalues.stream().filter(value -> value.growth(time) > 0).count();
  }

  double distance(Orbit first, Orbit second) {
    return region.distance(Vectors.array(first.state), Vectors.array(second.state));
  }

  /** Bisects for where an orbit, which is not the same at {@code beyond}, stops being so. */
  @Nullable Crossing locate(Orbit start, double beyond) {
    Orbit last = start;
    double lost = beyond;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (last.parameter + lost) / 2;
      Orbit next = near(middle, last.period, last.state);
      if (next != null && growing(next) == growing(start)) {
        last = next;
      } else {
        lost = middle;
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
    double justPast = last.parameter + 1e-3 * (beyond - start.parameter);
    Orbit past = near(justPast, last.period, last.state);
    return new Crossing(
        last, past != null && distance(past, last) < 0.01 ? Kind.BRANCH : Kind.FOLD);
  }
}
