package dev.backprop.spark;

import dev.backprop.data.Table;
import dev.backprop.data.Weights;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Member;
import dev.backprop.net.Samples;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Encoded rows in flat arrays of the network's precision: what the executors cache. */
final class Block implements Serializable {
  private static final long serialVersionUID = 1;

  /**
   * About the numbers in a block. It is small because Spark measures its cache only at every 16th
   * element, and holds 100 at once while it writes or reads a partition on disk.
   */
  private static final int NUMBERS = 1 << 15;

  final int rows;

  /** Each a float[] or a double[]. */
  private final Serializable inputs;

  private final Serializable targets;

  /** Empty if every row weighs 1. */
  private final double[] weights;

  private final int inputWidth;
  private final int targetWidth;

  private Block(int rows, int inputWidth, int targetWidth, boolean single, boolean weighted) {
    this.rows = rows;
    this.inputWidth = inputWidth;
    this.targetWidth = targetWidth;
    inputs = single ? new float[rows * inputWidth] : new double[rows * inputWidth];
    targets = single ? new float[rows * targetWidth] : new double[rows * targetWidth];
    weights = new double[weighted ? rows : 0];
  }

  /**
   * Encodes the rows of a table that have a target and some weight.
   *
   * @param meanWeight what the last column is divided by to give the weights; NaN for no weights
   */
  static List<Block> pack(Table table, Member member, double meanWeight) {
    Rows inputs = member.encoding().encode(table, member.precision());
    Rows targets = member.decoding().encode(table, member.precision());
    boolean weighted = !Double.isNaN(meanWeight);
    double[] weights =
        weighted ? Weights.of(table.columns().get(table.columns().size() - 1)) : new double[0];
    int[] kept =
        IntStream.range(0, table.rowCount())
            .filter(
                row -> targets.countNaN(row) < targets.width() && (!weighted || weights[row] > 0))
            .toArray();
    int size = Math.max(1, NUMBERS / (inputs.width() + targets.width()));
    boolean single = member.precision() == Precision.FLOAT32;
    List<Block> blocks = new ArrayList<>();
    for (int from = 0; from < kept.length; from += size) {
      int[] rows = Arrays.copyOfRange(kept, from, Math.min(kept.length, from + size));
      Block block = new Block(rows.length, inputs.width(), targets.width(), single, weighted);
      pick(inputs, rows, view(block.inputs, inputs.width()));
      pick(targets, rows, view(block.targets, targets.width()));
      Arrays.setAll(block.weights, i -> weights[rows[i]] / meanWeight);
      blocks.add(block);
    }
    return blocks;
  }

  private static void pick(Rows from, int[] rows, Rows to) {
    for (int i = 0; i < rows.length; i++) {
      for (int column = 0; column < from.width(); column++) {
        to.set(i, column, from.get(rows[i], column));
      }
    }
  }

  private static Rows view(Serializable values, int width) {
    return values instanceof float[] floats
        ? Rows.wrap(floats, width)
        : Rows.wrap((double[]) values, width);
  }

  /** Room for so many rows like these. */
  Block blank(int count) {
    return new Block(count, inputWidth, targetWidth, inputs instanceof float[], weights.length > 0);
  }

  void copy(int from, Block into, int at, int count) {
    System.arraycopy(inputs, from * inputWidth, into.inputs, at * inputWidth, count * inputWidth);
    System.arraycopy(
        targets, from * targetWidth, into.targets, at * targetWidth, count * targetWidth);
    if (weights.length > 0) {
      System.arraycopy(weights, from, into.weights, at, count);
    }
  }

  /** A view of the rows. */
  Samples samples() {
    Samples samples = Samples.of(view(inputs, inputWidth), view(targets, targetWidth));
    return weights.length > 0 ? samples.weighted(weights) : samples;
  }
}
