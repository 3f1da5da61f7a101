package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.fma;

/** The plain step of Adam. */
final class FloatAdam extends Adam {
  /** Added to the gradients, so that the moments of an idle weight never become denormal. */
  static final float TINY = (float) (FloatMath.PRECISE ? 1e-140 : 1e-18);

  @Override
  void step(
      PanelMatrix w,
      PanelMatrix m,
      PanelMatrix v,
      int o,
      PanelMatrix g,
      int i,
      int n,
      Update update,
      double keep) {
    float scale = (float) update.scale;
    float beta1 = (float) update.beta1;
    float beta2 = (float) update.beta2;
    float epsilon = (float) update.epsilon;
    float step = (float) -update.step;
    for (int e = 0; e < n; e++) {
      float slope = fma(g.floats[i + e], scale, TINY);
      float mean = fma(m.floats[o + e], beta1, slope);
      float square = fma(v.floats[o + e], beta2, slope * slope);
      float weight = w.floats[o + e] * (float) keep;
      m.floats[o + e] = mean;
      v.floats[o + e] = square;
      w.floats[o + e] = fma(mean / ((float) Math.sqrt(square) + epsilon), step, weight);
    }
  }
}
