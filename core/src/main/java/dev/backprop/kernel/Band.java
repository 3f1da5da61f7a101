package dev.backprop.kernel;

/**
 * The kernels for one case, on a band of a weight matrix's columns that is up to 4 vectors wide.
 * They walk down its rows with the band's part of a row or a column in registers.
 */
abstract class Band {
  /** {@code z = W' x}. */
  abstract void forward(
      PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows);

  /** Adds {@code W d} to parts, or writes it there, as a vector for each row to be summed. */
  abstract void backward(
      PanelMatrix parts, int rows, PanelMatrix w, int wAt, PanelMatrix d, int dAt, boolean add);

  /** {@code W += scale x d'}. */
  abstract void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale);
}
