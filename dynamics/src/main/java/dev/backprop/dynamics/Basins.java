package dev.backprop.dynamics;

import dev.backprop.dynamics.Attractor.Kind;
import dev.backprop.kernel.Parallel;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Which starts lead to which attractor.
 *
 * @param axes the variables in which the starts differ
 * @param attractors each distinct one, in the order found
 * @param starts on a grid, the first axis runs fastest
 */
public record Basins(List<Variable> axes, List<Attractor> attractors, List<Start> starts) {
  /** Runs are compared in batches, since each holds its orbit until then. */
  private static final int BATCH = 256;

  private static final int JOBS_PER_BATCH = 16;

  /** A start's values along the axes, and the index of its attractor. */
  public record Start(List<Double> position, int attractor) {}

  public Basins {
    axes = List.copyOf(axes);
    attractors = List.copyOf(attractors);
    starts = List.copyOf(starts);
  }

  /** The share of the starts, from 0 to 1, that lead to an attractor. */
  public double share(int attractor) {
    return starts.stream().filter(start -> start.attractor == attractor).count()
        / (double) starts.size();
  }

  static Basins map(
      Supplier<Motion> motions,
      List<Variable> axes,
      int count,
      IntFunction<double[]> states,
      IntFunction<double[]> positions,
      double horizon,
      int threads) {
    Motion motion = motions.get();
    Settling judge = new Settling(motion, horizon);
    List<Attractor> attractors = new ArrayList<>();
    List<Start> starts = new ArrayList<>();
    while (starts.size() < count) {
      int first = starts.size();
      Attractor[] found = new Attractor[Math.min(BATCH, count - first)];
      Parallel.forEach(
          JOBS_PER_BATCH,
          threads,
          job -> {
            Settling settling = new Settling(motions.get(), horizon);
            for (int i = job; i < found.length; i += JOBS_PER_BATCH) {
              found[i] = settling.from(states.apply(first + i));
            }
          });
      for (Attractor next : found) {
        int index = 0;
        while (index < attractors.size() && !same(motion, attractors.get(index), next)) {
          index++;
        }
        if (index == attractors.size()) {
          attractors.add(judge.judge(next));
        }
        starts.add(new Start(Vectors.list(positions.apply(starts.size())), index));
      }
    }
    return new Basins(axes, attractors, starts);
  }

  private static boolean same(Motion motion, Attractor known, Attractor next) {
    if (known.kind() != next.kind()
        || Math.abs(known.period() - next.period()) > 1e-4 * known.period()) {
      return false;
    }
    if (known.kind() == Kind.IRREGULAR) {
      return overlap(known, next);
    }
    if (known.kind() == Kind.ENDED || known.kind() == Kind.BLOW_UP) {
      return true;
    }
    // The samples of a lap have gaps, so a point on it lies within one gap of a sample.
    double[] probe = Vectors.array(next.orbit().get(0));
    double[] previous = Vectors.array(known.orbit().get(known.orbit().size() - 1));
    for (List<Double> sample : known.orbit()) {
      double[] state = Vectors.array(sample);
      double gap = motion.discrete ? 0 : motion.region.distance(state, previous);
      if (motion.region.distance(state, probe) < gap + FixedPointSearch.SAME_FIXED) {
        return true;
      }
      previous = state;
    }
    return false;
  }

  /** Whether the boxes around two orbits meet, once each has grown by half its size. */
  private static boolean overlap(Attractor first, Attractor second) {
    for (int i = 0; i < first.orbit().get(0).size(); i++) {
      DoubleSummaryStatistics one = span(first, i);
      DoubleSummaryStatistics other = span(second, i);
      double gap = Math.max(one.getMin() - other.getMax(), other.getMin() - one.getMax());
      double sizes = one.getMax() - one.getMin() + other.getMax() - other.getMin();
      if (gap > sizes / 4 + 1e-6 * (1 + Math.abs(one.getMax()))) {
        return false;
      }
    }
    return true;
  }

  private static DoubleSummaryStatistics span(Attractor attractor, int variable) {
    return attractor.orbit().stream().mapToDouble(state -> state.get(variable)).summaryStatistics();
  }
}
