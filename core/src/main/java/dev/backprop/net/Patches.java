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
    int lanes = precision.panelLanes();
    double quota = Weights.paddedCount(network, precision) / slots;
    List<List<Part>> dealt = new ArrayList<>();
    for (int slot = 0; slot < slots; slot++) {
      dealt.add(new ArrayList<>());
    }
    int slot = 0;
    double done = 0;
    for (int index = 0; index < network.blocks().size(); index++) {
      Block block = network.blocks().get(index);
      for (int column = 0; column < block.width(); column += MOST_COLUMNS) {
        int toColumn = Math.min(block.width(), column + MOST_COLUMNS);
        int width = PanelMatrix.ceilDiv(toColumn - column, lanes) * lanes;
        for (int row = 0; row < block.rows(); ) {
          long fits = Math.round(((slot + 1) * quota - done) / width / 4) * 4;
          if (fits <= 0 && slot < slots - 1) {
            slot++;
            continue;
          }
          int rows = (int) (slot < slots - 1 ? Math.min(MOST_ROWS, fits) : MOST_ROWS);
          int toRow = row + rows + 4 > block.rows() ? block.rows() : row + rows;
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
}
