package dev.backprop.net;

/**
 * What a layer's units compute. Below, {@code x} is what the layer's links carry, {@code h} its
 * output of the step before and {@code f} its activation.
 *
 * <p>Weights come in blocks. A block is a matrix stored [from][to], with the bias as its first row.
 */
public enum Cell {
  /** {@code f(b + W x)}. One block, from x. */
  DENSE(1),

  /**
   * A leaky integrator, the Euler step of {@code tau ds/dt = -s + b + W x}: {@code s += a (b + W x
   * - s)}, with output {@code f(s)}. Each unit learns its {@code a = dt / tau = logistic(leak)}.
   * Two blocks: one from x, then the single row of leaks.
   */
  LEAKY(1),

  /**
   * A gated recurrent unit as PyTorch defines it. Two blocks, one from x and one from h, each to
   * the gates r, z, n.
   */
  GRU(3),

  /** Long short-term memory. One block, from x and then h, to the gates i, f, g, o. */
  LSTM(4);

  private final int gates;

  Cell(int gates) {
    this.gates = gates;
  }

  /** The columns of a block for each unit. */
  public int gates() {
    return gates;
  }
}
