package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.fma;

/** The plain kernels for one case. They add in the order of the vector ones. */
final class FloatBand extends Band {
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final int LANES = Backend.vectorLanes(Precision.FLOAT32);

  private final int columns;

  FloatBand(Integer vectors) {
    columns = LANES * vectors;
  }

  @Override
  void forward(PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    boolean pairs = columns <= MOST_PAIRED * LANES;
    int unpaired = pairs ? rows & 1 : 0;
    for (int column = 0; column < columns; column++) {
      int top = top(w, wAt, column);
      float lower = 0;
      float upper = weights[top] * (unpaired * inputs[xAt]);
      for (int row = unpaired; row < rows; row++) {
        lower = fma(inputs[xAt + row], weights[top + row * PANEL], lower);
        if (pairs) {
          row++;
          upper = fma(inputs[xAt + row], weights[top + row * PANEL], upper);
        }
      }
      z.floats[zAt + column] = pairs ? lower + upper : lower;
    }
  }

  @Override
  void backward(
      PanelMatrix parts,
      int partsAt,
      int rows,
      PanelMatrix w,
      int wAt,
      PanelMatrix d,
      int dAt,
      boolean add) {
    for (int row = 0; row < rows; row++) {
      int at = wAt + row * PANEL;
      for (int lane = 0; lane < LANES; lane++) {
        float sum = w.floats[at + lane] * d.floats[dAt + lane];
        for (int column = lane + LANES; column < columns; column += LANES) {
          sum = fma(w.floats[top(w, at, column)], d.floats[dAt + column], sum);
        }
        int to = partsAt + row * LANES + lane;
        parts.floats[to] = add ? parts.floats[to] + sum : sum;
      }
    }
  }

  @Override
  void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale) {
    for (int column = 0; column < columns; column++) {
      int top = top(w, wAt, column);
      float delta = d.floats[dAt + column] * (float) scale;
      for (int row = 0; row < x.rows; row++) {
        int at = top + row * PANEL;
        w.floats[at] = fma(x.floats[xAt + row], delta, w.floats[at]);
      }
    }
  }

  private static int top(PanelMatrix w, int wAt, int column) {
    return wAt + column / PANEL * w.stride + column % PANEL;
  }
}
