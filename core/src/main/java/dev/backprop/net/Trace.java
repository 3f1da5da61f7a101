package dev.backprop.net;

import dev.backprop.kernel.Precision;
import java.util.List;

/** The engine's own values for one case of a static network, forward and backward. */
public final class Trace {
  private Trace() {}

  public static Trace of(
      Network network,
      double[] weights,
      Precision precision,
      Loss loss,
      double[] inputs,
      double[] targets) {
    throw new UnsupportedOperationException();
  }

  public double loss() {
    throw new UnsupportedOperationException();
  }

  /** For each layer, the sums before its activation. */
  public List<double[]> sums() {
    throw new UnsupportedOperationException();
  }

  /** For each layer, its outputs. */
  public List<double[]> outputs() {
    throw new UnsupportedOperationException();
  }

  /** For each layer, the derivative of the loss with respect to its sums. */
  public List<double[]> deltas() {
    throw new UnsupportedOperationException();
  }

  /** The derivative of the loss with respect to each weight. */
  public double[] gradient() {
    throw new UnsupportedOperationException();
  }
}
