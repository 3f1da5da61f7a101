package dev.backprop.net;

/** What a forward pass needs of the weights. */
interface Multiplier {
  /** Writes a junction's sums from its inputs, in some panels. */
  void multiply(Junction junction, int fromPanel, int toPanel);

  /** A number that changes whenever the weights do. */
  long version();
}
