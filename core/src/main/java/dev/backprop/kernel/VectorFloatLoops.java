package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The elementwise loops on vectors. The plain ones finish what does not fill a vector. */
final class VectorFloatLoops extends FloatLoops {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();

  private static final int FRACTION_BITS = PRECISE ? 52 : 23;

  /** Adding this rounds to an integer n, and leaves the exponent field of 2^n in the low bits. */
  private static final float ROUNDER = (float) (PRECISE ? 0x1.8p52 + 1023 : 0x1.8p23 + 127);

  private static final double LN_2 = 0.6931471805599453;

  /** What ln 2 loses when it is rounded to this precision. */
  private static final float LN_2_REST = (float) (LN_2 - (float) LN_2 + 2.3190468138462996e-17);

  @Override
  void quadratic(
      Matrix out, int o, Matrix x, int i, Matrix y, int j, int n, double s0, double s1, double s2) {
    FloatVector constant = broadcast(SPECIES, (float) s0);
    FloatVector linear = broadcast(SPECIES, (float) s1);
    FloatVector square = broadcast(SPECIES, (float) s2);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector value = fromArray(SPECIES, y.floats, j + e);
      value
          .fma(value.fma(square, linear), constant)
          .mul(fromArray(SPECIES, x.floats, i + e))
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.quadratic(out, o + whole, x, i + whole, y, j + whole, n - whole, s0, s1, s2);
    }
  }

  @Override
  void multiply(Matrix out, int o, Matrix x, int i, Matrix y, int j, int n) {
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      fromArray(SPECIES, x.floats, i + e)
          .mul(fromArray(SPECIES, y.floats, j + e))
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.multiply(out, o + whole, x, i + whole, y, j + whole, n - whole);
    }
  }

  @Override
  void multiplyAdd(Matrix out, int o, Matrix x, int i, Matrix y, int j, Matrix z, int k, int n) {
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      fromArray(SPECIES, x.floats, i + e)
          .fma(fromArray(SPECIES, y.floats, j + e), fromArray(SPECIES, z.floats, k + e))
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.multiplyAdd(out, o + whole, x, i + whole, y, j + whole, z, k + whole, n - whole);
    }
  }

  @Override
  void combine(Matrix out, int o, double a, Matrix x, int i, double b, Matrix y, int j, int n) {
    FloatVector first = broadcast(SPECIES, (float) a);
    FloatVector second = broadcast(SPECIES, (float) b);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      fromArray(SPECIES, y.floats, j + e)
          .fma(second, fromArray(SPECIES, x.floats, i + e).mul(first))
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.combine(out, o + whole, a, x, i + whole, b, y, j + whole, n - whole);
    }
  }

  @Override
  void gate(Matrix out, int o, Matrix x, int i, Matrix y, int j, int n, double leak) {
    FloatVector zero = broadcast(SPECIES, (float) 0);
    FloatVector factor = broadcast(SPECIES, (float) leak);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector value = fromArray(SPECIES, x.floats, i + e);
      value
          .mul(factor)
          .blend(value, fromArray(SPECIES, y.floats, j + e).compare(GT, zero))
          .intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.gate(out, o + whole, x, i + whole, y, j + whole, n - whole, leak);
    }
  }

  @Override
  void squash(Matrix out, int o, Squash f, Matrix x, int i, double shift, int n) {
    // With u = m ln 2 + r and |r| <= ln(2) / 2,  exp(u) - k = 2^m (exp(r) - 1) + (2^m - k).
    // The series of exp(r) - 1 has no leading 1, so tanh keeps its digits near zero.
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
      // The even and the odd terms are summed apart, which halves the chain of operations.
      FloatVector square = r.mul(r);
      FloatVector even = broadcast(SPECIES, (float) (PRECISE ? 1 / 479001600.0 : 1 / 720.0));
      FloatVector odd = broadcast(SPECIES, (float) (PRECISE ? 1 / 6227020800.0 : 1 / 120.0));
      if (PRECISE) {
        odd = odd.fma(square, broadcast(SPECIES, (float) (1 / 39916800.0)));
        even = even.fma(square, broadcast(SPECIES, (float) (1 / 3628800.0)));
        odd = odd.fma(square, broadcast(SPECIES, (float) (1 / 362880.0)));
        even = even.fma(square, broadcast(SPECIES, (float) (1 / 40320.0)));
        odd = odd.fma(square, broadcast(SPECIES, (float) (1 / 5040.0)));
        even = even.fma(square, broadcast(SPECIES, (float) (1 / 720.0)));
        odd = odd.fma(square, broadcast(SPECIES, (float) (1 / 120.0)));
      }
      even = even.fma(square, broadcast(SPECIES, (float) (1 / 24.0)));
      odd = odd.fma(square, broadcast(SPECIES, (float) (1 / 6.0)));
      even = even.fma(square, broadcast(SPECIES, (float) 0.5));
      FloatVector power =
          rounded.reinterpretAsInts().lanewise(LSHL, FRACTION_BITS).reinterpretAsFloats();
      FloatVector top = odd.fma(r, even).fma(square, r).fma(power, power.sub(k));
      top.div(top.fma(g, h)).intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.squash(out, o + whole, f, x, i + whole, shift, n - whole);
    }
  }

  @Override
  void adam(
      Matrix w, Matrix m, Matrix v, int o, Matrix g, int i, int n, Update update, double keep) {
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
