package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loops down the rows of a panel, on vectors. */
final class VectorFloatRowLoops extends RowLoops {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  /** The softmax takes a near and a far vector at a time. In a panel of one vector they are one. */
  private static final int FAR = LANES % PANEL;

  private static final int STACKED = STACK * PANEL;
  private static final float[] ZEROS = new float[STACKED];

  @Override
  public void laneProducts(PanelMatrix c, PanelMatrix w, PanelMatrix x, int panel, boolean bias) {
    int ones = bias ? 1 : 0;
    int depth = (x.rows - ones) / STACK;
    float[] left = w.floats;
    float[] right = x.floats;
    float[] start = bias ? left : ZEROS;
    for (int to = 0; to < c.rows; to += STACK) {
      for (int lane = 0; lane < STACKED; lane += 4 * LANES) {
        int first = w.at(to * (ones + depth), 0) + lane;
        int i = first + ones * STACKED;
        int j = x.at(ones, panel) + lane;
        int b = first * ones;
        FloatVector sum0 = fromArray(SPECIES, start, b);
        FloatVector sum1 = fromArray(SPECIES, start, b + LANES);
        FloatVector sum2 = fromArray(SPECIES, start, b + 2 * LANES);
        FloatVector sum3 = fromArray(SPECIES, start, b + 3 * LANES);
        for (int from = 0; from < depth; from++) {
          int at = from * STACKED;
          sum0 = fromArray(SPECIES, left, i + at).fma(fromArray(SPECIES, right, j + at), sum0);
          at += LANES;
          sum1 = fromArray(SPECIES, left, i + at).fma(fromArray(SPECIES, right, j + at), sum1);
          at += LANES;
          sum2 = fromArray(SPECIES, left, i + at).fma(fromArray(SPECIES, right, j + at), sum2);
          at += LANES;
          sum3 = fromArray(SPECIES, left, i + at).fma(fromArray(SPECIES, right, j + at), sum3);
        }
        int out = c.at(to, panel) + lane;
        sum0.intoArray(c.floats, out);
        sum1.intoArray(c.floats, out + LANES);
        sum2.intoArray(c.floats, out + 2 * LANES);
        sum3.intoArray(c.floats, out + 3 * LANES);
      }
    }
  }

  @Override
  void softmax(PanelMatrix y, PanelMatrix z, PanelMatrix totals, int panel) {
    float[] sums = z.floats;
    for (int lane = 0; lane < PANEL; lane += 2 * LANES) {
      int top = z.at(panel) + lane;
      int end = top + z.rows * PANEL;
      FloatVector nearMost = fromArray(SPECIES, sums, top);
      FloatVector farMost = fromArray(SPECIES, sums, top + FAR);
      for (int at = top + PANEL; at < end; at += PANEL) {
        FloatVector near = fromArray(SPECIES, sums, at);
        FloatVector far = fromArray(SPECIES, sums, at + FAR);
        nearMost = near.blend(nearMost, near.compare(LT, nearMost));
        farMost = far.blend(farMost, far.compare(LT, farMost));
      }
      for (int at = top; at < end; at += PANEL) {
        FloatVector far = fromArray(SPECIES, sums, at + FAR);
        fromArray(SPECIES, sums, at).sub(nearMost).intoArray(sums, at);
        far.sub(farMost).intoArray(sums, at + FAR);
      }
    }
    Loops.of(Precision.FLOAT32).squash(y, Squash.EXP, z, panel);
    float[] values = y.floats;
    for (int lane = 0; lane < PANEL; lane += 2 * LANES) {
      int top = y.at(panel) + lane;
      int end = top + y.rows * PANEL;
      FloatVector nearTotal = broadcast(SPECIES, (float) 0);
      FloatVector farTotal = nearTotal;
      for (int at = top; at < end; at += PANEL) {
        nearTotal = fromArray(SPECIES, values, at).add(nearTotal);
        farTotal = fromArray(SPECIES, values, at + FAR).add(farTotal);
      }
      nearTotal.intoArray(totals.floats, totals.at(panel) + lane);
      farTotal.intoArray(totals.floats, totals.at(panel) + lane + FAR);
      FloatVector nearShare = broadcast(SPECIES, (float) 1).div(nearTotal);
      FloatVector farShare = broadcast(SPECIES, (float) 1).div(farTotal);
      for (int at = top; at < end; at += PANEL) {
        FloatVector far = fromArray(SPECIES, values, at + FAR);
        fromArray(SPECIES, values, at).mul(nearShare).intoArray(values, at);
        far.mul(farShare).intoArray(values, at + FAR);
      }
    }
  }

  @Override
  void softmaxDeltas(
      PanelMatrix d,
      PanelMatrix y,
      PanelMatrix z,
      PanelMatrix t,
      PanelMatrix weight,
      PanelMatrix totals,
      int panel) {
    int length = y.rows * PANEL;
    for (int lane = 0; lane < PANEL; lane += 2 * LANES) {
      int targets = t.at(panel) + lane;
      int sums = z.at(panel) + lane;
      FloatVector nearMass = broadcast(SPECIES, (float) 0);
      FloatVector farMass = nearMass;
      FloatVector nearScore = nearMass;
      FloatVector farScore = nearMass;
      for (int e = 0; e < length; e += PANEL) {
        FloatVector near = fromArray(SPECIES, t.floats, targets + e);
        FloatVector far = fromArray(SPECIES, t.floats, targets + e + FAR);
        nearMass = near.add(nearMass);
        farMass = far.add(farMass);
        nearScore = near.fma(fromArray(SPECIES, z.floats, sums + e), nearScore);
        farScore = far.fma(fromArray(SPECIES, z.floats, sums + e + FAR), farScore);
      }
      FloatVector nearWeight = fromArray(SPECIES, weight.floats, weight.at(panel) + lane);
      FloatVector farWeight = fromArray(SPECIES, weight.floats, weight.at(panel) + lane + FAR);
      int to = totals.at(panel) + lane;
      nearWeight.mul(nearMass).intoArray(totals.floats, to + PANEL);
      farWeight.mul(farMass).intoArray(totals.floats, to + PANEL + FAR);
      nearWeight.mul(nearScore).intoArray(totals.floats, to + 2 * PANEL);
      farWeight.mul(farScore).intoArray(totals.floats, to + 2 * PANEL + FAR);
      int outputs = y.at(panel) + lane;
      int deltas = d.at(panel) + lane;
      for (int e = 0; e < length; e += PANEL) {
        FloatVector near = fromArray(SPECIES, y.floats, outputs + e).mul(nearMass);
        FloatVector far = fromArray(SPECIES, y.floats, outputs + e + FAR).mul(farMass);
        near = near.sub(fromArray(SPECIES, t.floats, targets + e));
        far = far.sub(fromArray(SPECIES, t.floats, targets + e + FAR));
        near.mul(nearWeight).intoArray(d.floats, deltas + e);
        far.mul(farWeight).intoArray(d.floats, deltas + e + FAR);
      }
    }
  }
}
