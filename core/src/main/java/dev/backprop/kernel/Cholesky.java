package dev.backprop.kernel;

import dev.backprop.kernel.TileShape.Form;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The factor U of a symmetric matrix {@code U'U}, in float64. It is found a band of 8 rows at a
 * time: one product takes off what the rows above contribute, and a small triangle does the rest.
 * The tile only adds, so a band starts from the negative of the matrix.
 */
final class Cholesky {
  private static final int BAND = 8;

  /** The multiply-adds that are worth a second thread. */
  private static final int SHARED_WORK = 100_000;

  private final int size;
  private final int padded;
  private final int threads;
  private final Team team;
  private final Products products = Products.of(Precision.FLOAT64);
  private final PanelMatrix factor;
  private final double[] reciprocals;
  private final double[] work;
  private final IntConsumer factorSlot = this::factorSlot;
  private final IntConsumer invertSlot = this::invertSlot;
  private @Nullable PanelMatrix inverse;
  private PanelMatrix source;
  private int band;
  private int slots;

  Cholesky(int size, int threads) {
    this.size = size;
    this.padded = PanelMatrix.roundUp(size, BAND);
    this.threads = threads;
    this.team = new Team(threads);
    this.factor = PanelMatrix.zeros(Precision.FLOAT64, padded, padded);
    this.source = factor;
    this.reciprocals = new double[padded];
    this.work = new double[padded];
  }

  /** Factors the upper triangle of {@code matrix + diag(damping)}, or fails if a pivot does. */
  boolean factor(PanelMatrix matrix, double[] damping) {
    source = matrix;
    for (band = 0; band < padded; band += BAND) {
      subtractRowsAbove(band, band + BAND);
      if (!factorCorner(damping)) {
        return false;
      }
      long cost = (long) band * BAND * (padded - band);
      slots = (int) Math.max(1, Math.min(threads, cost / SHARED_WORK));
      team.run(slots, factorSlot);
    }
    return true;
  }

  private void factorSlot(int slot) {
    int panels = (padded - band) / BAND - 1;
    int from = band + BAND * (1 + Team.cut(panels, slots, slot));
    int to = band + BAND * (1 + Team.cut(panels, slots, slot + 1));
    subtractRowsAbove(from, to);
    for (int column = from; column < to; column += BAND) {
      solveBand(factor, band, column);
    }
  }

  private void subtractRowsAbove(int from, int to) {
    Loops loops = Loops.of(Precision.FLOAT64);
    for (int column = from; column < to; column += BAND) {
      int at = factor.index(band, column);
      loops.combine(factor, at, -1, source, at, 0, source, at, BAND * BAND);
    }
    if (band > 0) {
      products.multiply(
          Form.TRANSPOSED, factor, band, band + BAND, from, to, factor, 0, factor, 0, band, true);
    }
  }

  private boolean factorCorner(double[] damping) {
    double[] u = factor.doubles;
    int corner = factor.index(band, band);
    for (int row = 0; row < BAND; row++) {
      for (int column = row; column < BAND; column++) {
        double rest = -u[corner + row * BAND + column];
        for (int k = 0; k < row; k++) {
          rest -= u[corner + k * BAND + row] * u[corner + k * BAND + column];
        }
        if (column == row) {
          rest = band + row < size ? rest + damping[band + row] : 1;
          if (!(rest > 0 && rest < Double.POSITIVE_INFINITY)) {
            return false;
          }
          reciprocals[band + row] = 1 / Math.sqrt(rest);
        }
        u[corner + row * BAND + column] = rest * reciprocals[band + row];
      }
    }
    return true;
  }

  /** Replaces an 8 by 8 square X of a band by the solution of {@code corner' Y = -X}. */
  private void solveBand(PanelMatrix matrix, int first, int column) {
    double[] u = factor.doubles;
    double[] x = matrix.doubles;
    int corner = factor.index(first, first);
    int square = matrix.index(first, column);
    for (int half = square; half < square + BAND; half += 4) {
      for (int row = 0; row < BAND; row++) {
        int at = half + row * BAND;
        double sum0 = x[at];
        double sum1 = x[at + 1];
        double sum2 = x[at + 2];
        double sum3 = x[at + 3];
        for (int k = 0; k < row; k++) {
          double above = u[corner + k * BAND + row];
          sum0 += above * x[half + k * BAND];
          sum1 += above * x[half + k * BAND + 1];
          sum2 += above * x[half + k * BAND + 2];
          sum3 += above * x[half + k * BAND + 3];
        }
        double scale = -reciprocals[first + row];
        x[at] = sum0 * scale;
        x[at + 1] = sum1 * scale;
        x[at + 2] = sum2 * scale;
        x[at + 3] = sum3 * scale;
      }
    }
  }

  /** Solves {@code U'y = right} and then {@code U solution = y}. */
  void solve(double[] right, double[] solution) {
    double[] u = factor.doubles;
    for (int column = 0; column < size; column++) {
      work[column] = (right[column] - columnDot(column)) * reciprocals[column];
    }
    for (int column = size - 1; column >= 0; column--) {
      double value = work[column] * reciprocals[column];
      int top = factor.index(0, column);
      for (int row = 0; row < column; row++) {
        work[row] -= u[top + row * BAND] * value;
      }
      solution[column] = value;
    }
  }

  private double columnDot(int column) {
    double[] u = factor.doubles;
    int top = factor.index(0, column);
    double even = column % 2 == 1 ? u[top + (column - 1) * BAND] * work[column - 1] : 0;
    double odd = 0;
    for (int row = 0; row + 1 < column; row += 2) {
      even += u[top + row * BAND] * work[row];
      odd += u[top + row * BAND + BAND] * work[row + 1];
    }
    return even + odd;
  }

  /** The diagonal of the inverse is the squared length of each column of X, where U'X = I. */
  void inverseDiagonal(double[] diagonal) {
    slots = (int) Math.max(1, Math.min(threads, (long) padded * padded * padded / 6 / SHARED_WORK));
    inverse();
    team.run(slots, invertSlot);
    System.arraycopy(work, 0, diagonal, 0, size);
  }

  private PanelMatrix inverse() {
    if (inverse == null) {
      inverse = PanelMatrix.zeros(Precision.FLOAT64, padded, padded);
    }
    return inverse;
  }

  private void invertSlot(int slot) {
    PanelMatrix x = inverse();
    int group = 4 * BAND; // Columns that share each band of U while it is in the cache.
    for (int from = slot * group; from < padded; from += slots * group) {
      int to = Math.min(padded, from + group);
      for (int column = from; column < to; column++) {
        if (column % BAND == 0) {
          x.clear(column / BAND);
        }
        x.doubles[x.index(column, column)] = -1;
      }
      for (int row = from; row < padded; row += BAND) {
        if (row > from) {
          products.multiply(
              Form.TRANSPOSED, x, row, row + BAND, from, to, factor, 0, x, from, row, true);
        }
        for (int column = from; column < to; column += BAND) {
          solveBand(x, row, column);
        }
      }
      for (int column = from; column < to; column++) {
        int top = x.index(0, column);
        double sum = 0;
        for (int row = column; row < size; row++) {
          sum += x.doubles[top + row * BAND] * x.doubles[top + row * BAND];
        }
        work[column] = sum;
      }
    }
  }

  double logDeterminant() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum -= 2 * Math.log(reciprocals[i]);
    }
    return sum;
  }
}
