package dev.backprop.kernel;

/**
 * The part of a product that one call of a {@link Tile} computes.
 *
 * @param vectors its width, in vectors
 */
record TileShape(Form form, int rows, int vectors) {
  /** The rows of a narrow matrix that is the A of {@link Form#LINES}. */
  static final int LINE = 256;

  enum Form {
    /** {@code C = A B}. */
    PLAIN,
    /** {@code C = A' B}. */
    TRANSPOSED,
    /** {@code C = A' B}, where A is narrow, so that each of its columns is one line of numbers. */
    LINES;

    /** How far apart in A lie the factors of two rows of C. */
    int rowStep(Precision precision) {
      return this == LINES
          ? PanelMatrix.narrowStride(precision, LINE)
          : this == PLAIN ? precision.panelLanes() : 1;
    }
  }
}
