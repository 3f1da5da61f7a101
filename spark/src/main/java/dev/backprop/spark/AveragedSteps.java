package dev.backprop.spark;

import dev.backprop.kernel.Rng;
import dev.backprop.kernel.UpdateRule;
import dev.backprop.net.Descent;
import dev.backprop.net.Engine;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.spark.Shards.Shard;
import dev.backprop.train.Stepwise;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;

/**
 * Mini-batch descent in rounds. In each, every partition steps from the same weights through the
 * next slice of its rows, and then the weights and the update rule's moments are averaged.
 */
final class AveragedSteps implements Stepwise.Steps {
  /** A schedule cannot be sent, so it goes as a line through this many points of a round. */
  private static final int RATE_POINTS = 65;

  private final Shards shards;
  private final Stepwise.Plan plan;
  private final int batch;
  private final long rounds;

  /** Laid out as {@link Descent#state}: the weights, each moment, and the count of steps. */
  private double[] state;

  AveragedSteps(Shards shards, double[] weights, Stepwise.Plan plan, int averageEvery) {
    this.shards = shards;
    this.plan = plan;
    batch = (int) Math.min(plan.batch(), shards.mostRows());
    rounds = ceilDiv(shards.mostRows(), (long) batch * averageEvery);
    state = Arrays.copyOf(weights, (1 + plan.rule().moments()) * weights.length + 1);
  }

  private static long ceilDiv(long x, long y) {
    return (x + y - 1) / y;
  }

  @Override
  public double epoch(long epoch, DoubleUnaryOperator rateAt) {
    Total losses = new Total();
    UpdateRule rule = plan.rule();
    for (long round = 0; round < rounds; round++) {
      double[] rates = new double[RATE_POINTS];
      for (int i = 0; i < rates.length; i++) {
        double time = epoch + (round + i / (RATE_POINTS - 1.0)) / (double) rounds;
        rates[i] = rateAt.applyAsDouble(Math.min(time, Math.nextDown(epoch + 1.0)));
      }
      Total total =
          shards.sum(
              state,
              state.length,
              new Round(
                  round,
                  rounds,
                  batch,
                  new double[] {rule.beta1(), rule.beta2(), rule.epsilon(), rule.decay()},
                  rates,
                  plan.dropout(),
                  plan.shuffle(),
                  Rng.derive(Rng.derive(plan.seed(), epoch), round)));
      state = total.meanValues();
      state[state.length - 1] = Math.rint(state[state.length - 1]);
      losses.add(total.weight(), total.meanLoss(), new double[0]);
    }
    return losses.meanLoss();
  }

  @Override
  public void readWeights(double[] weights) {
    System.arraycopy(state, 0, weights, 0, weights.length);
  }

  @Override
  public double[] state() {
    return state.clone();
  }

  @Override
  public void restore(double[] saved) {
    state = saved.clone();
  }

  /** What each task does in one round. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Round(
      long index,
      long rounds,
      int batch,
      double[] rule,
      double[] rates,
      double dropout,
      boolean shuffle,
      long seed)
      implements Shards.Job {
    @Override
    public Total run(Shard shard, double[] state) {
      // Slices are whole batches, so that no round ends on the noisy step of a short one.
      long batches = ceilDiv(shard.rows(), batch);
      long from = batches * index / rounds * batch;
      long to = Math.min(shard.rows(), batches * (index + 1) / rounds * batch);
      Total total = new Total();
      if (from < to) {
        Walk walk = new Walk(this, shard, to - from, state);
        Runs.forEach(shard.blocks(), from, to, Runs.length(shard.member().network(), batch), walk);
        total.add(walk.losses.weight(), walk.losses.meanLoss(), walk.state);
      }
      return total;
    }

    /** The rate when this share of the round is done. */
    double rate(double done) {
      double at = done * (rates.length - 1);
      int below = Math.min((int) at, rates.length - 2);
      return rates[below] + (at - below) * (rates[below + 1] - rates[below]);
    }
  }

  /** One partition's descent through the runs of its slice. */
  private static final class Walk implements Consumer<Samples> {
    private final Round round;
    private final Shard shard;
    private final long rows;
    private final Total losses = new Total();
    private double[] state;
    private long done;

    Walk(Round round, Shard shard, long rows, double[] state) {
      this.round = round;
      this.shard = shard;
      this.rows = rows;
      this.state = state;
    }

    @Override
    public void accept(Samples samples) {
      Network network = shard.member().network();
      Engine engine = new Engine(network, samples, Shards.loss(shard.member()), 1);
      Descent descent =
          engine.descent(
              Arrays.copyOf(state, network.weightCount()),
              new UpdateRule(round.rule[0], round.rule[1], round.rule[2], round.rule[3]),
              round.batch,
              round.dropout,
              Rng.derive(Rng.derive(round.seed, shard.index()), done));
      descent.restore(state);
      double loss =
          (round.shuffle ? descent : descent.inOrder())
              .epoch(
                  0, time -> round.rate(((double) done + time * samples.count()) / (double) rows));
      losses.add(engine.residualCount(), loss, new double[0]);
      state = descent.state();
      done += samples.count();
    }
  }
}
