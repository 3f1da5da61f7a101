package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Update;
import dev.backprop.kernel.UpdateRule;
import dev.backprop.util.Checks;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Steps down the gradient, a batch at a time. The weights stay in the kernels' own layout. */
public final class Descent {
  /** A factor on the change of each weight, and space to find that change. */
  private record Scaling(Weights factors, Weights before) {}

  private final Job job;
  private final int batch;
  private final long seed;
  private final boolean plain;
  private final Weights weights;
  private final Weights[] moments;

  /** The moments' matrices for each block. */
  private final PanelMatrix[][] blockMoments;

  private final Update update;
  private final Sweep sweep;
  private final Rng random = new Rng(0);
  private int @Nullable [] order;
  private int shuffled;
  private @Nullable Scaling scaling;
  private long steps;

  Descent(Job job, double[] start, UpdateRule rule, int batch, double dropout, long seed) {
    this.job = job;
    this.batch = batch;
    this.seed = seed;
    Network network = job.network();
    double bytes = Weights.paddedCount(network, job.precision()) * job.precision().bytes();
    if (bytes > 1e6) {
      Checks.requireMemory(
          (2 + rule.moments()) * bytes,
          "training a " + network + " network of " + network.weightCount() + " weights",
          "use smaller layers");
    }
    plain = rule.moments() == 0 && rule.decay() == 0 && !job.timed();
    weights = new Weights(network, job.precision()).load(start);
    moments = new Weights[rule.moments()];
    blockMoments = new PanelMatrix[network.blocks().size()][moments.length];
    for (int i = 0; i < moments.length; i++) {
      moments[i] = new Weights(network, job.precision());
      for (int block = 0; block < blockMoments.length; block++) {
        blockMoments[block][i] = moments[i].matrix(block);
      }
    }
    update = new Update(rule, job.precision());
    sweep = Sweep.forGradient(job, weights, batch, dropout, this::apply);
    shuffled = job.samples().count();
    order = batch < shuffled ? new int[shuffled] : null;
  }

  /** Leaves the last cases out of the shuffle: each epoch ends with them, in order. */
  public Descent keepingLast(int cases) {
    shuffled = Math.max(0, job.samples().count() - cases);
    return this;
  }

  /** Visits the cases in their own order, with no shuffle. */
  public Descent inOrder() {
    order = null;
    return this;
  }

  /** Multiplies the rate of each weight by a factor of its own; 0 freezes it. */
  public Descent scalingRates(double[] factors) {
    Network network = job.network();
    scaling =
        new Scaling(
            new Weights(network, job.precision()).load(factors),
            new Weights(network, job.precision()));
    return this;
  }

  /**
   * Visits every case once. The order and the dropout depend only on the seed and the epoch.
   *
   * @param epoch how many epochs came before
   * @param rateAt the learning rate at a time, counted in epochs from 0, with a fraction
   * @return the mean of the losses that the batches had before their steps
   */
  public double epoch(long epoch, DoubleUnaryOperator rateAt) {
    long epochSeed = Rng.derive(seed, epoch);
    shuffle(epochSeed);
    int count = job.samples().count();
    // A batch stands for its share of all the targets, so that its gradient is unbiased.
    double scaleOfOne = job.goal().gradientScale() * count;
    double loss = 0;
    for (int first = 0; first < count; first += batch) {
      int size = Math.min(batch, count - first);
      double rate = rateAt.applyAsDouble(epoch + (double) first / count);
      steps++;
      if (plain && batch == 1 && scaling == null) {
        loss +=
            ((SweepByCases) sweep).stepOnOne(order, first, epochSeed + first, -rate * scaleOfOne);
      } else {
        update.prepare(steps, rate, scaleOfOne / size);
        loss += sweep.run(order, first, size, epochSeed + first);
      }
      weights.changed();
    }
    return job.goal().lossScale() * loss;
  }

  private void shuffle(long epochSeed) {
    int[] cases = order;
    if (cases == null) {
      return;
    }
    random.reseed(epochSeed);
    for (int i = 0; i < cases.length; i++) {
      int other = i < shuffled ? random.nextInt(i + 1) : i;
      cases[i] = cases[other];
      cases[other] = i;
    }
  }

  private void apply(Patches.Part part) {
    int block = part.block();
    int biases = part.bias() ? 1 : 0;
    PanelMatrix matrix = weights.matrix(block);
    PanelMatrix gradient = sweep.gradient().matrix(block);
    if (scaling == null) {
      update.apply(matrix, blockMoments[block], gradient, part.patch(), biases);
    } else {
      update.applyScaled(
          matrix,
          blockMoments[block],
          gradient,
          part.patch(),
          biases,
          scaling.factors.matrix(block),
          scaling.before.matrix(block));
    }
  }

  /** Copies the present weights out. */
  public void readWeights(double[] weights) {
    Weights.checkLength(weights, job.network().weightCount());
    this.weights.store(weights, 0, 1);
  }

  /** All that a later descent needs to go on with the same bits: the weights and the moments. */
  public double[] state() {
    int count = job.network().weightCount();
    double[] state = new double[stateSize()];
    weights.store(state, 0, 1);
    for (int i = 0; i < moments.length; i++) {
      moments[i].store(state, (i + 1) * count, 1);
    }
    state[state.length - 1] = (double) steps;
    return state;
  }

  public void restore(double[] state) {
    require(
        state.length == stateSize(),
        "the saved state must hold " + stateSize() + " numbers",
        state.length);
    weights.load(state, 0);
    for (int i = 0; i < moments.length; i++) {
      moments[i].load(state, (i + 1) * job.network().weightCount());
    }
    steps = (long) state[state.length - 1];
  }

  private int stateSize() {
    return Math.toIntExact((1L + moments.length) * job.network().weightCount() + 1);
  }
}
