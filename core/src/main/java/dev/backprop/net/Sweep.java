package dev.backprop.net;

import dev.backprop.kernel.Governor;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Team;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sums the loss, and perhaps its gradient, over a run of cases, on several threads. The order of
 * every sum follows from the shape of the job alone, so the threads do not change a bit of it.
 */
abstract class Sweep {
  /** From this many cases on, a small network's threads take whole runs of them. */
  private static final int MANY_CASES = 1024;

  private static final int FEW_WEIGHTS = 50_000;

  final Job job;
  final Weights weights;
  final Team team;
  private final Governor governor;

  /** The loss of each panel of cases. */
  final double[] losses;

  /** Whether every run is all of the samples in their own order, so that loads can be kept. */
  final boolean repeats;

  /** What to do with each part of the gradient, as soon as it is whole. */
  final Consumer<Patches.Part> finish;

  /** Where the outputs go, if they are wanted. */
  @Nullable Rows outputs;

  int @Nullable [] order;
  int first;
  int count;
  long seed;

  Sweep(Job job, Weights weights, int size, Consumer<Patches.Part> finish) {
    this.team = new Team(job.slots(size));
    this.governor = new Governor(team);
    this.job = job;
    this.weights = weights;
    this.finish = finish;
    this.losses = new double[PanelMatrix.ceilDiv(size, job.precision().panelLanes())];
    this.repeats = size == job.samples().count() && !job.timed() && job.smallEnoughToCache();
  }

  /** A sweep for the loss of all the samples. */
  static Sweep forLoss(Job job, Weights weights) {
    return new SweepByCases(job, weights, job.samples().count(), false, 0, part -> {});
  }

  /** A sweep for the gradient of up to {@code size} cases. */
  static Sweep forGradient(
      Job job, Weights weights, int size, double dropout, Consumer<Patches.Part> finish) {
    int enough = size == job.samples().count() ? MANY_CASES / 2 : MANY_CASES;
    boolean many = size >= enough && job.network().weightCount() <= FEW_WEIGHTS;
    return job.timed() || size == 1 || many
        ? new SweepByCases(job, weights, size, true, dropout, finish)
        : new SweepByWeights(job, weights, size, dropout, finish);
  }

  /**
   * The sum of the losses of the cases at some places of an order.
   *
   * @param order null for the samples' own
   * @param seed chooses the dropout masks
   */
  final double run(int @Nullable [] order, int first, int count, long seed) {
    this.order = order;
    this.first = first;
    this.count = count;
    this.seed = seed;
    governor.beginRun();
    sweep();
    governor.endRun();
    double sum = 0;
    for (int panel = 0; panel * job.precision().panelLanes() < count; panel++) {
      sum += losses[panel];
    }
    return sum;
  }

  abstract void sweep();

  /** The sum of the cases' gradients, which {@link Goal#gradientScale} makes that of the loss. */
  abstract Weights gradient();
}
