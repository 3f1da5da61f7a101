package dev.backprop.kernel;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The register tile for one case: a single row of up to 8 vectors, enough to hide the latency of a
 * multiply-add. It always overwrites. See {@link VectorFloatTile} for how it gets its shape.
 */
final class VectorFloatRowTile extends Tile {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final int VECTORS = TileShape.of(MethodHandles.lookup()).vectors();

  @Override
  void run(Matrix c, int cAt, Matrix a, int aAt, Matrix b, int bAt, int depth, boolean add) {
    float[] left = a.floats;
    float[] right = b.floats;
    float[] out = c.floats;
    int at1 = bAt + LANES / PANEL * b.stride + LANES % PANEL;
    int at2 = bAt + 2 * LANES / PANEL * b.stride + 2 * LANES % PANEL;
    int at3 = bAt + 3 * LANES / PANEL * b.stride + 3 * LANES % PANEL;
    int at4 = bAt + 4 * LANES / PANEL * b.stride + 4 * LANES % PANEL;
    int at5 = bAt + 5 * LANES / PANEL * b.stride + 5 * LANES % PANEL;
    int at6 = bAt + 6 * LANES / PANEL * b.stride + 6 * LANES % PANEL;
    int at7 = bAt + 7 * LANES / PANEL * b.stride + 7 * LANES % PANEL;
    FloatVector sum0 = FloatVector.broadcast(SPECIES, (float) 0);
    FloatVector sum1 = sum0;
    FloatVector sum2 = sum0;
    FloatVector sum3 = sum0;
    FloatVector sum4 = sum0;
    FloatVector sum5 = sum0;
    FloatVector sum6 = sum0;
    FloatVector sum7 = sum0;
    int k = 0;
    do {
      FloatVector factor = FloatVector.broadcast(SPECIES, left[aAt + k]);
      sum0 = factor.fma(FloatVector.fromArray(SPECIES, right, bAt + k * PANEL), sum0);
      if (VECTORS > 1) {
        sum1 = factor.fma(FloatVector.fromArray(SPECIES, right, at1 + k * PANEL), sum1);
      }
      if (VECTORS > 2) {
        sum2 = factor.fma(FloatVector.fromArray(SPECIES, right, at2 + k * PANEL), sum2);
      }
      if (VECTORS > 3) {
        sum3 = factor.fma(FloatVector.fromArray(SPECIES, right, at3 + k * PANEL), sum3);
      }
      if (VECTORS > 4) {
        sum4 = factor.fma(FloatVector.fromArray(SPECIES, right, at4 + k * PANEL), sum4);
      }
      if (VECTORS > 5) {
        sum5 = factor.fma(FloatVector.fromArray(SPECIES, right, at5 + k * PANEL), sum5);
      }
      if (VECTORS > 6) {
        sum6 = factor.fma(FloatVector.fromArray(SPECIES, right, at6 + k * PANEL), sum6);
      }
      if (VECTORS > 7) {
        sum7 = factor.fma(FloatVector.fromArray(SPECIES, right, at7 + k * PANEL), sum7);
      }
    } while (++k < depth);
    sum0.intoArray(out, cAt);
    if (VECTORS > 1) {
      sum1.intoArray(out, cAt + LANES);
    }
    if (VECTORS > 2) {
      sum2.intoArray(out, cAt + 2 * LANES);
    }
    if (VECTORS > 3) {
      sum3.intoArray(out, cAt + 3 * LANES);
    }
    if (VECTORS > 4) {
      sum4.intoArray(out, cAt + 4 * LANES);
    }
    if (VECTORS > 5) {
      sum5.intoArray(out, cAt + 5 * LANES);
    }
    if (VECTORS > 6) {
      sum6.intoArray(out, cAt + 6 * LANES);
    }
    if (VECTORS > 7) {
      sum7.intoArray(out, cAt + 7 * LANES);
    }
  }
}
