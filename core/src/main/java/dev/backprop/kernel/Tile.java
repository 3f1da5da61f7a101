package dev.backprop.kernel;

/**
 * The innermost part of a matrix product: a few rows by a few vectors of C, held in registers while
 * they sum over the depth. Each sum runs in order from what C held, so no way of cutting a product
 * into tiles or among threads changes a bit of it.
 */
abstract class Tile {
  /**
   * Computes the tile whose first elements lie at these indices, and some of those below it.
   *
   * @param count how many tiles
   * @param add whether to add to C, or to overwrite it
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
      boolean add);
}
