package dev.backprop.train;

import dev.backprop.kernel.NormalEquations;

/** A mean of squared residuals {@code e}, or a loss with a Gauss-Newton form like one. */
public interface LeastSquares extends Differentiable {
  /**
   * Replaces the equations with {@code A = J'J / N} and {@code b = J'e / N}, where J holds the
   * derivatives of e and N is the {@link #residualCount}, and returns the loss. The gradient is
   * {@code 2 b}.
   */
  double linearize(double[] weights, NormalEquations equations);

  /** What the summed loss is divided by. */
  double residualCount();

  /**
   * Whether the summed loss is itself a negative log-likelihood, as a cross-entropy is. If not,
   * Bayesian regularisation takes the residuals to be normal, and estimates their variance.
   */
  default boolean isLikelihood() {
    return false;
  }

  /** How many threads may solve the equations. */
  default int threads() {
    return 1;
  }

  /** The mean square of {@code count} residuals of your own, differentiated numerically. */
  static LeastSquares of(int size, int count, Residual residual) {
    return new ResidualObjective(size, count, residual, null);
  }

  /** The mean square of {@code count} residuals of your own, with their derivatives. */
  static LeastSquares of(int size, int count, Residual residual, Slopes slopes) {
    return new ResidualObjective(size, count, residual, slopes);
  }

  /** One residual, such as a curve's value at a point less the value measured there. */
  @FunctionalInterface
  interface Residual {
    double at(double[] weights, int index);
  }

  /** One row of the Jacobian. */
  @FunctionalInterface
  interface Slopes {
    /** Writes the derivative of a residual with respect to each weight. */
    void at(double[] weights, int index, double[] slopes);
  }
}
