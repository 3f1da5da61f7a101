package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.net.Descent;
import dev.backprop.net.Engine;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A network's loss on some samples, which every trainer can minimise. It holds scratch space, so
 * give each thread its own. Least-squares trainers need float64 samples and a built-in loss.
 */
public final class NetworkObjective implements NetworkLoss {
  private final Network network;
  private final Samples samples;
  private final Loss loss;
  private final int threads;
  private final Engine engine;
  private final double @Nullable [] rateFactors;
  private @Nullable Objective members;

  public NetworkObjective(Network network, Samples samples, Loss loss, int threads) {
    this(network, samples, loss, threads, new Engine(network, samples, loss, threads), null);
  }

  private NetworkObjective(
      Network network,
      Samples samples,
      Loss loss,
      int threads,
      Engine engine,
      double @Nullable [] rateFactors) {
    this.network = network;
    this.samples = samples;
    this.loss = loss;
    this.threads = threads;
    this.engine = engine;
    this.rateFactors = rateFactors;
  }

  /** The same loss, with gradients that flow back only within windows of this many time steps. */
  public NetworkObjective truncated(int steps) {
    return new NetworkObjective(
        network, samples, loss, threads, engine.truncated(steps), rateFactors);
  }

  /** The same loss, on which mini-batch trainers multiply each weight's rate by a factor. */
  public NetworkObjective scalingRates(double[] factors) {
    require(factors.length == size(), "there must be " + size() + " rate factors", factors.length);
    return new NetworkObjective(network, samples, loss, threads, engine, factors.clone());
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  public Loss loss() {
    return loss;
  }

  @Override
  public int threads() {
    return threads;
  }

  @Override
  public double value(double[] weights) {
    return engine.loss(weights);
  }

  @Override
  public void values(double[][] population, double[] values) {
    if (members == null) {
      members =
          Objective.parallel(size(), threads, () -> new Engine(network, samples, loss, 1)::loss);
    }
    members.values(population, values);
  }

  @Override
  public double gradient(double[] weights, double[] gradient) {
    return engine.gradient(weights, gradient);
  }

  @Override
  public double linearize(double[] weights, NormalEquations equations) {
    return engine.linearize(weights, equations);
  }

  @Override
  public double residualCount() {
    return engine.residualCount();
  }

  @Override
  public Steps steps(double[] weights, Plan plan) {
    int batch = Math.min(plan.batch(), samples.count());
    Descent descent = engine.descent(weights, plan.rule(), batch, plan.dropout(), plan.seed());
    if (!plan.shuffle()) {
      descent = descent.inOrder();
    } else if (plan.keepLast() > 0) {
      descent = descent.keepingLast(Math.min(plan.keepLast(), samples.count()));
    }
    return new EngineSteps(rateFactors == null ? descent : descent.scalingRates(rateFactors));
  }

  private record EngineSteps(Descent descent) implements Steps {
    @Override
    public double epoch(long epoch, DoubleUnaryOperator rateAt) {
      return descent.epoch(epoch, rateAt);
    }

    @Override
    public void readWeights(double[] weights) {
      descent.readWeights(weights);
    }

    @Override
    public double[] state() {
      return descent.state();
    }

    @Override
    public void restore(double[] state) {
      descent.restore(state);
    }
  }
}
