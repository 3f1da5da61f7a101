package dev.backprop.net;

import dev.backprop.kernel.Precision;

/**
 * Runs a network one case or one time step at a time, and keeps its state between steps. A step
 * allocates nothing. Use it from one thread at a time.
 *
 * <p>The state is, in order: for each group of inputs and then each layer, the past values that a
 * delayed link reads, newest first; and after a layer's past outputs, its cell state if it is an
 * LSTM. A leaky layer's newest output follows from its potentials {@code s}, which stand in its
 * place.
 */
public final class Runner {
  /** A runner whose weights and state are zero. */
  public Runner(Network network, Precision precision) {}

  public void setWeights(double[] weights) {
    throw new UnsupportedOperationException();
  }

  public void step(double[] inputs, double[] outputs) {
    throw new UnsupportedOperationException();
  }

  public void step(float[] inputs, float[] outputs) {
    throw new UnsupportedOperationException();
  }

  /** Takes in one row of history, as {@link Samples#sequences} does its lead. */
  public void prime(double[] inputs, double[] targets) {
    throw new UnsupportedOperationException();
  }

  /** Copies out what a layer gave in the last step. */
  public void readLayer(int layer, double[] outputs) {
    throw new UnsupportedOperationException();
  }

  /** Sets the state to zero. */
  public void reset() {
    throw new UnsupportedOperationException();
  }

  public int stateSize() {
    throw new UnsupportedOperationException();
  }

  public void readState(double[] state) {
    throw new UnsupportedOperationException();
  }

  public void writeState(double[] state) {
    throw new UnsupportedOperationException();
  }

  /** Writes d next[i] / d state[j] at [i][j], for a step with these inputs. It takes no step. */
  public void stateJacobian(double[] inputs, double[][] jacobian) {
    throw new UnsupportedOperationException();
  }

  /** Writes d output[i] / d input[j] at [i][j], for a step with these inputs. It takes no step. */
  public void inputJacobian(double[] inputs, double[][] jacobian) {
    throw new UnsupportedOperationException();
  }
}
