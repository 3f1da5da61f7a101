package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Patch;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Products;
import dev.backprop.kernel.Transfers;
import org.jspecify.annotations.Nullable;

/**
 * The gradient of a first layer that is too narrow to fill the vectors, when the same cases come
 * every epoch. It is found transposed, with the vectors across the inputs, from a transposed copy
 * of them that is made once.
 */
final class NarrowGradient {
  private final Block block;
  private final Precision precision;
  private final Patch whole;
  private final @Nullable PanelMatrix[] inputsByCase;
  private final PanelMatrix[] sums;

  NarrowGradient(Block block, Precision precision, int chunks, int slots) {
    this.block = block;
    this.precision = precision;
    whole = new Patch(0, block.width(), 0, block.rows());
    inputsByCase = new PanelMatrix[chunks];
    sums = new PanelMatrix[slots];
    for (int slot = 0; slot < slots; slot++) {
      sums[slot] = PanelMatrix.zeros(precision, block.width(), block.rows());
    }
  }

  /** Whether this way is clearly the faster one. */
  static boolean pays(Block block, Precision precision) {
    Products products = Products.of(precision);
    return products.cost(block.width(), block.rows())
        < 0.85 * products.cost(block.rows(), block.width());
  }

  /** Adds a chunk's part to the slot's sum, or starts the sum with it. */
  void add(int slot, int chunk, Junction first, int cases, boolean add) {
    PanelMatrix inputs = inputsByCase[chunk];
    if (inputs == null) {
      inputs =
          PanelMatrix.zeros(
              precision, PanelMatrix.roundUp(cases, precision.panelLanes()), block.rows());
      Transfers.of(precision).transpose(inputs, first.inputs(), cases);
      inputsByCase[chunk] = inputs;
    }
    Products.of(precision).multiply(sums[slot], whole, first.deltas, inputs, cases, add);
  }

  /** Writes out the slot's sum. */
  void finish(int slot, PanelMatrix gradient) {
    Transfers.of(precision).transpose(gradient, sums[slot], block.rows());
  }
}
