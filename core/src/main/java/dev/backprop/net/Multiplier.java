package dev.backprop.net;

import dev.backprop.kernel.Matrix;

/** What a forward pass needs of the weights. */
interface Multiplier {
  /** Writes a block's sums for the given inputs, in some panels. */
  void multiply(int block, Matrix sums, Matrix inputs, int fromPanel, int toPanel);

  /** A number that changes whenever the weights do. */
  long version();
}
