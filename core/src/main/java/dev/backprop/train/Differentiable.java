package dev.backprop.train;

import java.util.function.ToDoubleBiFunction;

/** An objective with a gradient. */
public interface Differentiable extends Stepwise {
  /** Writes the gradient, and returns the loss. */
  double gradient(double[] weights, double[] gradient);

  /** Treats the whole function as one batch. */
  @Override
  default Steps steps(double[] weights, Plan plan) {
    return new WholeSteps(this, weights, plan.rule());
  }

  /**
   * A function of your own.
   *
   * @param function given (weights, gradient), writes the gradient and returns the value
   */
  static Differentiable of(int size, ToDoubleBiFunction<double[], double[]> function) {
    double[] unused = new double[size];
    return new Differentiable() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public double value(double[] weights) {
        return gradient(weights, unused);
      }

      @Override
      public double gradient(double[] weights, double[] gradient) {
        return function.applyAsDouble(weights, gradient);
      }
    };
  }
}
