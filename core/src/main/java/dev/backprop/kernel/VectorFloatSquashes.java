package dev.backprop.kernel;

import static dev.backprop.kernel.FloatMath.PRECISE;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The squashes on vectors. The plain ones finish what does not fill a vector. */
final class VectorFloatSquashes extends FloatSquashes {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();

  @Override
  void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n) {
    FloatVector half = broadcast(SPECIES, HALF);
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
      FloatVector rounded = u.fma(broadcast(SPECIES, LOG2_E), rounder);
      FloatVector m = rounded.sub(rounder);
      FloatVector r = m.fma(broadcast(SPECIES, -LN_2), u);
      r = PRECISE ? m.fma(broadcast(SPECIES, -LN_2_REST), r) : r;
      FloatVector square = r.mul(r);
      FloatVector p = broadcast(SPECIES, P_FIRST);
      FloatVector q = broadcast(SPECIES, Q_FIRST);
      if (PRECISE) {
        p = p.fma(square, broadcast(SPECIES, P_SECOND));
        q = q.fma(square, broadcast(SPECIES, Q_SECOND));
        q = q.fma(square, broadcast(SPECIES, Q_THIRD));
      }
      FloatVector above = p.fma(square, half).mul(r);
      FloatVector below = above.fma(broadcast(SPECIES, -HALF), q.fma(square, half));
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
    float scale = f == Squash.TANH ? 1 : HALF;
    FloatVector gain = broadcast(SPECIES, scale);
    FloatVector middle = broadcast(SPECIES, 1 - scale);
    FloatVector one = broadcast(SPECIES, (float) 1);
    FloatVector high = broadcast(SPECIES, TANH_LIMIT);
    FloatVector low = broadcast(SPECIES, -TANH_LIMIT);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector u = fromArray(SPECIES, x.floats, i + e).mul(gain);
      u = u.blend(high, u.compare(GT, high)).blend(low, u.compare(LT, low));
      FloatVector square = u.mul(u);
      FloatVector a = broadcast(SPECIES, A4);
      FloatVector b = broadcast(SPECIES, B4);
      a = a.fma(square, broadcast(SPECIES, A3));
      b = b.fma(square, broadcast(SPECIES, B3));
      a = a.fma(square, broadcast(SPECIES, A2));
      b = b.fma(square, broadcast(SPECIES, B2));
      a = a.fma(square, broadcast(SPECIES, A1));
      b = b.fma(square, broadcast(SPECIES, B1));
      a.fma(square, one)
          .mul(u)
          .div(b.fma(square, one))
          .fma(gain, middle)
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.sigmoid(out, o + whole, f, x, i + whole, n - whole);
    }
  }
}
