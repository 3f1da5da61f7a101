package dev.backprop.dynamics;

import dev.backprop.dynamics.Bifurcations.Branch;
import dev.backprop.dynamics.Bifurcations.Point;
import dev.backprop.dynamics.Bifurcations.Slice;
import dev.backprop.dynamics.Continuation.Crossing;
import dev.backprop.dynamics.Continuation.Orbit;
import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;

/** Makes {@link Bifurcations}: surveys each value alone, then follows the orbits up and down. */
final class ParameterSweep {
  private static final int STARTS = 16;
  private static final int LONGEST_FOLLOWED_CYCLE = 16;

  /** Bounds the work where fixed points form a continuum. */
  private static final int MOST_ORBITS = 64;

  private final DynamicalSystem system;
  private final DoubleFunction<Motion> motions;
  private final Continuation continuation;
  private final int column;
  private final double[] values;
  private final Slice[] surveys;
  private final List<List<Orbit>> orbits = new ArrayList<>();
  private final List<Crossing> crossings = new ArrayList<>();

  ParameterSweep(
      DynamicalSystem system, DoubleFunction<Motion> motions, String variable, double[] values) {
    this.system = system;
    this.motions = motions;
    this.values = values;
    continuation = new Continuation(system, motions);
    column = Names.index(Trajectory.columnsOf(system), variable, "variable or output");
    surveys = new Slice[values.length];
    for (int i = 0; i < values.length; i++) {
      orbits.add(new ArrayList<>());
    }
  }

  Bifurcations run(String parameter, double horizon, long seed, int threads) {
    Parallel.forEach(values.length, threads, i -> survey(i, horizon, Rng.derive(seed, i)));
    for (int i = 1; i < values.length; i++) {
      follow(i - 1, i);
    }
    for (int i = values.length - 1; i > 0; i--) {
      follow(i, i - 1);
    }
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      Slice survey = surveys[i];
      slices.add(
          new Slice(
              values[i],
              survey.kind(),
              survey.time(),
              survey.period(),
              survey.visited(),
              branches(i)));
    }
    return new Bifurcations(parameter, Trajectory.columnsOf(system).get(column), slices, points());
  }

  private void survey(int index, double horizon, long seed) {
    double value = values[index];
    Motion motion = motions.apply(value);
    Attractor attractor = new Settling(motion, horizon).from(motion.system.start());
    surveys[index] =
        new Slice(
            value,
            attractor.kind(),
            attractor.time(),
            attractor.period(),
            visited(motion, attractor),
            List.of());
    for (FixedPoint point : FixedPointSearch.run(() -> motion, STARTS, seed, 1)) {
      if (!point.slow()) {
        orbits.get(index).add(new Orbit(value, 1, point.state(), point.eigenvalues()));
      }
    }
    if (motion.discrete && attractor.period() > 1 && attractor.period() <= LONGEST_FOLLOWED_CYCLE) {
      Orbit cycle =
          continuation.near(
              value, (int) attractor.period(), Vectors.array(attractor.orbit().get(0)));
      if (cycle != null) {
        orbits.get(index).add(cycle);
      }
    }
  }

  private List<Double> visited(Motion motion, Attractor attractor) {
    List<Double> seen = attractor.orbit().stream().map(state -> valueAt(motion, state)).toList();
    int count = seen.size();
    if (motion.discrete || count <= 1) {
      return seen;
    }
    List<Double> turns = new ArrayList<>();
    int margin = attractor.kind() == Attractor.Kind.CYCLE ? 0 : 1;
    for (int i = margin; i < count - margin; i++) {
      double rise = seen.get(i) - seen.get((i + count - 1) % count);
      double fall = seen.get(i) - seen.get((i + 1) % count);
      if (rise * fall > 0) { // The vertex of the parabola through the three samples.
        turns.add(seen.get(i) + (rise - fall) * (rise - fall) / (8 * (rise + fall)));
      }
    }
    return turns.isEmpty() ? List.of(seen.get(count - 1)) : List.copyOf(turns);
  }

  private double valueAt(Motion motion, List<Double> state) {
    return column < state.size()
        ? state.get(column)
        : Trajectory.rowOf(motion.rule, Vectors.array(state), system.outputs().size())[column];
  }

  /** Carries each orbit to the next value, which fills gaps there and shows what has changed. */
  private void follow(int from, int to) {
    for (Orbit orbit : orbits.get(from)) {
      Orbit next = continuation.moved(orbit, values[to]);
      if (next == null || continuation.growing(next) != continuation.growing(orbit)) {
        Crossing crossing = continuation.locate(orbit, values[to]);
        if (crossing != null) {
          crossings.add(crossing);
        }
      }
      if (next != null && isNews(next, orbits.get(to))) {
        orbits.get(to).add(next);
      }
    }
  }

  private boolean isNews(Orbit orbit, List<Orbit> known) {
    if (orbit.period() > 1) { // Unstable cycles are countless, so only the stable one is kept.
      return continuation.growing(orbit) == 0
          && known.stream().allMatch(o -> o.period() == 1)
          && isApart(orbit, known);
    }
    return known.size() < MOST_ORBITS && isApart(orbit, known);
  }

  private boolean isApart(Orbit orbit, List<Orbit> known) {
    return known.stream()
        .allMatch(other -> continuation.distance(orbit, other) > 10 * FixedPointSearch.SAME_FIXED);
  }

  private List<Branch> branches(int index) {
    Motion motion = motions.apply(values[index]);
    return orbits.get(index).stream()
        .filter(orbit -> orbit.period() == 1)
        .map(
            orbit ->
                new Branch(
                    valueAt(motion, orbit.state()),
                    Stability.of(orbit.eigenvalues(), system.time(), motion.system.timeScale())))
        .sorted(Comparator.comparingDouble(Branch::value))
        .toList();
  }

  /** Each bifurcation is met from both sides and by every orbit in it; the simplest one speaks. */
  private List<Point> points() {
    double same = 1e-3 * Math.abs(values[1] - values[0]);
    crossings.sort(
        Comparator.comparingInt((Crossing crossing) -> crossing.orbit().period())
            .thenComparing(Crossing::kind, Comparator.reverseOrder()));
    List<Point> points = new ArrayList<>();
    for (Crossing crossing : crossings) {
      Orbit orbit = crossing.orbit();
      if (points.stream()
          .allMatch(known -> Math.abs(known.parameter() - orbit.parameter()) > same)) {
        double value = valueAt(motions.apply(orbit.parameter()), orbit.state());
        points.add(new Point(orbit.parameter(), crossing.kind(), orbit.period(), value));
      }
    }
    points.sort(Comparator.comparingDouble(Point::parameter));
    return points;
  }
}
