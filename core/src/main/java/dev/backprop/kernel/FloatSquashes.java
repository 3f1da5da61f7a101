package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.PRECISE;
import static dev.backprop.kernel.FloatMath.fma;

/** The plain squashes, with the constants that the vector ones share. */
class FloatSquashes extends Squashes {
  /** Exponents are clipped here, far enough from underflow that later products stay normal. */
  static final float EXPONENT_LIMIT = PRECISE ? 300 : 60;

  static final int FRACTION_BITS = PRECISE ? 52 : 23;

  /** Adding this rounds to an integer n, and leaves the exponent field of 2^n in the low bits. */
  static final float ROUNDER = (float) (PRECISE ? 0x1.8p52 + 1023 : 0x1.8p23 + 127);

  private static final double EXACT_LN_2 = 0.6931471805599453;
  static final float LN_2 = (float) EXACT_LN_2;
  static final float LOG2_E = (float) (1 / EXACT_LN_2);

  /** What ln 2 loses when it is rounded to 64 bits. */
  static final float LN_2_REST = (float) 2.3190468138462996e-17;

  // Half of P and Q of Pade's exp(r) = (Q + r P) / (Q - r P), as polynomials in r^2 that end in
  // 1/2. With 32 bits there is only the first coefficient.
  static final float HALF = (float) 0.5;
  static final float P_FIRST = (float) (PRECISE ? 1 / 15840.0 : 1 / 120.0);
  static final float P_SECOND = (float) (1 / 66.0);
  static final float Q_FIRST = (float) (PRECISE ? 0.5 / 665280 : 0.5 / 10);
  static final float Q_SECOND = (float) (0.5 / 792);
  static final float Q_THIRD = (float) (0.5 * 5 / 44);

  // tanh(u) = u A(u^2) / B(u^2), a minimax fit on [-8, 8] in which A(0) = B(0) = 1.
  static final float TANH_LIMIT = 8;
  static final float A4 = (float) 1.5292448e-8;
  static final float A3 = (float) 2.1939115e-5;
  static final float A2 = (float) 3.5743127e-3;
  static final float A1 = (float) 0.13446794;
  static final float B4 = (float) 8.5476887e-7;
  static final float B3 = (float) 3.4157178e-4;
  static final float B2 = (float) 2.6174802e-2;
  static final float B1 = (float) 0.46780124;

  @Override
  void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n) {
    // With u = m ln 2 + r and |r| <= ln(2) / 2,  exp(u) - k = 2^m (exp(r) - 1) + (2^m - k).
    // Pade's form makes exp(r) - 1 a ratio with no cancellation, so tanh keeps its digits near
    // zero, and its division merges with the last one.
    for (int e = 0; e < n; e++) {
      float u = clip(fma(x.floats[i + e], (float) f.gain, (float) shift), EXPONENT_LIMIT);
      float rounded = fma(u, LOG2_E, ROUNDER);
      float m = rounded - ROUNDER;
      float r = PRECISE ? fma(m, -LN_2_REST, fma(m, -LN_2, u)) : fma(m, -LN_2, u);
      float square = r * r;
      float p = PRECISE ? fma(P_FIRST, square, P_SECOND) : P_FIRST;
      float q = PRECISE ? fma(fma(Q_FIRST, square, Q_SECOND), square, Q_THIRD) : Q_FIRST;
      float above = fma(p, square, HALF) * r;
      float below = fma(above, -HALF, fma(q, square, HALF));
      float power = Float.intBitsToFloat(Float.floatToRawIntBits(rounded) << FRACTION_BITS);
      float top = fma(below, power - (float) f.k, above * power);
      out.floats[o + e] = top / fma(top, (float) f.g, below * (float) f.h);
    }
  }

  @Override
  void sigmoid(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, int n) {
    // logistic(x) = (1 + tanh(x / 2)) / 2.
    float scale = f == Squash.TANH ? 1 : HALF;
    for (int e = 0; e < n; e++) {
      float u = clip(x.floats[i + e] * scale, TANH_LIMIT);
      float square = u * u;
      float a = fma(fma(fma(fma(A4, square, A3), square, A2), square, A1), square, 1);
      float b = fma(fma(fma(fma(B4, square, B3), square, B2), square, B1), square, 1);
      out.floats[o + e] = fma(a * u / b, scale, 1 - scale);
    }
  }

  private static float clip(float value, float limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
  }
}
