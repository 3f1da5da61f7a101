package dev.backprop.kernel;

import static dev.backprop.util.Checks.require;

/**
 * Internal: how one step turns a gradient {@code g} into a change of the weights {@code w}. With
 * momentum alone, {@code m = beta1 m + g; w -= rate m}. With a {@code beta2} above zero it is AdamW
 * (Loshchilov and Hutter, 2019). Both are as PyTorch computes them, but for the decay of descent,
 * which here stays out of the momentum.
 *
 * @param decay each step first multiplies the weights, but not the biases, by {@code 1 - rate
 *     decay}
 */
public record UpdateRule(double beta1, double beta2, double epsilon, double decay) {
  public UpdateRule {
    require(beta1 >= 0 && beta1 < 1, "the momentum must be at least 0 and below 1", beta1);
    require(beta2 >= 0 && beta2 < 1, "beta2 must be at least 0 and below 1", beta2);
    require(epsilon > 0 && epsilon < 1, "epsilon must be strictly between 0 and 1", epsilon);
    require(
        decay >= 0 && Double.isFinite(decay),
        "the weight decay must be finite and not negative",
        decay);
  }

  /** Gradient descent; plain when the momentum is 0. */
  public static UpdateRule descent(double momentum, double decay) {
    return new UpdateRule(momentum, 0, 1e-8, decay);
  }

  public static UpdateRule adam(double beta1, double beta2, double epsilon, double decay) {
    require(beta2 > 0, "beta2 must be strictly between 0 and 1", beta2);
    return new UpdateRule(beta1, beta2, epsilon, decay);
  }

  /** How many numbers the rule remembers for each weight. */
  public int moments() {
    return beta2 > 0 ? 2 : beta1 > 0 ? 1 : 0;
  }
}
