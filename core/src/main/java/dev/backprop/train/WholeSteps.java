package dev.backprop.train;

import dev.backprop.kernel.UpdateRule;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Applies an {@link UpdateRule} to a function that has no cases to batch: one step an epoch. */
final class WholeSteps implements Stepwise.Steps {
  private final Differentiable function;
  private final UpdateRule rule;
  private final double[] weights;
  private final double[] gradient;

  /** The weights' first moments, and then their second ones. */
  private final double[] moments;

  WholeSteps(Differentiable function, double[] start, UpdateRule rule) {
    this.function = function;
    this.rule = rule;
    weights = start.clone();
    gradient = new double[start.length];
    moments = new double[2 * start.length];
  }

  @Override
  public double epoch(long epoch, DoubleUnaryOperator rateAt) {
    double loss = function.gradient(weights, gradient);
    double rate = rateAt.applyAsDouble((double) epoch);
    double firstBias = 1 - Math.pow(rule.beta1(), epoch + 1.0);
    double secondBias = 1 - Math.pow(rule.beta2(), epoch + 1.0);
    for (int i = 0, j = weights.length; i < weights.length; i++, j++) {
      moments[i] = rule.beta1() * moments[i] + gradient[i];
      double step = moments[i];
      if (rule.beta2() > 0) {
        moments[j] = rule.beta2() * moments[j] + (1 - rule.beta2()) * gradient[i] * gradient[i];
        step *=
            (1 - rule.beta1()) / firstBias / (Math.sqrt(moments[j] / secondBias) + rule.epsilon());
      }
      weights[i] -= rate * (step + rule.decay() * weights[i]);
    }
    return loss;
  }

  @Override
  public void readWeights(double[] copy) {
    Vectors.copy(weights, copy);
  }

  @Override
  public double[] state() {
    double[] state = Arrays.copyOf(weights, weights.length + moments.length);
    System.arraycopy(moments, 0, state, weights.length, moments.length);
    return state;
  }

  @Override
  public void restore(double[] state) {
    System.arraycopy(state, 0, weights, 0, weights.length);
    System.arraycopy(state, weights.length, moments, 0, moments.length);
  }
}
