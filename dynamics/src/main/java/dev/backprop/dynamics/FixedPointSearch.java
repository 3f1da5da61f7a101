package dev.backprop.dynamics;

import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Descends the speed from many starts, and merges what they find. */
final class FixedPointSearch {
  /** Fixed points nearer than this, in widths of the region, are one. */
  static final double SAME_FIXED = 1e-5;

  /** A minimum of the speed is located far less sharply than a zero. */
  private static final double SAME_SLOW = 2e-2;

  /** A slow point has less than this share of the region's median speed. */
  private static final double SLOW = 0.05;

  private static final int STARTS_PER_JOB = 16;

  private FixedPointSearch() {}

  /** The distinct points: fixed before slow, and then by stability and position. */
  static List<FixedPoint> run(Supplier<Motion> motions, int starts, long seed, int threads) {
    double[][] states = new double[starts][];
    double[] speeds = new double[starts];
    double[] usualSpeeds = new double[starts];
    Parallel.forEach(
        (starts + STARTS_PER_JOB - 1) / STARTS_PER_JOB,
        threads,
        job -> {
          Motion motion = motions.get();
          Stillness stillness = new Stillness(motion, 1);
          for (int i = job * STARTS_PER_JOB; i < starts && i < (job + 1) * STARTS_PER_JOB; i++) {
            Rng random = new Rng(Rng.derive(seed, i));
            double[] anywhere = motion.region.randomState(random);
            usualSpeeds[i] = stillness.speed(anywhere);
            states[i] = i == 0 ? motion.system.start() : begin(motion, anywhere, i, random);
            speeds[i] = stillness.descend(states[i]);
          }
        });
    Arrays.sort(usualSpeeds);
    double slowest = Math.max(Stillness.FIXED, SLOW * usualSpeeds[starts / 2]);
    List<double[]> distinct = merge(motions.get().region, states, speeds, slowest);
    FixedPoint[] points = new FixedPoint[distinct.size()];
    Parallel.forEach(
        points.length,
        threads,
        i -> points[i] = new Stillness(motions.get(), 1).describe(distinct.get(i)));
    return Arrays.stream(points)
        .sorted(
            Comparator.comparing(FixedPoint::slow)
                .thenComparing(FixedPoint::stability)
                .thenComparing(point -> Vectors.array(point.state()), Arrays::compare))
        .toList();
  }

  /**
   * Half of the descents start anywhere, which finds repellers. The others start where a run has
   * gone, for 1 to 32 time scales: in many dimensions, only that comes near attractors and saddles.
   */
  private static double[] begin(Motion motion, double[] anywhere, int index, Rng random) {
    if (index % 2 == 0) {
      return anywhere;
    }
    double[] state = anywhere.clone();
    try {
      motion.advance(state, 0, motion.system.timeScale() * (1 << random.nextInt(6)));
      return state;
    } catch (BlowUpException e) {
      return anywhere;
    }
  }

  private static List<double[]> merge(
      Region region, double[][] states, double[] speeds, double slowest) {
    List<double[]> distinct = new ArrayList<>();
    IntStream.range(0, states.length)
        .filter(i -> speeds[i] < slowest)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> speeds[i]))
        .forEach(
            i -> {
              double same = speeds[i] < Stillness.FIXED ? SAME_FIXED : SAME_SLOW;
              if (distinct.stream().noneMatch(kept -> region.distance(kept, states[i]) < same)) {
                distinct.add(states[i]);
              }
            });
    return distinct;
  }
}
