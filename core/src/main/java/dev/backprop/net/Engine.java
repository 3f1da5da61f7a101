package dev.backprop.net;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.UpdateRule;

/**
 * A network's loss on some samples, with its derivatives. It computes in the precision of the
 * samples, allocates nothing after its first call, and gives the same bits at any thread count. Use
 * it from one thread at a time.
 */
public final class Engine {
  public Engine(Network network, Samples samples, Loss loss, int threads) {}

  /** An engine whose gradients flow back only within windows of this many time steps. */
  public Engine truncated(int steps) {
    throw new UnsupportedOperationException();
  }

  /** The loss at these weights. */
  public double loss(double[] weights) {
    throw new UnsupportedOperationException();
  }

  /** Writes the gradient, and returns the loss. */
  public double gradient(double[] weights, double[] gradient) {
    throw new UnsupportedOperationException();
  }

  /**
   * Fills the equations with {@code A = J'J / N} and {@code b = J'(y - t) / N}, where N is the
   * {@link #residualCount}, and returns the loss. The gradient is {@code 2 b}, and {@code 2 A} is
   * the Gauss-Newton Hessian, for cross-entropy too. The samples must be float64.
   */
  public double linearize(double[] weights, NormalEquations equations) {
    throw new UnsupportedOperationException();
  }

  /** What the summed loss is divided by: the weighted count of the targets that are present. */
  public double residualCount() {
    throw new UnsupportedOperationException();
  }

  /**
   * Starts a descent from a copy of these weights.
   *
   * @param batch the cases in each step: 1 is pattern by pattern, and all of them are never
   *     shuffled
   * @param dropout the chance that a hidden unit is left out of a case
   */
  public Descent descent(double[] weights, UpdateRule rule, int batch, double dropout, long seed) {
    throw new UnsupportedOperationException();
  }
}
