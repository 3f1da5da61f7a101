package dev.backprop.kernel;

/**
 * The normal equations of a least-squares problem, {@code A = J'J} and {@code b = J'e}, in float64.
 * Rows of J are added a block at a time, so J is never held whole.
 */
public final class NormalEquations {
  /** The most unknowns. */
  public static final int MAX_SIZE = 20_000;

  /** Equations of zeros. Refuses a size past the limit or the heap. */
  public NormalEquations(int size, int threads) {}

  public int size() {
    throw new UnsupportedOperationException();
  }

  public void clear() {
    throw new UnsupportedOperationException();
  }

  /** Adds {@code scale J'J} and {@code scale J'e}, for the first {@code count} rows of J. */
  public void add(Rows jacobian, double[] residuals, int count, double scale) {
    throw new UnsupportedOperationException();
  }

  /** Copies out b. */
  public void halfGradient(double[] values) {
    throw new UnsupportedOperationException();
  }

  /** An element of A. */
  public double get(int row, int column) {
    throw new UnsupportedOperationException();
  }

  /** The lower triangle of A by rows, and then b: what machines exchange to add their parts. */
  public double[] packed() {
    throw new UnsupportedOperationException();
  }

  /** Adds what {@link #packed} gave. */
  public void addPacked(double[] packed) {
    throw new UnsupportedOperationException();
  }

  /**
   * Solves {@code (A + diag(damping)) solution = right}, and leaves A and b as they were.
   *
   * @return false if the matrix is not positive definite to working precision
   */
  public boolean solve(double[] damping, double[] right, double[] solution) {
    throw new UnsupportedOperationException();
  }

  /** Writes the diagonal of the inverse of the matrix of the last successful solve. */
  public void inverseDiagonal(double[] diagonal) {
    throw new UnsupportedOperationException();
  }

  /** The logarithm of the determinant of the matrix of the last successful solve. */
  public double logDeterminant() {
    throw new UnsupportedOperationException();
  }
}
