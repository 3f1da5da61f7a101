package dev.backprop.kernel;

/**
 * The kernels for one case, on a band of a weight matrix's columns that is up to 8 vectors wide.
 * They walk down its rows with the band's part of a row or a column in registers.
 */
abstract class Band {
  /** {@code z = W' x}. */
  abstract void forward(Matrix z, int zAt, Matrix w, int wAt, Matrix x, int xAt, int rows);

  /** Adds {@code W d} to c, or writes it there. The scratch space has a vector for each row. */
  abstract void backward(
      Matrix c, int cAt, Matrix w, int wAt, Matrix d, int dAt, Matrix scratch, boolean add);

  /** {@code W += scale x d'}. */
  abstract void addOuter(Matrix w, int wAt, Matrix x, int xAt, Matrix d, int dAt, double scale);
}
