package dev.backprop.train;

import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * A function of a flat vector of weights, to be minimised. Its subtypes offer more, each to more
 * trainers: {@link Stepwise}, {@link Differentiable} and {@link LeastSquares}.
 *
 * <p>An objective must neither change nor keep the arrays of weights that it is given. One run
 * calls it from one thread.
 */
public interface Objective {
  /** The number of weights. */
  int size();

  /** The loss at these weights. NaN counts as worse than any number. */
  double value(double[] weights);

  /** Writes the loss of each member of a population. Override it to evaluate them together. */
  default void values(double[][] population, double[] values) {
    for (int member = 0; member < population.length; member++) {
      values[member] = value(population[member]);
    }
  }

  /** A function of your own. */
  static Objective of(int size, ToDoubleFunction<double[]> function) {
    return parallel(size, 1, () -> function);
  }

  /**
   * A function of your own whose populations are evaluated on several threads.
   *
   * @param functions makes a copy of the function for each thread, with its own scratch space
   */
  static Objective parallel(int size, int threads, Supplier<ToDoubleFunction<double[]>> functions) {
    return new ParallelObjective(size, threads, functions);
  }
}
