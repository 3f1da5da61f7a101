package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The loops down the rows of a panel, on vectors. */
final class VectorFloatRowLoops extends RowLoops {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final float[] ZEROS = new float[PANEL];

  @Override
  public void addOuter(Matrix c, Matrix x, Matrix d, int panel, double scale) {
    float[] sums = c.floats;
    float[] inputs = x.floats;
    int from = x.at(panel);
    for (int column = 0; column < d.rows; column += LANES) {
      FloatVector delta = fromArray(SPECIES, d.floats, d.at(column, panel)).mul((float) scale);
      int to = c.index(0, column);
      for (int row = 0; row < x.rows; row++) {
        broadcast(SPECIES, inputs[from + row])
            .fma(delta, fromArray(SPECIES, sums, to + row * PANEL))
            .intoArray(sums, to + row * PANEL);
      }
    }
  }

  @Override
  public void dots(
      Matrix c, Matrix w, int firstRow, Matrix d, int panel, boolean add, Matrix scratch) {
    float[] partial = scratch.floats;
    float[] weights = w.floats;
    FloatVector first = fromArray(SPECIES, d.floats, d.at(panel));
    int start = w.index(firstRow, 0);
    for (int row = 0; row < c.rows; row++) {
      fromArray(SPECIES, weights, start + row * PANEL).mul(first).intoArray(partial, row * LANES);
    }
    for (int column = LANES; column < d.rows; column += LANES) {
      FloatVector delta = fromArray(SPECIES, d.floats, d.at(column, panel));
      int from = w.index(firstRow, column);
      for (int row = 0; row < c.rows; row++) {
        fromArray(SPECIES, weights, from + row * PANEL)
            .fma(delta, fromArray(SPECIES, partial, row * LANES))
            .intoArray(partial, row * LANES);
      }
    }
    addLanes(c.floats, c.at(panel), partial, c.rows, add);
  }

  // The order of reduceLanes is unspecified, and changes when the method is compiled.
  private static void addLanes(float[] out, int to, float[] partial, int rows, boolean add) {
    for (int row = 0; row < rows; row++) {
      float sum = add ? out[to + row] : 0;
      for (int lane = 0; lane < LANES; lane += 2) {
        sum += partial[row * LANES + lane] + partial[row * LANES + lane + 1];
      }
      out[to + row] = sum;
    }
  }

  @Override
  public void laneProducts(Matrix c, Matrix w, Matrix x, int panel) {
    for (int to = 0; to < c.rows; to++) {
      for (int lane = 0; lane < PANEL; lane += LANES) {
        int i = w.at(to * x.rows, 0) + lane;
        int j = x.at(panel) + lane;
        FloatVector sum = broadcast(SPECIES, (float) 0);
        for (int from = 0; from < x.rows; from++) {
          sum =
              fromArray(SPECIES, w.floats, i + from * PANEL)
                  .fma(fromArray(SPECIES, x.floats, j + from * PANEL), sum);
        }
        sum.intoArray(c.floats, c.at(to, panel) + lane);
      }
    }
  }

  @Override
  void pairs(
      Matrix out,
      int o,
      Matrix x,
      int i,
      Matrix y,
      int j,
      int[] left,
      int[] right,
      int first,
      int count,
      boolean add) {
    float[] start = add ? out.floats : ZEROS;
    int mask = add ? -1 : 0;
    for (int lane = 0; lane < PANEL; lane += LANES) {
      for (int e = 0; e < count; e++) {
        int to = o + lane + e * PANEL;
        fromArray(SPECIES, x.floats, i + lane + left[first + e])
            .fma(
                fromArray(SPECIES, y.floats, j + lane + right[first + e]),
                fromArray(SPECIES, start, to & mask))
            .intoArray(out.floats, to);
      }
    }
  }

  @Override
  void subtractLargest(Matrix z, int panel) {
    float[] sums = z.floats;
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int at = z.at(panel) + lane;
      FloatVector largest = fromArray(SPECIES, sums, at);
      for (int row = 0; row < z.rows; row++) {
        FloatVector sum = fromArray(SPECIES, sums, at + row * PANEL);
        largest = largest.blend(sum, sum.compare(GT, largest));
      }
      for (int row = 0; row < z.rows; row++) {
        fromArray(SPECIES, sums, at + row * PANEL).sub(largest).intoArray(sums, at + row * PANEL);
      }
    }
  }

  @Override
  void normalize(Matrix y, Matrix totals, int panel) {
    float[] values = y.floats;
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int at = y.at(panel) + lane;
      FloatVector total = broadcast(SPECIES, (float) 0);
      for (int row = 0; row < y.rows; row++) {
        total = total.add(fromArray(SPECIES, values, at + row * PANEL));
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
      Matrix d, Matrix y, Matrix z, Matrix t, Matrix weight, Matrix totals, int panel) {
    for (int lane = 0; lane < PANEL; lane += LANES) {
      int targets = t.at(panel) + lane;
      int sums = z.at(panel) + lane;
      FloatVector mass = broadcast(SPECIES, (float) 0);
      FloatVector score = mass;
      for (int row = 0; row < y.rows; row++) {
        FloatVector target = fromArray(SPECIES, t.floats, targets + row * PANEL);
        mass = mass.add(target);
        score = target.fma(fromArray(SPECIES, z.floats, sums + row * PANEL), score);
      }
      mass.intoArray(totals.floats, totals.at(1, panel) + lane);
      score.intoArray(totals.floats, totals.at(2, panel) + lane);
      FloatVector factor = fromArray(SPECIES, weight.floats, weight.at(panel) + lane);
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
