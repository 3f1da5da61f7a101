package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.UpdateRule;
import org.jspecify.annotations.Nullable;

/**
 * A network's loss on some samples, with its derivatives. It computes in the precision of the
 * samples, allocates nothing after its second call, and gives the same bits at any thread count.
 * Use it from one thread at a time.
 */
public final class Engine {
  private final Job job;

  // Each part is built when it is first needed.
  private @Nullable Weights loaded;
  private @Nullable Sweep lossSweep;
  private @Nullable Sweep gradientSweep;
  private @Nullable Curvature curvature;
  private @Nullable Engine untruncated;

  public Engine(Network network, Samples samples, Loss loss, int threads) {
    this(new Job(network, samples, new Goal(network, samples, loss), threads, Integer.MAX_VALUE));
  }

  private Engine(Job job) {
    require(job.threads() > 0, "there must be at least one thread", job.threads());
    this.job = job;
  }

  /** An engine whose gradients flow back only within windows of this many time steps. */
  public Engine truncated(int steps) {
    require(steps > 0, "a gradient must flow back through at least one step", steps);
    return new Engine(new Job(job.network(), job.samples(), job.goal(), job.threads(), steps));
  }

  /** The loss at these weights. */
  public double loss(double[] weights) {
    return loss(weights, null);
  }

  /** The same, and the outputs too, if asked, at the rows that their cases have in the samples. */
  public double loss(double[] weights, @Nullable Rows outputs) {
    Weights current = load(weights);
    if (lossSweep == null) {
      lossSweep = Sweep.forLoss(job, current);
    }
    if (outputs != null) {
      Goal.checkOutputs(job.network(), job.samples(), outputs);
    }
    lossSweep.outputs = outputs;
    return job.goal().lossScale() * lossSweep.run(null, 0, job.samples().count(), 0);
  }

  /** Writes the gradient, and returns the loss. */
  public double gradient(double[] weights, double[] gradient) {
    return gradient(weights, gradient, 1);
  }

  private double gradient(double[] weights, double[] gradient, double factor) {
    Weights current = load(weights);
    Weights.checkLength(gradient, weights.length);
    int count = job.samples().count();
    if (gradientSweep == null) {
      gradientSweep = Sweep.forGradient(job, current, count, 0, part -> {});
    }
    double loss = job.goal().lossScale() * gradientSweep.run(null, 0, count, 0);
    gradientSweep.gradient().store(gradient, 0, factor * job.goal().gradientScale());
    return loss;
  }

  /**
   * Fills the equations with {@code A = J'J / N} and {@code b = J'(y - t) / N}, where N is the
   * {@link #residualCount}, and returns the loss. The gradient is {@code 2 b}, and {@code 2 A} is
   * the Gauss-Newton Hessian, for cross-entropy too. The samples must be float64.
   */
  public double linearize(double[] weights, NormalEquations equations) {
    if (job.truncation() != Integer.MAX_VALUE) {
      untruncated = untruncated == null ? truncated(Integer.MAX_VALUE) : untruncated;
      return untruncated.linearize(weights, equations);
    }
    if (curvature == null) {
      require(
          job.precision() == Precision.FLOAT64,
          "the samples of a least-squares fit must be FLOAT64",
          job.precision());
      require(
          !job.goal().loss.isCustom(),
          "the loss of a least-squares fit must be squared error or cross-entropy",
          job.goal().loss);
      Weights current = load(weights);
      curvature =
          job.timed() ? new TimedCurvature(job, current) : new StaticCurvature(job, current);
    }
    equations.clear();
    double loss = gradient(weights, equations.rightSide(), 0.5);
    curvature.fill(equations);
    return loss;
  }

  /** What the summed loss is divided by: the weighted count of the targets that are present. */
  public double residualCount() {
    return job.goal().count;
  }

  /**
   * Starts a descent from a copy of these weights.
   *
   * @param batch the cases in each step: 1 is pattern by pattern, and all of them are never
   *     shuffled
   * @param dropout the chance that a hidden unit is left out of a case
   */
  public Descent descent(double[] weights, UpdateRule rule, int batch, double dropout, long seed) {
    require(batch > 0, "a batch must hold at least one case", batch);
    require(dropout >= 0 && dropout < 1, "the dropout must be at least 0 and below 1", dropout);
    return new Descent(job, weights, rule, Math.min(batch, job.samples().count()), dropout, seed);
  }

  private Weights load(double[] weights) {
    if (loaded == null) {
      loaded = new Weights(job.network(), job.precision());
    }
    return loaded.load(weights);
  }
}
