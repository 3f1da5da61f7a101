package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The longer elementwise loops on vectors. The plain ones finish what does not fill a vector. */
final class VectorFloatLoops extends FloatLoops {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  private static final int FRACTION_BITS = PRECISE ? 52 : 23;

  /** Adding this rounds to an integer n, and leaves the exponent field of 2^n in the low bits. */
  private static final float ROUNDER = (float) (PRECISE ? 0x1.8p52 + 1023 : 0x1.8p23 + 127);

  private static final double LN_2 = 0.6931471805599453;

  /** What ln 2 loses when it is rounded to this precision. */
  private static final float LN_2_REST = (float) (LN_2 - (float) LN_2 + 2.3190468138462996e-17);

  @Override
  void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n) {
    // With u = m ln 2 + r and |r| <= ln(2) / 2,  exp(u) - k = 2^m (exp(r) - 1) + (2^m - k).
    // Pade's exp(r) = (Q + r P) / (Q - r P) makes exp(r) - 1 a ratio with no cancellation, so tanh
    // keeps its digits near zero, and its division merges with the last one.
    FloatVector half = broadcast(SPECIES, (float) 0.5);
    FloatVector gain = broadcast(SPECIES, (float) f.gain);
    FloatVector offset = broadcast(SPECIES, (float) shift);
    FloatVector k = broadcast(SPECIES, (float) f.k);
    FloatVector g = broadcast(SPECIES, (float) f.g);
    FloatVector h = broadcast(SPECIES, (float) f.h);
    FloatVector high = broadcast(SPECIES, EXPONENT_LIMIT);
    FloatVector low = broadcast(SPECIES, -EXPONENT_LIMIT);
    FloatVector rounder = broadcast(SPECIES, ROUNDER);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector u = fromArray(SPECIES, x.floats, i + e).fma(gain, offset);
      u = u.blend(high, u.compare(GT, high)).blend(low, u.compare(LT, low));
      FloatVector rounded = u.fma(broadcast(SPECIES, (float) (1 / LN_2)), rounder);
      FloatVector m = rounded.sub(rounder);
      FloatVector r = m.fma(broadcast(SPECIES, (float) -LN_2), u);
      r = PRECISE ? m.fma(broadcast(SPECIES, -LN_2_REST), r) : r;
      FloatVector square = r.mul(r);
      FloatVector p = broadcast(SPECIES, (float) (PRECISE ? 1 / 15840.0 : 1 / 120.0));
      FloatVector q = broadcast(SPECIES, (float) (PRECISE ? 0.5 / 665280 : 0.5 / 10));
      if (PRECISE) {
        p = p.fma(square, broadcast(SPECIES, (float) (1 / 66.0)));
        q = q.fma(square, broadcast(SPECIES, (float) (0.5 / 792)));
        q = q.fma(square, broadcast(SPECIES, (float) (0.5 * 5 / 44)));
      }
      FloatVector above = p.fma(square, half).mul(r);
      FloatVector below = above.fma(broadcast(SPECIES, (float) -0.5), q.fma(square, half));
      FloatVector power =
          rounded.reinterpretAsInts().lanewise(LSHL, FRACTION_BITS).reinterpretAsFloats();
      FloatVector top = below.fma(power.sub(k), above.mul(power));
      top.div(top.fma(g, below.mul(h))).intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.squash(out, o + whole, f, x, i + whole, shift, n - whole);
    }
  }

  @Override
  void sigmoid(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, int n) {
    if (PRECISE) {
      squash(out, o, f, x, i, 0, n);
      return;
    }
    // tanh(u) = u P(u^2) / Q(u^2), a minimax fit on [-8, 8]; logistic(x) = (1 + tanh(x / 2)) / 2.
    float scale = f == Squash.TANH ? 1 : (float) 0.5;
    FloatVector gain = broadcast(SPECIES, scale);
    FloatVector middle = broadcast(SPECIES, 1 - scale);
    FloatVector one = broadcast(SPECIES, (float) 1);
    FloatVector high = broadcast(SPECIES, (float) 8);
    FloatVector low = broadcast(SPECIES, (float) -8);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector u = fromArray(SPECIES, x.floats, i + e).mul(gain);
      u = u.blend(high, u.compare(GT, high)).blend(low, u.compare(LT, low));
      FloatVector square = u.mul(u);
      FloatVector p = broadcast(SPECIES, (float) 1.5292448e-8);
      FloatVector q = broadcast(SPECIES, (float) 8.5476887e-7);
      p = p.fma(square, broadcast(SPECIES, (float) 2.1939115e-5));
      q = q.fma(square, broadcast(SPECIES, (float) 3.4157178e-4));
      p = p.fma(square, broadcast(SPECIES, (float) 3.5743127e-3));
      q = q.fma(square, broadcast(SPECIES, (float) 2.6174802e-2));
      p = p.fma(square, broadcast(SPECIES, (float) 0.13446794));
      q = q.fma(square, broadcast(SPECIES, (float) 0.46780124));
      p.fma(square, one)
          .mul(u)
          .div(q.fma(square, one))
          .fma(gain, middle)
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.squash(out, o + whole, f, x, i + whole, 0, n - whole);
    }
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
    assert n % PANEL == 0 : "a step covers whole rows";
    assert m.stride == w.stride && v.stride == w.stride : "the moments lie as the weights do";
    FloatVector scale = broadcast(SPECIES, (float) update.scale);
    FloatVector tiny = broadcast(SPECIES, TINY);
    FloatVector beta1 = broadcast(SPECIES, (float) update.beta1);
    FloatVector beta2 = broadcast(SPECIES, (float) update.beta2);
    FloatVector epsilon = broadcast(SPECIES, (float) update.epsilon);
    FloatVector step = broadcast(SPECIES, (float) -update.step);
    FloatVector kept = broadcast(SPECIES, (float) keep);
    for (int e = 0; e < n; e += LANES) {
      FloatVector slope = fromArray(SPECIES, g.floats, i + e).fma(scale, tiny);
      FloatVector mean = fromArray(SPECIES, m.floats, o + e).fma(beta1, slope);
      FloatVector square = fromArray(SPECIES, v.floats, o + e).fma(beta2, slope.mul(slope));
      FloatVector weight = fromArray(SPECIES, w.floats, o + e).mul(kept);
      mean.intoArray(m.floats, o + e);
      square.intoArray(v.floats, o + e);
      mean.div(square.sqrt().add(epsilon)).fma(step, weight).intoArray(w.floats, o + e);
    }
  }
}
