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
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int at = z.at(panel) + lane;
      FloatVector largest = fromArray(SPECIES, sums, at);
      for (int row = 0; row < z.rows; row++) {
        FloatVector sum = fromArray(SPECIES, sums, at + row * PANEL);
        largest = sum.blend(largest, sum.compare(LT, largest));
      }
      for (int row = 0; row < z.rows; row++) {
        fromArray(SPECIES, sums, at + row * PANEL).sub(largest).intoArray(sums, at + row * PANEL);
      }
    }
    Loops.of(Precision.FLOAT32).squash(y, Squash.EXP, z, panel);
    float[] values = y.floats;
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int at = y.at(panel) + lane;
      FloatVector total = broadcast(SPECIES, (float) 0);
      for (int row = 0; row < y.rows; row++) {
        total = fromArray(SPECIES, values, at + row * PANEL).add(total);
      }
      total.intoArray(totals.floats, totals.at(panel) + lane);
      FloatVector share = broadcast(SPECIES, (float) 1).div(total);
      for (int row = 0; row < y.rows; row++) {
        fromArray(SPECIES, values, at + row * PANEL).mul(share).intoArray(values, at + row * PANEL);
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
    assert z.rows == y.rows && t.rows == y.rows && d.rows == y.rows : "a row for each class";
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int targets = t.at(panel) + lane;
      int sums = z.at(panel) + lane;
      FloatVector mass = broadcast(SPECIES, (float) 0);
      FloatVector score = mass;
      for (int row = 0; row < y.rows; row++) {
        FloatVector target = fromArray(SPECIES, t.floats, targets + row * PANEL);
        mass = target.add(mass);
        score = target.fma(fromArray(SPECIES, z.floats, sums + row * PANEL), score);
      }
      FloatVector factor = fromArray(SPECIES, weight.floats, weight.at(panel) + lane);
      factor.mul(mass).intoArray(totals.floats, totals.at(1, panel) + lane);
      factor.mul(score).intoArray(totals.floats, totals.at(2, panel) + lane);
      int outputs = y.at(panel) + lane;
      int deltas = d.at(panel) + lane;
      for (int row = 0; row < y.rows; row++) {
        fromArray(SPECIES, y.floats, outputs + row * PANEL)
            .mul(mass)
            .sub(fromArray(SPECIES, t.floats, targets + row * PANEL))
            .mul(factor)
            .intoArray(d.floats, deltas + row * PANEL);
      }
    }
  }
}
