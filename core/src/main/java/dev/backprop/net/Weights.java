package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Transfers;
import dev.backprop.util.Checks;
import java.util.List;

/** A number for each weight of a network, in the kernels' layout: a matrix for each block. */
final class Weights implements Multiplier {
  private final List<Block> blocks;
  private final int count;
  private final PanelMatrix[] matrices;
  private final Transfers transfers;
  private long version;

  Weights(Network network, Precision precision) {
    blocks = network.blocks();
    count = network.weightCount();
    double bytes = paddedCount(network, precision) * precision.bytes();
    if (bytes > 1e6) {
      Checks.requireMemory(
          bytes, "a " + network + " network of " + count + " weights", "use smaller layers");
    }
    matrices = new PanelMatrix[blocks.size()];
    for (int i = 0; i < matrices.length; i++) {
      matrices[i] = PanelMatrix.zeros(precision, blocks.get(i).rows(), blocks.get(i).width());
    }
    transfers = Transfers.of(precision);
  }

  /** The weights with the padding that fills each matrix's last panel. */
  static double paddedCount(Network network, Precision precision) {
    int lanes = precision.panelLanes();
    double count = 0;
    for (Block block : network.blocks()) {
      count += (double) block.rows() * PanelMatrix.ceilDiv(block.width(), lanes) * lanes;
    }
    return count;
  }

  static void checkLength(double[] flat, int count) {
    if (flat.length != count) {
      require(false, "the number of weights must be " + count, flat.length);
    }
  }

  PanelMatrix matrix(int block) {
    return matrices[block];
  }

  Weights load(double[] flat) {
    checkLength(flat, count);
    load(flat, 0);
    return this;
  }

  void load(double[] flat, int start) {
    for (int i = 0; i < matrices.length; i++) {
      Block block = blocks.get(i);
      transfers.unflatten(matrices[i], flat, start + block.offset(), block.width());
    }
    changed();
  }

  void store(double[] flat, int start, double scale) {
    for (int i = 0; i < matrices.length; i++) {
      Block block = blocks.get(i);
      transfers.flatten(matrices[i], flat, start + block.offset(), block.width(), scale);
    }
  }

  void clear() {
    for (PanelMatrix matrix : matrices) {
      matrix.clearAll();
    }
  }

  /** Records that the matrices were written to. */
  void changed() {
    version++;
  }

  @Override
  public long version() {
    return version;
  }

  @Override
  public void multiply(Junction junction, int fromPanel, int toPanel) {
    junction.multiply(matrices[junction.index], fromPanel, toPanel);
  }
}
