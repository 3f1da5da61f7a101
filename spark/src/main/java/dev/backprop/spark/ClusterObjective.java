package dev.backprop.spark;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.net.Engine;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.spark.Shards.Shard;
import dev.backprop.train.NetworkLoss;
import java.util.function.Consumer;

/**
 * A network's loss on rows that a cluster holds. Each call is one Spark job, in which each task
 * runs the local engine on one thread. The loss and its derivatives are means, so the whole's are
 * the means of the parts', weighted by their counts of targets.
 */
final class ClusterObjective implements NetworkLoss {
  private final Shards shards;
  private final int averageEvery;
  private double residualCount = Double.NaN;

  /** Mini-batch trainers average their partitions' weights after {@code averageEvery} steps. */
  ClusterObjective(Shards shards, int averageEvery) {
    this.shards = shards;
    this.averageEvery = averageEvery;
  }

  @Override
  public Network network() {
    return shards.member().network();
  }

  @Override
  public Loss loss() {
    return Shards.loss(shards.member());
  }

  /** The driver's, which solve the normal equations. */
  @Override
  public int threads() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Override
  public double value(double[] weights) {
    return sum(weights, 1, ClusterObjective::valueOf).meanLoss();
  }

  private static Total valueOf(Shard shard, double[] weights) {
    Total total = new Total();
    double[] none = {};
    forEachEngine(shard, engine -> total.add(engine.residualCount(), engine.loss(weights), none));
    return total;
  }

  @Override
  public double gradient(double[] weights, double[] gradient) {
    Total total = sum(weights, size(), ClusterObjective::gradientOf);
    System.arraycopy(total.meanValues(), 0, gradient, 0, size());
    return total.meanLoss();
  }

  private static Total gradientOf(Shard shard, double[] weights) {
    Total total = new Total();
    double[] gradient = new double[weights.length];
    forEachEngine(
        shard,
        engine -> total.add(engine.residualCount(), engine.gradient(weights, gradient), gradient));
    return total;
  }

  @Override
  public double linearize(double[] weights, NormalEquations equations) {
    Total total = sum(weights, size() * (size() + 3.0) / 2, ClusterObjective::equationsOf);
    equations.clear();
    equations.addPacked(total.meanValues());
    return total.meanLoss();
  }

  private static Total equationsOf(Shard shard, double[] weights) {
    Total total = new Total();
    if (shard.rows() > 0) {
      NormalEquations equations = new NormalEquations(weights.length, 1);
      forEachEngine(
          shard,
          engine -> {
            double loss = engine.linearize(weights, equations);
            total.add(engine.residualCount(), loss, equations.packed());
          });
    }
    return total;
  }

  @Override
  public double residualCount() {
    if (Double.isNaN(residualCount)) {
      value(shards.member().weights());
    }
    return residualCount;
  }

  @Override
  public Steps steps(double[] weights, Plan plan) {
    return new AveragedSteps(shards, weights, plan, averageEvery);
  }

  private Total sum(double[] weights, double resultSize, Shards.Job job) {
    Total total = shards.sum(weights, resultSize, job);
    residualCount = total.weight();
    return total;
  }

  private static void forEachEngine(Shard shard, Consumer<Engine> job) {
    Network network = shard.member().network();
    Loss loss = Shards.loss(shard.member());
    Runs.forEach(
        shard.blocks(),
        0,
        shard.rows(),
        Runs.length(network, 1),
        samples -> job.accept(new Engine(network, samples, loss, 1)));
  }
}
