package dev.backprop.net;

import java.util.function.DoubleUnaryOperator;

/** Steps down the gradient, a batch at a time. The weights stay in the kernels' own layout. */
public final class Descent {
  Descent() {}

  /** Leaves the last cases out of the shuffle: each epoch ends with them, in order. */
  public Descent keepingLast(int cases) {
    throw new UnsupportedOperationException();
  }

  /** Visits the cases in their own order, with no shuffle. */
  public Descent inOrder() {
    throw new UnsupportedOperationException();
  }

  /** Multiplies the rate of each weight by a factor of its own; 0 freezes it. */
  public Descent scalingRates(double[] factors) {
    throw new UnsupportedOperationException();
  }

  /**
   * Visits every case once. The order and the dropout depend only on the seed and the epoch.
   *
   * @param epoch how many epochs came before
   * @param rateAt the learning rate at a time, counted in epochs from 0, with a fraction
   * @return the mean of the losses that the batches had before their steps
   */
  public double epoch(long epoch, DoubleUnaryOperator rateAt) {
    throw new UnsupportedOperationException();
  }

  /** Copies the present weights out. */
  public void readWeights(double[] weights) {
    throw new UnsupportedOperationException();
  }

  /** All that a later descent needs to go on with the same bits: the weights and the moments. */
  public double[] state() {
    throw new UnsupportedOperationException();
  }

  public void restore(double[] state) {
    throw new UnsupportedOperationException();
  }
}
