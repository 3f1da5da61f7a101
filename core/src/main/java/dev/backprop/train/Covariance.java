package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.Arrays;

/** A covariance matrix C, full or diagonal, with a Cholesky factor L for drawing from it. */
final class Covariance {
  private final boolean diagonal;

  /** Each row up to the diagonal; or, of a diagonal matrix, that element alone. */
  private final double[][] matrix;

  private final double[][] factor;

  Covariance(int size, boolean diagonal) {
    this.diagonal = diagonal;
    matrix = new double[size][];
    factor = new double[size][];
    for (int row = 0; row < size; row++) {
      matrix[row] = new double[diagonal ? 1 : row + 1];
      factor[row] = new double[matrix[row].length];
    }
  }

  void setIdentity() {
    for (int row = 0; row < matrix.length; row++) {
      Arrays.fill(matrix[row], 0);
      matrix[row][matrix[row].length - 1] = 1;
      Vectors.copy(matrix[row], factor[row]);
    }
  }

  /** {@code y = L z}, which has covariance C if z is standard normal. */
  void shape(double[] z, double[] y) {
    for (int row = 0; row < y.length; row++) {
      y[row] = diagonal ? factor[row][0] * z[row] : Vectors.dot(factor[row], z);
    }
  }

  void scale(double by) {
    for (double[] row : matrix) {
      Vectors.scale(by, row, row);
    }
  }

  /** {@code C += weight y y'}. */
  void add(double weight, double[] y) {
    for (int row = 0; row < y.length; row++) {
      if (diagonal) {
        matrix[row][0] += weight * y[row] * y[row];
      } else {
        Vectors.addScaled(matrix[row], weight * y[row], y, matrix[row]);
      }
    }
  }

  /** Brings L up to date; false if C is no longer positive definite. */
  boolean refactor() {
    for (int row = 0; row < matrix.length; row++) {
      double[] own = factor[row];
      int last = own.length - 1;
      // The zeros ahead of each column let whole rows be multiplied.
      Arrays.fill(own, 0);
      for (int column = 0; column < last; column++) {
        double known = Vectors.dot(factor[column], own);
        own[column] = (matrix[row][column] - known) / factor[column][column];
      }
      own[last] = Math.sqrt(matrix[row][last] - Vectors.dot(own, own));
      if (!(own[last] > 0)) {
        return false;
      }
    }
    return true;
  }

  double largestDeviation() {
    double largest = 0;
    for (double[] row : matrix) {
      largest = Math.max(largest, row[row.length - 1]);
    }
    return Math.sqrt(largest);
  }

  void exchange(State state) {
    state.rows("covariance", matrix);
    state.rows("covariance.factor", factor);
  }
}
