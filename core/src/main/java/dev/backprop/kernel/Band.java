package dev.backprop.kernel;

/**
 * The kernels for one case, on a band of a weight matrix's columns. They walk down its rows with
 * the band's part of a row or a column in registers. A band is up to 8 vectors wide for {@link
 * #forward}, and up to 4 for the others.
 */
abstract class Band {
  /**
   * So few sums would leave the multipliers waiting. So in a band of up to this many vectors, every
   * other row, counted from the last, goes to a second set of them.
   */
  static final int MOST_PAIRED = 4;

  /** {@code z = W' x}. */
  abstract void forward(
      PanelMatrix z, int zAt, PanelMatrix w, int wAt, PanelMatrix x, int xAt, int rows);

  /** Adds {@code W d} to parts, or writes it there, as a vector for each row to be summed. */
  abstract void backward(
      PanelMatrix parts,
      int partsAt,
      int rows,
      PanelMatrix w,
      int wAt,
      PanelMatrix d,
      int dAt,
      boolean add);

  /** {@code W += scale x d'}. */
  abstract void addOuter(
      PanelMatrix w, int wAt, PanelMatrix x, int xAt, PanelMatrix d, int dAt, double scale);
}
