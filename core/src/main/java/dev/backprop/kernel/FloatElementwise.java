package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.fma;

/** The plain loop of any formula. */
class FloatElementwise extends Elementwise {
  private final Formula formula;

  FloatElementwise(Formula formula) {
    this.formula = formula;
  }

  @Override
  void run(
      PanelMatrix out,
      int o,
      PanelMatrix x,
      int i,
      PanelMatrix y,
      int j,
      PanelMatrix z,
      int k,
      int n,
      double a,
      double b,
      double c) {
    float[] to = out.floats;
    float[] xs = x.floats;
    float[] ys = y.floats;
    switch (formula) {
      case PRODUCT -> {
        for (int e = 0; e < n; e++) {
          to[o + e] = xs[i + e] * ys[j + e];
        }
      }
      case PRODUCT_SUM -> {
        for (int e = 0; e < n; e++) {
          to[o + e] = fma(xs[i + e], ys[j + e], z.floats[k + e]);
        }
      }
      case COMBINATION -> {
        for (int e = 0; e < n; e++) {
          to[o + e] = fma(ys[j + e], (float) b, xs[i + e] * (float) a);
        }
      }
      case QUADRATIC -> {
        for (int e = 0; e < n; e++) {
          to[o + e] = fma(ys[j + e], fma(ys[j + e], (float) c, (float) b), (float) a) * xs[i + e];
        }
      }
      case GATE -> {
        for (int e = 0; e < n; e++) {
          int open = ys[j + e] > 0 ? 1 : 0; // Unlike a choice of fractions, this takes no branch.
          to[o + e] = xs[i + e] * (open + (1 - open) * (float) a);
        }
      }
      case RECTIFIER -> {
        for (int e = 0; e < n; e++) {
          to[o + e] = Math.max(0, xs[i + e]);
        }
      }
    }
  }
}
