package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.fma;

/** The plain tile, of any shape. It works on two rows by four columns at a time. */
final class FloatTile extends Tile {
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final int LANES = Backend.vectorLanes(Precision.FLOAT32);

  private final TileShape shape;
  private final int rowStep;
  private final boolean plain;
  private final int step;

  FloatTile(TileShape shape) {
    this.shape = shape;
    rowStep = shape.form().rowStep(Precision.FLOAT32);
    plain = shape.form() == TileShape.Form.PLAIN;
    step = shape.form() == TileShape.Form.TRANSPOSED ? PANEL : 1;
  }

  @Override
  void run(
      PanelMatrix c,
      int cAt,
      PanelMatrix a,
      int aAt,
      PanelMatrix b,
      int bAt,
      int depth,
      int count,
      PanelMatrix initial,
      int mask) {
    int rows = count * shape.rows();
    for (int row = 0; row < rows; row += 2) {
      int below = Math.min(1, rows - row - 1); // A last, odd row is its own partner.
      for (int column = 0; column < LANES * shape.vectors(); column += 4) {
        int to = cAt + row * PANEL + column / PANEL * c.stride + column % PANEL;
        int j = bAt + column / PANEL * b.stride + column % PANEL;
        sum(c.floats, to, a, aAt + row * rowStep, b.floats, j, depth, below, initial.floats, mask);
      }
    }
  }

  private void sum(
      float[] out,
      int to,
      PanelMatrix a,
      int aAt,
      float[] right,
      int bAt,
      int depth,
      int below,
      float[] start,
      int mask) {
    float[] left = a.floats;
    int at = to & mask;
    float upper0 = start[at];
    float upper1 = start[at + 1];
    float upper2 = start[at + 2];
    float upper3 = start[at + 3];
    at += below * PANEL;
    float lower0 = start[at];
    float lower1 = start[at + 1];
    float lower2 = start[at + 2];
    float lower3 = start[at + 3];
    int gap = below * rowStep;
    // In a plain product the depth runs across the panels of A, and each is a loop of its own.
    int stretch = plain ? PANEL : depth;
    for (int done = 0, from = aAt; done < depth; done += stretch, from += a.stride) {
      int end = bAt + Math.min(depth, done + stretch) * PANEL;
      for (int i = from, j = bAt + done * PANEL; j < end; i += step, j += PANEL) {
        float upper = left[i];
        float lower = left[i + gap];
        upper0 = fma(upper, right[j], upper0);
        lower0 = fma(lower, right[j], lower0);
        upper1 = fma(upper, right[j + 1], upper1);
        lower1 = fma(lower, right[j + 1], lower1);
        upper2 = fma(upper, right[j + 2], upper2);
        lower2 = fma(lower, right[j + 2], lower2);
        upper3 = fma(upper, right[j + 3], upper3);
        lower3 = fma(lower, right[j + 3], lower3);
      }
    }
    out[to] = upper0;
    out[to + 1] = upper1;
    out[to + 2] = upper2;
    out[to + 3] = upper3;
    at = to + below * PANEL;
    out[at] = lower0;
    out[at + 1] = lower1;
    out[at + 2] = lower2;
    out[at + 3] = lower3;
  }
}
