package dev.backprop.net;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;

/** A network with fixed weights, ready to run on many rows. Threads may share it. */
public final class Evaluator {
  public Evaluator(Network network, double[] weights, Precision precision) {}

  /** Writes a row of outputs for each row of inputs. With delays, the rows are one sequence. */
  public void predict(Rows inputs, Rows outputs, int threads) {
    throw new UnsupportedOperationException();
  }

  /** Runs each case, and writes its outputs at the rows that it has in the samples. */
  public void simulate(Samples samples, Rows outputs, int threads) {
    throw new UnsupportedOperationException();
  }

  /** A runner with these weights, for one thread. */
  public Runner runner() {
    throw new UnsupportedOperationException();
  }
}
