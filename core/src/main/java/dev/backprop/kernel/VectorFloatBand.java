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

  // A forward product has four lower sums, and up to four upper ones.
  private static final boolean PAIRS = VECTORS <= MOST_PAIRED;
  private static final int UPPER = PAIRS ? VECTORS : VECTORS - MOST_PAIRED;

  /** How far from a row's first vector of weights another one lies. */
  private static int gap(PanelMatrix w, int vector) {
    return vector * LANES / PANEL * w.stride + vector * LANES % PANEL;
  }

  @Override
  void forward(PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    int unpaired = PAIRS ? rows & 1 : 0;
    FloatVector first = broadcast(SPECIES, PAIRS ? unpaired * inputs[xAt] : 0);
    FloatVector lower0 = broadcast(SPECIES, (float) 0);
    FloatVector lower1 = lower0;
    FloatVector lower2 = lower0;
    FloatVector lower3 = lower0;
    FloatVector upper0 = PAIRS ? fromArray(SPECIES, weights, wAt).mul(first) : first;
    FloatVector upper1 =
        PAIRS && VECTORS > 1 ? fromArray(SPECIES, weights, wAt + gap(w, 1)).mul(first) : first;
    FloatVector upper2 =
        PAIRS && VECTORS > 2 ? fromArray(SPECIES, weights, wAt + gap(w, 2)).mul(first) : first;
    FloatVector upper3 =
        PAIRS && VECTORS > 3 ? fromArray(SPECIES, weights, wAt + gap(w, 3)).mul(first) : first;
    // The input at index i meets the weights at top + i PANEL.
    int top0 = wAt - xAt * PANEL;
    int top1 = top0 + gap(w, 1);
    int top2 = top0 + gap(w, 2);
    int top3 = top0 + gap(w, 3);
    int top4 = PAIRS ? top0 : top0 + gap(w, 4);
    int top5 = top4 + gap(w, 1);
    int top6 = top4 + gap(w, 2);
    int top7 = top4 + gap(w, 3);
    for (int i = xAt + unpaired, end = xAt + rows; i < end; i += PAIRS ? 2 : 1) {
      int other = PAIRS ? i + 1 : i;
      FloatVector lower = broadcast(SPECIES, inputs[i]);
      FloatVector upper = PAIRS ? broadcast(SPECIES, inputs[other]) : lower;
      lower0 = lower.fma(fromArray(SPECIES, weights, top0 + i * PANEL), lower0);
      if (VECTORS > 1) {
        lower1 = lower.fma(fromArray(SPECIES, weights, top1 + i * PANEL), lower1);
      }
      if (VECTORS > 2) {
        lower2 = lower.fma(fromArray(SPECIES, weights, top2 + i * PANEL), lower2);
      }
      if (VECTORS > 3) {
        lower3 = lower.fma(fromArray(SPECIES, weights, top3 + i * PANEL), lower3);
      }
      upper0 = upper.fma(fromArray(SPECIES, weights, top4 + other * PANEL), upper0);
      if (UPPER > 1) {
        upper1 = upper.fma(fromArray(SPECIES, weights, top5 + other * PANEL), upper1);
      }
      if (UPPER > 2) {
        upper2 = upper.fma(fromArray(SPECIES, weights, top6 + other * PANEL), upper2);
      }
      if (UPPER > 3) {
        upper3 = upper.fma(fromArray(SPECIES, weights, top7 + other * PANEL), upper3);
      }
    }
    (PAIRS ? lower0.add(upper0) : lower0).intoArray(z.floats, zAt);
    if (VECTORS > 1) {
      (PAIRS ? lower1.add(upper1) : lower1).intoArray(z.floats, zAt + LANES);
    }
    if (VECTORS > 2) {
      (PAIRS ? lower2.add(upper2) : lower2).intoArray(z.floats, zAt + 2 * LANES);
    }
    if (VECTORS > 3) {
      (PAIRS ? lower3.add(upper3) : lower3).intoArray(z.floats, zAt + 3 * LANES);
    }
    if (VECTORS > 4) {
      upper0.intoArray(z.floats, zAt + 4 * LANES);
    }
    if (VECTORS > 5) {
      upper1.intoArray(z.floats, zAt + 5 * LANES);
    }
    if (VECTORS > 6) {
      upper2.intoArray(z.floats, zAt + 6 * LANES);
    }
    if (VECTORS > 7) {
      upper3.intoArray(z.floats, zAt + 7 * LANES);
    }
  }

  @Override
  void backward(
      PanelMatrix parts,
      int partsAt,
      int rows,
      PanelMatrix w,
      int wAt,
      PanelMatrix d,
      int dAt,
      boolean add) {
    float[] weights = w.floats;
    float[] sums = parts.floats;
    int top1 = wAt + gap(w, 1);
    int top2 = wAt + gap(w, 2);
    int top3 = wAt + gap(w, 3);
    FloatVector d0 = fromArray(SPECIES, d.floats, dAt);
    FloatVector d1 = VECTORS > 1 ? fromArray(SPECIES, d.floats, dAt + LANES) : d0;
    FloatVector d2 = VECTORS > 2 ? fromArray(SPECIES, d.floats, dAt + 2 * LANES) : d0;
    FloatVector d3 = VECTORS > 3 ? fromArray(SPECIES, d.floats, dAt + 3 * LANES) : d0;
    int row = 0;
    do {
      int at = row * PANEL;
      int to = partsAt + row * LANES;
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
      if (add) {
        fromArray(SPECIES, sums, to).add(sum).intoArray(sums, to);
      } else {
        sum.intoArray(sums, to);
      }
    } while (++row < rows);
  }

  @Override
  void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    int top1 = wAt + gap(w, 1);
    int top2 = wAt + gap(w, 2);
    int top3 = wAt + gap(w, 3);
    FloatVector factor = broadcast(SPECIES, (float) scale);
    FloatVector d0 = fromArray(SPECIES, d.floats, dAt).mul(factor);
    FloatVector d1 = VECTORS > 1 ? fromArray(SPECIES, d.floats, dAt + LANES).mul(factor) : d0;
    FloatVector d2 = VECTORS > 2 ? fromArray(SPECIES, d.floats, dAt + 2 * LANES).mul(factor) : d0;
    FloatVector d3 = VECTORS > 3 ? fromArray(SPECIES, d.floats, dAt + 3 * LANES).mul(factor) : d0;
    int row = 0;
    do {
      FloatVector input = broadcast(SPECIES, inputs[xAt + row]);
      int at = row * PANEL;
      FloatVector w0 = fromArray(SPECIES, weights, wAt + at);
      FloatVector w1 = VECTORS > 1 ? fromArray(SPECIES, weights, top1 + at) : w0;
      FloatVector w2 = VECTORS > 2 ? fromArray(SPECIES, weights, top2 + at) : w0;
      FloatVector w3 = VECTORS > 3 ? fromArray(SPECIES, weights, top3 + at) : w0;
      input.fma(d0, w0).intoArray(weights, wAt + at);
      if (VECTORS > 1) {
        input.fma(d1, w1).intoArray(weights, top1 + at);
      }
      if (VECTORS > 2) {
        input.fma(d2, w2).intoArray(weights, top2 + at);
      }
      if (VECTORS > 3) {
        input.fma(d3, w3).intoArray(weights, top3 + at);
      }
    } while (++row < x.rows);
  }
}
