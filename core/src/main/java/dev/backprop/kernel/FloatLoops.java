package dev.backprop.kernel;

/** The plain loops that are too long for a {@link Formula}. */
class FloatLoops extends Loops {
  /** Whether this is the twin of 64 bits. */
  static final boolean PRECISE = Precision.FLOAT32.bytes() == 8;

  /** Exponents are clipped here, far enough from underflow that later products stay normal. */
  static final float EXPONENT_LIMIT = PRECISE ? 300 : 60;

  /** Added to Adam's gradients, so that the moments of an idle weight never become denormal. */
  static final float TINY = (float) (PRECISE ? 1e-140 : 1e-18);

  FloatLoops() {
    super(Precision.FLOAT32);
  }

  @Override
  void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n) {
    for (int e = 0; e < n; e++) {
      double exponent = f.gain * x.floats[i + e] + shift;
      exponent = Math.max(-EXPONENT_LIMIT, Math.min(EXPONENT_LIMIT, exponent));
      boolean cancels = f.k == 1 && Math.abs(exponent) < (PRECISE ? 0.5 : 1e-6);
      double top = cancels ? Math.expm1(exponent) : Math.exp(exponent) - f.k;
      out.floats[o + e] = (float) (top / (f.g * top + f.h));
    }
  }

  @Override
  void sigmoid(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, int n) {
    squash(out, o, f, x, i, 0, n);
  }

  @Override
  void adam(
      PanelMatrix w,
      PanelMatrix m,
      PanelMatrix v,
      int o,
      PanelMatrix g,
      int i,
      int n,
      Update update,
      double keep) {
    for (int e = 0; e < n; e++) {
      double slope = g.floats[i + e] * update.scale + TINY;
      double mean = update.beta1 * m.floats[o + e] + slope;
      double square = update.beta2 * v.floats[o + e] + slope * slope;
      double change = update.step * mean / (Math.sqrt(square) + update.epsilon);
      m.floats[o + e] = (float) mean;
      v.floats[o + e] = (float) square;
      w.floats[o + e] = (float) (keep * w.floats[o + e] - change);
    }
  }
}
