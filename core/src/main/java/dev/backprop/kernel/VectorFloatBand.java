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

  /** How far from a row's first vector of weights another one lies. */
  private static int gap(PanelMatrix w, int vector) {
    return vector * LANES / PANEL * w.stride + vector * LANES % PANEL;
  }

  /** The odd rows have sums of their own, or the multipliers would wait half of the time. */
  @Override
  void forward(PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows) {
    float[] weights = w.floats;
    float[] inputs = x.floats;
    int gap1 = gap(w, 1);
    int gap2 = gap(w, 2);
    int gap3 = gap(w, 3);
    FloatVector even0 = broadcast(SPECIES, (float) 0);
    FloatVector even1 = even0;
    FloatVector even2 = even0;
    FloatVector even3 = even0;
    // A row that has no partner goes first.
    int unpaired = rows & 1;
    FloatVector first = broadcast(SPECIES, unpaired * inputs[xAt]);
    FloatVector odd0 = fromArray(SPECIES, weights, wAt).mul(first);
    FloatVector odd1 = VECTORS > 1 ? fromArray(SPECIES, weights, wAt + gap1).mul(first) : first;
    FloatVector odd2 = VECTORS > 2 ? fromArray(SPECIES, weights, wAt + gap2).mul(first) : first;
    FloatVector odd3 = VECTORS > 3 ? fromArray(SPECIES, weights, wAt + gap3).mul(first) : first;
    int row = xAt + unpaired;
    for (int at = wAt + unpaired * PANEL, end = wAt + rows * PANEL; at < end; at += 2 * PANEL) {
      FloatVector even = broadcast(SPECIES, inputs[row++]);
      FloatVector odd = broadcast(SPECIES, inputs[row++]);
      even0 = even.fma(fromArray(SPECIES, weights, at), even0);
      odd0 = odd.fma(fromArray(SPECIES, weights, at + PANEL), odd0);
      if (VECTORS > 1) {
        even1 = even.fma(fromArray(SPECIES, weights, at + gap1), even1);
        odd1 = odd.fma(fromArray(SPECIES, weights, at + gap1 + PANEL), odd1);
      }
      if (VECTORS > 2) {
        even2 = even.fma(fromArray(SPECIES, weights, at + gap2), even2);
        odd2 = odd.fma(fromArray(SPECIES, weights, at + gap2 + PANEL), odd2);
      }
      if (VECTORS > 3) {
        even3 = even.fma(fromArray(SPECIES, weights, at + gap3), even3);
        odd3 = odd.fma(fromArray(SPECIES, weights, at + gap3 + PANEL), odd3);
      }
    }
    even0.add(odd0).intoArray(z.floats, zAt);
    if (VECTORS > 1) {
      even1.add(odd1).intoArray(z.floats, zAt + LANES);
    }
    if (VECTORS > 2) {
      even2.add(odd2).intoArray(z.floats, zAt + 2 * LANES);
    }
    if (VECTORS > 3) {
      even3.add(odd3).intoArray(z.floats, zAt + 3 * LANES);
    }
  }

  @Override
  void backward(
      PanelMatrix parts, int rows, PanelMatrix w, int wAt, PanelMatrix d, int dAt, boolean add) {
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
      int to = parts.origin + row * LANES;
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
