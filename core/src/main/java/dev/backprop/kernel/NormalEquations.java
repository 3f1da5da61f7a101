package dev.backprop.kernel;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.TileShape.Form;
import dev.backprop.util.Checks;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/**
 * The normal equations of a least-squares problem, {@code A = J'J} and {@code b = J'e}, in float64.
 * Rows of J are added a block at a time, so J is never held whole.
 */
public final class NormalEquations {
  /** The most unknowns. */
  public static final int MAX_SIZE = 20_000;

  private static final int BLOCK_ROWS = 128;
  private static final int STRIP = 32;

  private final int size;
  private final int slots;
  private final Team team;

  /** A; only what is on or above the diagonal counts. */
  private final PanelMatrix upper;

  private final double[] right;
  private final Cholesky cholesky;
  private final PanelMatrix block;
  private int pending;
  private final AtomicInteger nextStrip = new AtomicInteger();
  private final IntConsumer addStrips = this::addStrips;

  /** Equations of zeros. Refuses a size past the limit or the heap. */
  public NormalEquations(int size, int threads) {
    require(size > 0 && size <= MAX_SIZE, "least squares takes 1 to 20,000 unknowns", size);
    require(threads > 0, "there must be at least one thread", threads);
    // A, its factor, that factor's inverse, and the engine's own sums.
    Checks.requireMemory(
        3.5 * Double.BYTES * size * size,
        "least squares on " + size + " weights",
        "use a smaller network or a trainer such as lbfgs or adam");
    this.size = size;
    this.slots = Math.max(1, Math.min(threads, size / STRIP));
    this.team = new Team(slots);
    int padded = PanelMatrix.roundUp(size, Precision.FLOAT64.panelLanes());
    this.upper = PanelMatrix.zeros(Precision.FLOAT64, padded, padded);
    this.right = new double[size];
    this.cholesky = new Cholesky(size, threads);
    this.block = PanelMatrix.zeros(Precision.FLOAT64, BLOCK_ROWS, size);
  }

  public int size() {
    return size;
  }

  public void clear() {
    for (int column = 0; column < size; column += upper.lanes) {
      Arrays.fill(
          upper.doubles, upper.index(0, column), upper.index(column + upper.lanes, column), 0);
    }
    Arrays.fill(right, 0);
    pending = 0;
  }

  /** Adds {@code scale J'J} and {@code scale J'e}, for the first {@code count} rows of J. */
  public void add(Rows jacobian, double[] residuals, int count, double scale) {
    require(
        jacobian.width() == size,
        "a row of J must have a number for each unknown",
        jacobian.width());
    double root = Math.sqrt(scale);
    for (int row = 0; row < count; row++) {
      addRow(jacobian, row * size, root);
      for (int i = 0; i < size; i++) {
        right[i] += scale * residuals[row] * jacobian.read(row * size + i);
      }
    }
  }

  /** Internal: adds to A the outer square of {@code factor} times a column of a narrow matrix. */
  public void addRow(PanelMatrix columns, int panel, double factor) {
    addRow((Storage) columns, columns.at(panel), factor);
  }

  private void addRow(Storage values, int start, double factor) {
    for (int column = 0; column < size; column += block.lanes) {
      int at = block.index(pending, column);
      int count = Math.min(block.lanes, size - column);
      for (int lane = 0; lane < count; lane++) {
        block.doubles[at + lane] = factor * values.read(start + column + lane);
      }
    }
    if (++pending == BLOCK_ROWS) {
      flush();
    }
  }

  private void flush() {
    if (pending > 0) {
      nextStrip.set(0);
      team.run(slots, addStrips);
      pending = 0;
    }
  }

  private void addStrips(int slot) {
    Products products = Products.of(Precision.FLOAT64);
    for (int from; (from = nextStrip.getAndAdd(STRIP)) < size; ) {
      for (int row = from; row < Math.min(size, from + STRIP); row += upper.lanes) {
        int end = row + upper.lanes;
        products.multiply(
            Form.TRANSPOSED, upper, row, end, row, upper.rows, block, 0, block, 0, pending, true);
      }
    }
  }

  /** Internal: sets an element of A and its mirror image. Threads may set different ones. */
  void set(int row, int column, double value) {
    upper.doubles[upper.index(Math.min(row, column), Math.max(row, column))] = value;
  }

  /** Internal: b itself, for the engine to fill. */
  public double[] rightSide() {
    return right;
  }

  /** Copies out b. */
  public void halfGradient(double[] values) {
    System.arraycopy(right, 0, values, 0, size);
  }

  /** An element of A. */
  public double get(int row, int column) {
    flush();
    return upper.doubles[upper.index(Math.min(row, column), Math.max(row, column))];
  }

  /** The lower triangle of A by rows, and then b: what machines exchange to add their parts. */
  public double[] packed() {
    double[] packed = new double[size * (size + 3) / 2];
    int at = 0;
    for (int row = 0; row < size; row++) {
      for (int column = 0; column <= row; column++) {
        packed[at++] = get(row, column);
      }
    }
    System.arraycopy(right, 0, packed, at, size);
    return packed;
  }

  /** Adds what {@link #packed} gave. */
  public void addPacked(double[] packed) {
    int at = 0;
    for (int row = 0; row < size; row++) {
      for (int column = 0; column <= row; column++) {
        set(row, column, get(row, column) + packed[at++]);
      }
    }
    for (int i = 0; i < size; i++) {
      right[i] += packed[at + i];
    }
  }

  /**
   * Solves {@code (A + diag(damping)) solution = right}, and leaves A and b as they were.
   *
   * @return false if the matrix is not positive definite to working precision
   */
  public boolean solve(double[] damping, double[] right, double[] solution) {
    flush();
    if (!cholesky.factor(upper, damping)) {
      return false;
    }
    cholesky.solve(right, solution);
    return true;
  }

  /** Writes the diagonal of the inverse of the matrix of the last successful solve. */
  public void inverseDiagonal(double[] diagonal) {
    cholesky.inverseDiagonal(diagonal);
  }

  /** The logarithm of the determinant of the matrix of the last successful solve. */
  public double logDeterminant() {
    return cholesky.logDeterminant();
  }
}
