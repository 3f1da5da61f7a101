package dev.backprop.kernel;

/** The transfers within one precision. Those that transpose move four rows at a time. */
final class FloatTransfers extends Transfers {
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  @Override
  public void unflatten(Matrix to, double[] flat, int offset, int width) {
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
  public void flatten(Matrix from, double[] flat, int offset, int width, double scale) {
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
  public void transpose(Matrix to, int toRow, Matrix from, int panel, int count, double scale) {
    float[] source = from.floats;
    float[] target = to.floats;
    float factor = (float) scale;
    int row = 0;
    for (; row + 4 <= count; row += 4) {
      int i = from.at(row, panel);
      int o = to.index(toRow, row);
      for (int lane = 0; lane < PANEL; lane++) {
        target[o + lane * PANEL] = factor * source[i + lane];
        target[o + lane * PANEL + 1] = factor * source[i + lane + PANEL];
        target[o + lane * PANEL + 2] = factor * source[i + lane + 2 * PANEL];
        target[o + lane * PANEL + 3] = factor * source[i + lane + 3 * PANEL];
      }
    }
    for (; row < count; row++) {
      int i = from.at(row, panel);
      int o = to.index(toRow, row);
      for (int lane = 0; lane < PANEL; lane++) {
        target[o + lane * PANEL] = factor * source[i + lane];
      }
    }
  }

  @Override
  public void outer(Matrix to, int toRow, int toPanel, Matrix x, Matrix d, int panel, int lane) {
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
  void gatherFour(Matrix to, int at, Rows from, int[] rows, int first) {
    float[] source = from.floats;
    float[] target = to.floats;
    int width = to.rows;
    int a = rows[first] * width;
    int b = rows[first + 1] * width;
    int c = rows[first + 2] * width;
    int d = rows[first + 3] * width;
    for (int i = 0; i < width; i++) {
      target[at + i * PANEL] = source[a + i];
      target[at + i * PANEL + 1] = source[b + i];
      target[at + i * PANEL + 2] = source[c + i];
      target[at + i * PANEL + 3] = source[d + i];
    }
  }

  @Override
  void scatterFour(Matrix from, int at, Rows to, int[] rows, int first) {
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
