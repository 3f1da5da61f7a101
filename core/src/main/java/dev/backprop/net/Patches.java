package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Patch;
import dev.backprop.kernel.Precision;
import java.util.ArrayList;
import java.util.List;

/** Cuts a network's weights into patches that fit in a cache, and deals them evenly to threads. */
final class Patches {
  /** A patch of one block's matrix. */
  record Part(int block, Patch patch, boolean bias) {}

  private static final int MOST_ROWS = 128;
  private static final int MOST_COLUMNS = 128;

  private Patches() {}

  /** The parts of each slot. A slot always has the same ones, so they stay in its cache. */
  static Part[][] deal(Network network, Precision precision, int slots) {
    return deal(network, precision, new int[slots + 1]);
  }

  /** The same, where a slot has the first block's columns from its cut to the next, if any. */
  static Part[][] deal(Network network, Precision precision, int[] cuts) {
    int slots = cuts.length - 1;
    int lanes = precision.panelLanes();
    Block first = network.blocks().get(0);
    double quota = Weights.paddedCount(network, precision) / slots;
    List<List<Part>> dealt = new ArrayList<>();
    for (int slot = 0; slot < slots; slot++) {
      dealt.add(firstColumns(first, cuts[slot], cuts[slot + 1]));
    }
    int slot = 0;
    double done = 0;
    for (int index = cuts[slots] > 0 ? 1 : 0; index < network.blocks().size(); index++) {
      Block block = network.blocks().get(index);
      for (int column = 0; column < block.width(); column += MOST_COLUMNS) {
        int toColumn = Math.min(block.width(), column + MOST_COLUMNS);
        int width = PanelMatrix.ceilDiv(toColumn - column, lanes) * lanes;
        for (int row = 0; row < block.rows(); ) {
          double owned = (double) first.rows() * PanelMatrix.roundUp(cuts[slot + 1], lanes);
          long fits = Math.round(((slot + 1) * quota - owned - done) / width / 4) * 4;
          if (fits <= 0 && slot < slots - 1) {
            slot++;
            continue;
          }
          int rows = (int) (slot < slots - 1 ? Math.min(MOST_ROWS, fits) : MOST_ROWS);
          int toRow = endOfRows(block, row, rows);
          dealt
              .get(slot)
              .add(new Part(index, new Patch(row, toRow, column, toColumn), block.bias()));
          done += (double) (toRow - row) * width;
          row = toRow;
        }
      }
    }
    Part[][] parts = new Part[slots][];
    for (int i = 0; i < slots; i++) {
      parts[i] = dealt.get(i).toArray(new Part[0]);
    }
    return parts;
  }

  private static List<Part> firstColumns(Block block, int from, int to) {
    List<Part> parts = new ArrayList<>();
    for (int column = from; column < to; column += MOST_COLUMNS) {
      for (int row = 0, toRow; row < block.rows(); row = toRow) {
        toRow = endOfRows(block, row, MOST_ROWS);
        Patch patch = new Patch(row, toRow, column, Math.min(to, column + MOST_COLUMNS));
        parts.add(new Part(0, patch, block.bias()));
      }
    }
    return parts;
  }

  /** A patch takes in the few rows that would be left after it. */
  private static int endOfRows(Block block, int row, int rows) {
    return row + rows + 4 > block.rows() ? block.rows() : row + rows;
  }
}
