package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.fma;

/** The plain loops down the rows of a panel. */
final class FloatRowLoops extends RowLoops {
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  @Override
  public void laneProducts(PanelMatrix c, PanelMatrix w, PanelMatrix x, int panel, boolean bias) {
    int width = STACK * PANEL;
    int ones = bias ? 1 : 0;
    int depth = (x.rows - ones) / STACK;
    for (int to = 0; to < c.rows; to += STACK) {
      for (int lane = 0; lane < width; lane++) {
        int i = w.at(to * (ones + depth), 0) + lane;
        int j = x.at(ones, panel) + lane;
        float sum = bias ? w.floats[i] : 0;
        for (int from = 0; from < depth; from++) {
          sum = fma(w.floats[i + (ones + from) * width], x.floats[j + from * width], sum);
        }
        c.floats[c.at(to, panel) + lane] = sum;
      }
    }
  }

  @Override
  void softmax(PanelMatrix y, PanelMatrix z, PanelMatrix totals, int panel) {
    for (int at = z.at(panel); at < z.at(1, panel); at++) {
      float largest = z.floats[at];
      for (int row = 1; row < z.rows; row++) {
        largest = Math.max(largest, z.floats[at + row * PANEL]);
      }
      for (int row = 0; row < z.rows; row++) {
        z.floats[at + row * PANEL] -= largest;
      }
    }
    Loops.of(Precision.FLOAT32).squash(y, Squash.EXP, z, panel);
    for (int lane = 0; lane < PANEL; lane++) {
      int at = y.at(panel) + lane;
      float total = 0;
      for (int row = 0; row < y.rows; row++) {
        total += y.floats[at + row * PANEL];
      }
      totals.floats[totals.at(panel) + lane] = total;
      float share = 1 / total;
      for (int row = 0; row < y.rows; row++) {
        y.floats[at + row * PANEL] *= share;
      }
    }
  }

  @Override
  void softmaxDeltas(
      PanelMatrix d,
      PanelMatrix y,
      PanelMatrix z,
      PanelMatrix t,
      PanelMatrix weight,
      PanelMatrix totals,
      int panel) {
    for (int lane = 0; lane < PANEL; lane++) {
      float mass = 0;
      float score = 0;
      for (int row = 0; row < y.rows; row++) {
        float target = t.floats[t.at(row, panel) + lane];
        mass += target;
        score = fma(target, z.floats[z.at(row, panel) + lane], score);
      }
      float factor = weight.floats[weight.at(panel) + lane];
      totals.floats[totals.at(1, panel) + lane] = factor * mass;
      totals.floats[totals.at(2, panel) + lane] = factor * score;
      for (int row = 0; row < y.rows; row++) {
        float error = y.floats[y.at(row, panel) + lane] * mass - t.floats[t.at(row, panel) + lane];
        d.floats[d.at(row, panel) + lane] = factor * error;
      }
    }
  }
}
