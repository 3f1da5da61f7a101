package dev.backprop.kernel;

/** The plain kernels for one case, whose vectors are four numbers wide. */
final class FloatBand extends Band {
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  private final int columns;

  FloatBand(Integer vectors) {
    columns = 4 * vectors;
  }

  @Override
  void forward(PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows) {
    for (int column = 0; column < columns; column += 4) {
      int top = top(w, wAt, column);
      float sum0 = 0;
      float sum1 = 0;
      float sum2 = 0;
      float sum3 = 0;
      for (int row = 0; row < rows; row++) {
        float input = x.floats[xAt + row];
        sum0 += input * w.floats[top + row * PANEL];
        sum1 += input * w.floats[top + row * PANEL + 1];
        sum2 += input * w.floats[top + row * PANEL + 2];
        sum3 += input * w.floats[top + row * PANEL + 3];
      }
      z.floats[zAt + column] = sum0;
      z.floats[zAt + column + 1] = sum1;
      z.floats[zAt + column + 2] = sum2;
      z.floats[zAt + column + 3] = sum3;
    }
  }

  @Override
  void backward(
      PanelMatrix parts, int rows, PanelMatrix w, int wAt, PanelMatrix d, int dAt, boolean add) {
    for (int column = 0; column < columns; column++) {
      int top = top(w, wAt, column);
      int to = parts.origin + column % 4;
      float delta = d.floats[dAt + column];
      for (int row = 0; row < rows; row++) {
        float before = add || column >= 4 ? parts.floats[to + 4 * row] : 0;
        parts.floats[to + 4 * row] = before + w.floats[top + row * PANEL] * delta;
      }
    }
  }

  @Override
  void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale) {
    for (int column = 0; column < columns; column++) {
      int top = top(w, wAt, column);
      float delta = (float) scale * d.floats[dAt + column];
      for (int row = 0; row < x.rows; row++) {
        w.floats[top + row * PANEL] += x.floats[xAt + row] * delta;
      }
    }
  }

  private static int top(PanelMatrix w, int wAt, int column) {
    return wAt + column / PANEL * w.stride + column % PANEL;
  }
}
