package dev.backprop.train;

import dev.backprop.kernel.UpdateRule;
import java.util.function.DoubleUnaryOperator;

/** An objective that takes gradient steps itself, a batch of cases at a time. */
public interface Stepwise extends Objective {
  /** Starts a descent from a copy of these weights. */
  Steps steps(double[] weights, Plan plan);

  /**
   * How to step.
   *
   * @param batch the cases in each step, which may be more than there are
   * @param dropout the chance that a hidden unit is left out of a case
   * @param shuffle whether each epoch visits the cases in a fresh random order
   * @param keepLast how many of the last cases stay out of the shuffle, and end each epoch
   */
  record Plan(
      UpdateRule rule, int batch, double dropout, boolean shuffle, int keepLast, long seed) {}

  /** A descent under way. It keeps the weights in whatever form is fastest. */
  interface Steps {
    /**
     * Visits every case once.
     *
     * @param epoch how many epochs came before
     * @param rateAt the learning rate at a time, counted in epochs from 0, with a fraction
     * @return the mean of the losses that the batches had before their steps
     */
    double epoch(long epoch, DoubleUnaryOperator rateAt);

    /** Copies the present weights out. */
    void readWeights(double[] weights);

    /** All that a later descent needs to go on with the same bits. */
    double[] state();

    void restore(double[] state);
  }
}
