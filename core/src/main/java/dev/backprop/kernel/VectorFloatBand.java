package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels for one case, on vectors. The band's width is constant in each copy of the class. The
 * top of each column of vectors is worked out beforehand, because the compiler lifts a bounds check
 * out of a loop only if the index has one fixed part.
 */
final class VectorFloatBand extends Band {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final int VECTORS = Backend.shapeOf(MethodHandles.lookup(), Integer.class);

  @Override
  void forward(PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    int top1 = wAt + LANES / PANEL * w.stride + LANES % PANEL;
    int top2 = wAt + 2 * LANES / PANEL * w.stride + 2 * LANES % PANEL;
    int top3 = wAt + 3 * LANES / PANEL * w.stride + 3 * LANES % PANEL;
    int top4 = wAt + 4 * LANES / PANEL * w.stride + 4 * LANES % PANEL;
    int top5 = wAt + 5 * LANES / PANEL * w.stride + 5 * LANES % PANEL;
    int top6 = wAt + 6 * LANES / PANEL * w.stride + 6 * LANES % PANEL;
    int top7 = wAt + 7 * LANES / PANEL * w.stride + 7 * LANES % PANEL;
    FloatVector sum0 = broadcast(SPECIES, (float) 0);
    FloatVector sum1 = sum0;
    FloatVector sum2 = sum0;
    FloatVector sum3 = sum0;
    FloatVector sum4 = sum0;
    FloatVector sum5 = sum0;
    FloatVector sum6 = sum0;
    FloatVector sum7 = sum0;
    int row = 0;
    do {
      FloatVector input = broadcast(SPECIES, inputs[xAt + row]);
      int at = row * PANEL;
      sum0 = input.fma(fromArray(SPECIES, weights, wAt + at), sum0);
      if (VECTORS > 1) {
        sum1 = input.fma(fromArray(SPECIES, weights, top1 + at), sum1);
      }
      if (VECTORS > 2) {
        sum2 = input.fma(fromArray(SPECIES, weights, top2 + at), sum2);
      }
      if (VECTORS > 3) {
        sum3 = input.fma(fromArray(SPECIES, weights, top3 + at), sum3);
      }
      if (VECTORS > 4) {
        sum4 = input.fma(fromArray(SPECIES, weights, top4 + at), sum4);
      }
      if (VECTORS > 5) {
        sum5 = input.fma(fromArray(SPECIES, weights, top5 + at), sum5);
      }
      if (VECTORS > 6) {
        sum6 = input.fma(fromArray(SPECIES, weights, top6 + at), sum6);
      }
      if (VECTORS > 7) {
        sum7 = input.fma(fromArray(SPECIES, weights, top7 + at), sum7);
      }
    } while (++row < rows);
    sum0.intoArray(z.floats, zAt);
    if (VECTORS > 1) {
      sum1.intoArray(z.floats, zAt + LANES);
    }
    if (VECTORS > 2) {
      sum2.intoArray(z.floats, zAt + 2 * LANES);
    }
    if (VECTORS > 3) {
      sum3.intoArray(z.floats, zAt + 3 * LANES);
    }
    if (VECTORS > 4) {
      sum4.intoArray(z.floats, zAt + 4 * LANES);
    }
    if (VECTORS > 5) {
      sum5.intoArray(z.floats, zAt + 5 * LANES);
    }
    if (VECTORS > 6) {
      sum6.intoArray(z.floats, zAt + 6 * LANES);
    }
    if (VECTORS > 7) {
      sum7.intoArray(z.floats, zAt + 7 * LANES);
    }
  }

  @Override
  void backward(
      PanelMatrix c,
      int cAt,
      PanelMatrix w,
      int wAt,
      PanelMatrix d,
      int dAt,
      PanelMatrix scratch,
      boolean add) {
    float[] weights = w.floats;
    float[] partial = scratch.floats;
    int top1 = wAt + LANES / PANEL * w.stride + LANES % PANEL;
    int top2 = wAt + 2 * LANES / PANEL * w.stride + 2 * LANES % PANEL;
    int top3 = wAt + 3 * LANES / PANEL * w.stride + 3 * LANES % PANEL;
    int top4 = wAt + 4 * LANES / PANEL * w.stride + 4 * LANES % PANEL;
    int top5 = wAt + 5 * LANES / PANEL * w.stride + 5 * LANES % PANEL;
    int top6 = wAt + 6 * LANES / PANEL * w.stride + 6 * LANES % PANEL;
    int top7 = wAt + 7 * LANES / PANEL * w.stride + 7 * LANES % PANEL;
    FloatVector d0 = fromArray(SPECIES, d.floats, dAt);
    FloatVector d1 = VECTORS > 1 ? fromArray(SPECIES, d.floats, dAt + LANES) : d0;
    FloatVector d2 = VECTORS > 2 ? fromArray(SPECIES, d.floats, dAt + 2 * LANES) : d0;
    FloatVector d3 = VECTORS > 3 ? fromArray(SPECIES, d.floats, dAt + 3 * LANES) : d0;
    FloatVector d4 = VECTORS > 4 ? fromArray(SPECIES, d.floats, dAt + 4 * LANES) : d0;
    FloatVector d5 = VECTORS > 5 ? fromArray(SPECIES, d.floats, dAt + 5 * LANES) : d0;
    FloatVector d6 = VECTORS > 6 ? fromArray(SPECIES, d.floats, dAt + 6 * LANES) : d0;
    FloatVector d7 = VECTORS > 7 ? fromArray(SPECIES, d.floats, dAt + 7 * LANES) : d0;
    int row = 0;
    do {
      int at = row * PANEL;
      FloatVector sum = fromArray(SPECIES, weights, wAt + at).mul(d0);
      if (VECTORS > 1) {
        sum = fromArray(SPECIES, weights, top1 + at).fma(d1, sum);
      }
      if (VECTORS > 2) {
        sum = fromArray(SPECIES, weights, top2 + at).fma(d2, sum);
      }
      if (VECTORS > 3) {
        sum = fromArray(SPECIES, weights, top3 + at).fma(d3, sum);
      }
      if (VECTORS > 4) {
        sum = fromArray(SPECIES, weights, top4 + at).fma(d4, sum);
      }
      if (VECTORS > 5) {
        sum = fromArray(SPECIES, weights, top5 + at).fma(d5, sum);
      }
      if (VECTORS > 6) {
        sum = fromArray(SPECIES, weights, top6 + at).fma(d6, sum);
      }
      if (VECTORS > 7) {
        sum = fromArray(SPECIES, weights, top7 + at).fma(d7, sum);
      }
      sum.intoArray(partial, scratch.origin + row * LANES);
    } while (++row < c.rows);
    addLanes(c.floats, cAt, partial, scratch.origin, c.rows, add);
  }

  // The order of reduceLanes is unspecified, and changes when the method is compiled.
  private static void addLanes(
      float[] out, int to, float[] partial, int from, int rows, boolean add) {
    for (int row = 0; row < rows; row++) {
      float sum = add ? out[to + row] : 0;
      for (int lane = 0; lane < LANES; lane += 2) {
        sum += partial[from + row * LANES + lane] + partial[from + row * LANES + lane + 1];
      }
      out[to + row] = sum;
    }
  }

  @Override
  void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    int top1 = wAt + LANES / PANEL * w.stride + LANES % PANEL;
    int top2 = wAt + 2 * LANES / PANEL * w.stride + 2 * LANES % PANEL;
    int top3 = wAt + 3 * LANES / PANEL * w.stride + 3 * LANES % PANEL;
    int top4 = wAt + 4 * LANES / PANEL * w.stride + 4 * LANES % PANEL;
    int top5 = wAt + 5 * LANES / PANEL * w.stride + 5 * LANES % PANEL;
    int top6 = wAt + 6 * LANES / PANEL * w.stride + 6 * LANES % PANEL;
    int top7 = wAt + 7 * LANES / PANEL * w.stride + 7 * LANES % PANEL;
    FloatVector factor = broadcast(SPECIES, (float) scale);
    FloatVector d0 = fromArray(SPECIES, d.floats, dAt);
    FloatVector d1 = VECTORS > 1 ? fromArray(SPECIES, d.floats, dAt + LANES) : d0;
    FloatVector d2 = VECTORS > 2 ? fromArray(SPECIES, d.floats, dAt + 2 * LANES) : d0;
    FloatVector d3 = VECTORS > 3 ? fromArray(SPECIES, d.floats, dAt + 3 * LANES) : d0;
    FloatVector d4 = VECTORS > 4 ? fromArray(SPECIES, d.floats, dAt + 4 * LANES) : d0;
    FloatVector d5 = VECTORS > 5 ? fromArray(SPECIES, d.floats, dAt + 5 * LANES) : d0;
    FloatVector d6 = VECTORS > 6 ? fromArray(SPECIES, d.floats, dAt + 6 * LANES) : d0;
    FloatVector d7 = VECTORS > 7 ? fromArray(SPECIES, d.floats, dAt + 7 * LANES) : d0;
    int row = 0;
    do {
      FloatVector input = broadcast(SPECIES, inputs[xAt + row]).mul(factor);
      int at = row * PANEL;
      input.fma(d0, fromArray(SPECIES, weights, wAt + at)).intoArray(weights, wAt + at);
      if (VECTORS > 1) {
        int to = top1 + at;
        input.fma(d1, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 2) {
        int to = top2 + at;
        input.fma(d2, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 3) {
        int to = top3 + at;
        input.fma(d3, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 4) {
        int to = top4 + at;
        input.fma(d4, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 5) {
        int to = top5 + at;
        input.fma(d5, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 6) {
        int to = top6 + at;
        input.fma(d6, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
      if (VECTORS > 7) {
        int to = top7 + at;
        input.fma(d7, fromArray(SPECIES, weights, to)).intoArray(weights, to);
      }
    } while (++row < x.rows);
  }
}
