package dev.backprop.kernel;

/**
 * The innermost part of a matrix product: a few rows by a few vectors of C, held in registers while
 * they sum over the depth. Each sum runs in order from what C held, so no way of cutting a product
 * into tiles or among threads changes a bit of it.
 */
abstract class Tile {
  private static final PanelMatrix ZEROS32 = PanelMatrix.zeros(Precision.FLOAT32, 8, 1);
  private static final PanelMatrix ZEROS64 = PanelMatrix.zeros(Precision.FLOAT64, 8, 1);

  /**
   * Computes the tile whose first elements lie at these indices, and some of those below it.
   *
   * @param count how many tiles
   * @param add whether to add to C, or to overwrite it
   */
  final void run(
      PanelMatrix c,
      int cAt,
      PanelMatrix a,
      int aAt,
      PanelMatrix b,
      int bAt,
      int depth,
      int count,
      boolean add) {
    run(c, cAt, a, aAt, b, bAt, depth, count, add ? c : c.single ? ZEROS32 : ZEROS64, add ? -1 : 0);
  }

  /**
   * The sum at index i starts from {@code initial[i & mask]}. With a branch in its place, the code
   * that the compiler makes would depend on the first calls, and is sometimes a third slower.
   */
  abstract void run(
      PanelMatrix c,
      int cAt,
      PanelMatrix a,
      int aAt,
      PanelMatrix b,
      int bAt,
      int depth,
      int count,
      PanelMatrix initial,
      int mask);
}
