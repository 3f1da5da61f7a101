package dev.backprop.kernel;

/** The plain tile, of any shape. */
final class FloatTile extends Tile {
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  private final TileShape shape;

  FloatTile(TileShape shape) {
    this.shape = shape;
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
    int rowStep = shape.form().rowStep(Precision.FLOAT32);
    int step = shape.form() == TileShape.Form.TRANSPOSED ? PANEL : 1;
    int jump = shape.form() == TileShape.Form.PLAIN ? a.stride : PANEL * step;
    float[] left = a.floats;
    float[] right = b.floats;
    float[] out = c.floats;
    for (int row = 0; row < count * shape.rows(); row++) {
      for (int column = 0; column < 4 * shape.vectors(); column += 4) {
        int to = cAt + row * PANEL + column;
        int i = aAt + row * rowStep;
        int j = bAt + column;
        float sum0 = initial.floats[(to & mask)];
        float sum1 = initial.floats[(to & mask) + 1];
        float sum2 = initial.floats[(to & mask) + 2];
        float sum3 = initial.floats[(to & mask) + 3];
        for (int remaining = depth; remaining > 0; remaining -= PANEL) {
          int length = Math.min(PANEL, remaining);
          for (int k = 0; k < length; k++) {
            float factor = left[i + k * step];
            sum0 += factor * right[j + k * PANEL];
            sum1 += factor * right[j + k * PANEL + 1];
            sum2 += factor * right[j + k * PANEL + 2];
            sum3 += factor * right[j + k * PANEL + 3];
          }
          i += jump;
          j += PANEL * PANEL;
        }
        out[to] = sum0;
        out[to + 1] = sum1;
        out[to + 2] = sum2;
        out[to + 3] = sum3;
      }
    }
  }
}
