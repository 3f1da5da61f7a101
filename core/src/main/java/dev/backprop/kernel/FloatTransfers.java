package dev.backprop.kernel;

/** The transfers within one precision. Those that transpose move four rows at a time. */
final class FloatTransfers extends Transfers {
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  @Override
  public void unflatten(PanelMatrix to, double[] flat, int offset, int width) {
    float[] values = to.floats;
    for (int row = 0; row < to.rows; row++) {
      for (int column = 0; column < width; column += PANEL) {
        int at = to.index(row, column);
        int from = offset + row * width + column;
        int count = Math.min(PANEL, width - column);
        for (int lane = 0; lane < count; lane++) {
          values[at + lane] = (float) flat[from + lane];
        }
      }
    }
  }

  @Override
  public void flatten(PanelMatrix from, double[] flat, int offset, int width, double scale) {
    float[] values = from.floats;
    for (int row = 0; row < from.rows; row++) {
      for (int column = 0; column < width; column += PANEL) {
        int at = from.index(row, column);
        int to = offset + row * width + column;
        int count = Math.min(PANEL, width - column);
        for (int lane = 0; lane < count; lane++) {
          flat[to + lane] = scale * values[at + lane];
        }
      }
    }
  }

  @Override
  public void transposePanel(PanelMatrix to, int toRow, PanelMatrix from, int panel, int columns) {
    float[] source = from.floats;
    float[] target = to.floats;
    int row = 0;
    for (; columns == PANEL && row + 4 <= from.rows; row += 4) {
      transposeFour(source, from.at(row, panel), target, to.index(toRow, row));
    }
    for (; row < from.rows; row++) {
      int i = from.at(row, panel);
      int o = to.index(toRow, row);
      // A loop of a constant length is unrolled, with its bounds checked once.
      for (int lane = 0; lane < PANEL; lane++) {
        if (lane < columns) {
          target[o + lane * PANEL] = source[i + lane];
        }
      }
    }
  }

  private static void transposeFour(float[] source, int i, float[] target, int o) {
    for (int lane = 0; lane < PANEL; lane++) {
      target[o + lane * PANEL] = source[i + lane];
      target[o + lane * PANEL + 1] = source[i + lane + PANEL];
      target[o + lane * PANEL + 2] = source[i + lane + 2 * PANEL];
      target[o + lane * PANEL + 3] = source[i + lane + 3 * PANEL];
    }
  }

  @Override
  public void outer(
      PanelMatrix to, int toRow, int toPanel, PanelMatrix x, PanelMatrix d, int panel, int lane) {
    float[] target = to.floats;
    float[] inputs = x.floats;
    int from = x.at(panel) + lane;
    for (int column = 0; column < d.rows; column++) {
      float delta = d.floats[d.at(column, panel) + lane];
      int at = to.at(toRow + column, toPanel);
      for (int row = 0; row < x.rows; row++) {
        target[at + row * d.rows] = delta * inputs[from + row * x.lanes];
      }
    }
  }

  @Override
  void copy(Storage from, int i, Storage to, int o, int count) {
    System.arraycopy(from.floats, i, to.floats, o, count);
  }

  @Override
  public void spread(PanelMatrix to, int toRow, int firstColumn, PanelMatrix from, int panel) {
    float[] source = from.floats;
    float[] target = to.floats;
    for (int row = 0; row < from.rows; row++) {
      int i = from.at(row, panel);
      int o = to.at(toRow, firstColumn + row);
      for (int lane = 0; lane < PANEL; lane++) {
        target[o + lane] = source[i + lane];
      }
    }
  }

  @Override
  void gatherFour(PanelMatrix to, int at, Storage from, int a, int b, int c, int d, int count) {
    float[] source = from.floats;
    float[] target = to.floats;
    for (int i = 0; i < count; i++) {
      target[at + i * PANEL] = source[a + i];
      target[at + i * PANEL + 1] = source[b + i];
      target[at + i * PANEL + 2] = source[c + i];
      target[at + i * PANEL + 3] = source[d + i];
    }
  }

  @Override
  void scatterFour(PanelMatrix from, int at, Rows to, int[] rows, int first) {
    float[] source = from.floats;
    float[] target = to.floats;
    int width = from.rows;
    int a = rows[first] * width;
    int b = rows[first + 1] * width;
    int c = rows[first + 2] * width;
    int d = rows[first + 3] * width;
    for (int i = 0; i < width; i++) {
      target[a + i] = source[at + i * PANEL];
      target[b + i] = source[at + i * PANEL + 1];
      target[c + i] = source[at + i * PANEL + 2];
      target[d + i] = source[at + i * PANEL + 3];
    }
  }
}
