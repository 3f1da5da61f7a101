package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * A formula on vectors. It is constant in each copy of the class, so the compiler drops the others.
 * The plain loop finishes what does not fill a vector.
 */
final class VectorFloatElementwise extends FloatElementwise {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final Formula FORMULA = Backend.shapeOf(MethodHandles.lookup(), Formula.class);

  VectorFloatElementwise() {
    super(FORMULA);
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
    FloatVector zero = broadcast(SPECIES, (float) 0);
    FloatVector first = broadcast(SPECIES, (float) a);
    FloatVector second = broadcast(SPECIES, (float) b);
    FloatVector third = broadcast(SPECIES, (float) c);
    int whole = n & -LANES;
    for (int e = 0; e < whole; e += LANES) {
      FloatVector u = fromArray(SPECIES, x.floats, i + e);
      FloatVector v = FORMULA == Formula.RECTIFIER ? u : fromArray(SPECIES, y.floats, j + e);
      FloatVector result;
      if (FORMULA == Formula.PRODUCT) {
        result = u.mul(v);
      } else if (FORMULA == Formula.PRODUCT_SUM) {
        result = u.fma(v, fromArray(SPECIES, z.floats, k + e));
      } else if (FORMULA == Formula.COMBINATION) {
        result = v.fma(second, u.mul(first));
      } else if (FORMULA == Formula.QUADRATIC) {
        result = v.fma(v.fma(third, second), first).mul(u);
      } else if (FORMULA == Formula.GATE) {
        result = u.mul(first).blend(u, v.compare(GT, zero));
      } else {
        result = u.blend(zero, u.compare(LE, zero));
      }
      result.intoArray(out.floats, o + e);
    }
    if (whole < n) {
      super.run(out, o + whole, x, i + whole, y, j + whole, z, k + whole, n - whole, a, b, c);
    }
  }
}
