package dev.backprop.kernel;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The register tile: up to 8 rows by one or two vectors, the near and the far. Its shape is
 * constant in each copy of the class, so the compiler drops the rows that it lacks. The sums are
 * named locals because a vector that enters an array or a call becomes an object on the heap.
 */
final class VectorFloatTile extends Tile {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();
  private static final TileShape SHAPE = Backend.shapeOf(MethodHandles.lookup(), TileShape.class);
  private static final int ROWS = SHAPE.rows();
  private static final boolean PAIR = SHAPE.vectors() == 2;
  private static final boolean TRANSPOSED = SHAPE.form() == TileShape.Form.TRANSPOSED;
  private static final boolean JUMPS = SHAPE.form() == TileShape.Form.PLAIN;
  private static final int ROW_STEP = SHAPE.form().rowStep(Precision.FLOAT32);
  private static final int DEPTH_STEP = TRANSPOSED ? PANEL : 1;

  /**
   * The row before which a tall tile has a branch that is never taken. Without it the compiler
   * loads every row's factor first, runs out of registers, and the tile is 2.5 times as slow. The
   * branch must lead to a use of the sums, or JDK 25 moves them all past it.
   */
  private static final int FENCE = ROWS <= 4 ? 0 : ROWS <= 6 ? 3 : 4;

  @Override
  void run(
      PanelMatrix c,
      int cTop,
      PanelMatrix a,
      int aTop,
      PanelMatrix b,
      int bAt,
      int depth,
      int count,
      PanelMatrix initial,
      int mask) {
    float[] left = a.floats;
    float[] right = b.floats;
    float[] out = c.floats;
    int bFar = LANES < PANEL ? LANES : b.stride;
    float[] start = initial.floats;
    int cAt = cTop;
    int aAt = aTop;
    // Unless A is transposed, its index k meets B's at offset + k PANEL. Were the offset worked out
    // anew for each loop, the compiler would reuse its parts and hold two more registers.
    int offset = bAt - aTop * PANEL;
    int cEnd = cTop + count * ROWS * PANEL;
    do {
      int cFar = cAt + (LANES < PANEL ? LANES : c.stride);
      int first = cAt & mask;
      int second = LANES < PANEL ? first + LANES : cFar & mask;
      FloatVector near0 = FloatVector.fromArray(SPECIES, start, first);
      FloatVector far0 = PAIR ? FloatVector.fromArray(SPECIES, start, second) : near0;
      FloatVector near1 = ROWS > 1 ? FloatVector.fromArray(SPECIES, start, first + PANEL) : near0;
      FloatVector far1 =
          PAIR && ROWS > 1 ? FloatVector.fromArray(SPECIES, start, second + PANEL) : near0;
      FloatVector near2 =
          ROWS > 2 ? FloatVector.fromArray(SPECIES, start, first + 2 * PANEL) : near0;
      FloatVector far2 =
          PAIR && ROWS > 2 ? FloatVector.fromArray(SPECIES, start, second + 2 * PANEL) : near0;
      FloatVector near3 =
          ROWS > 3 ? FloatVector.fromArray(SPECIES, start, first + 3 * PANEL) : near0;
      FloatVector far3 =
          PAIR && ROWS > 3 ? FloatVector.fromArray(SPECIES, start, second + 3 * PANEL) : near0;
      FloatVector near4 =
          ROWS > 4 ? FloatVector.fromArray(SPECIES, start, first + 4 * PANEL) : near0;
      FloatVector far4 =
          PAIR && ROWS > 4 ? FloatVector.fromArray(SPECIES, start, second + 4 * PANEL) : near0;
      FloatVector near5 =
          ROWS > 5 ? FloatVector.fromArray(SPECIES, start, first + 5 * PANEL) : near0;
      FloatVector far5 =
          PAIR && ROWS > 5 ? FloatVector.fromArray(SPECIES, start, second + 5 * PANEL) : near0;
      FloatVector near6 =
          ROWS > 6 ? FloatVector.fromArray(SPECIES, start, first + 6 * PANEL) : near0;
      FloatVector far6 =
          PAIR && ROWS > 6 ? FloatVector.fromArray(SPECIES, start, second + 6 * PANEL) : near0;
      FloatVector near7 =
          ROWS > 7 ? FloatVector.fromArray(SPECIES, start, first + 7 * PANEL) : near0;
      FloatVector far7 =
          PAIR && ROWS > 7 ? FloatVector.fromArray(SPECIES, start, second + 7 * PANEL) : near0;
      // In a plain product the depth runs across the panels of A, and each is a loop of its own.
      int never = ~depth;
      int remaining = depth;
      int from = TRANSPOSED ? aAt - bAt : aAt;
      int j = TRANSPOSED ? bAt : offset;
      do {
        int k = TRANSPOSED ? j : from;
        int end = k + (JUMPS ? Math.min(PANEL, remaining) : depth * DEPTH_STEP);
        int farBase = j + bFar;
        do {
          int i = TRANSPOSED ? k + from : k;
          int at = TRANSPOSED ? k : j + k * PANEL;
          int farAt = TRANSPOSED || LANES < PANEL ? at + bFar : farBase + k * PANEL;
          FloatVector near = FloatVector.fromArray(SPECIES, right, at);
          FloatVector far = PAIR ? FloatVector.fromArray(SPECIES, right, farAt) : near;
          FloatVector factor;
          factor = FloatVector.broadcast(SPECIES, left[i]);
          near0 = factor.fma(near, near0);
          far0 = PAIR ? factor.fma(far, far0) : far0;
          if (ROWS > 1) {
            factor = FloatVector.broadcast(SPECIES, left[i + ROW_STEP]);
            near1 = factor.fma(near, near1);
            far1 = PAIR ? factor.fma(far, far1) : far1;
          }
          if (ROWS > 2) {
            factor = FloatVector.broadcast(SPECIES, left[i + 2 * ROW_STEP]);
            near2 = factor.fma(near, near2);
            far2 = PAIR ? factor.fma(far, far2) : far2;
          }
          if (FENCE == 3 && k == never) {
            break;
          }
          if (ROWS > 3) {
            factor = FloatVector.broadcast(SPECIES, left[i + 3 * ROW_STEP]);
            near3 = factor.fma(near, near3);
            far3 = PAIR ? factor.fma(far, far3) : far3;
          }
          if (FENCE == 4 && k == never) {
            break;
          }
          if (ROWS > 4) {
            factor = FloatVector.broadcast(SPECIES, left[i + 4 * ROW_STEP]);
            near4 = factor.fma(near, near4);
            far4 = PAIR ? factor.fma(far, far4) : far4;
          }
          if (ROWS > 5) {
            factor = FloatVector.broadcast(SPECIES, left[i + 5 * ROW_STEP]);
            near5 = factor.fma(near, near5);
            far5 = PAIR ? factor.fma(far, far5) : far5;
          }
          if (ROWS > 6) {
            factor = FloatVector.broadcast(SPECIES, left[i + 6 * ROW_STEP]);
            near6 = factor.fma(near, near6);
            far6 = PAIR ? factor.fma(far, far6) : far6;
          }
          if (ROWS > 7) {
            factor = FloatVector.broadcast(SPECIES, left[i + 7 * ROW_STEP]);
            near7 = factor.fma(near, near7);
            far7 = PAIR ? factor.fma(far, far7) : far7;
          }
          k += DEPTH_STEP;
        } while (k < end);
        from += a.stride;
        j += (PANEL - a.stride) * PANEL;
        remaining -= PANEL;
      } while (JUMPS && remaining > 0);
      near0.intoArray(out, cAt);
      if (PAIR) {
        far0.intoArray(out, cFar);
      }
      if (ROWS > 1) {
        near1.intoArray(out, cAt + PANEL);
        if (PAIR) {
          far1.intoArray(out, cFar + PANEL);
        }
      }
      if (ROWS > 2) {
        near2.intoArray(out, cAt + 2 * PANEL);
        if (PAIR) {
          far2.intoArray(out, cFar + 2 * PANEL);
        }
      }
      if (ROWS > 3) {
        near3.intoArray(out, cAt + 3 * PANEL);
        if (PAIR) {
          far3.intoArray(out, cFar + 3 * PANEL);
        }
      }
      if (ROWS > 4) {
        near4.intoArray(out, cAt + 4 * PANEL);
        if (PAIR) {
          far4.intoArray(out, cFar + 4 * PANEL);
        }
      }
      if (ROWS > 5) {
        near5.intoArray(out, cAt + 5 * PANEL);
        if (PAIR) {
          far5.intoArray(out, cFar + 5 * PANEL);
        }
      }
      if (ROWS > 6) {
        near6.intoArray(out, cAt + 6 * PANEL);
        if (PAIR) {
          far6.intoArray(out, cFar + 6 * PANEL);
        }
      }
      if (ROWS > 7) {
        near7.intoArray(out, cAt + 7 * PANEL);
        if (PAIR) {
          far7.intoArray(out, cFar + 7 * PANEL);
        }
      }
      cAt += ROWS * PANEL;
      aAt += ROWS * ROW_STEP;
      offset -= ROWS * ROW_STEP * PANEL;
    } while (cAt != cEnd);
  }
}
