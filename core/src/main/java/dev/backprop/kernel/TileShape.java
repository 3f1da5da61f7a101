package dev.backprop.kernel;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;

/**
 * The part of a product that one call of a {@link Tile} computes.
 *
 * @param vectors its width, in vectors
 */
record TileShape(Form form, int rows, int vectors) {
  enum Form {
    /** {@code C = A B}. */
    PLAIN,
    /** {@code C = A' B}. */
    TRANSPOSED,
    /** {@code c' = a' B}, where a and c are columns of narrow matrices. */
    ONE_ROW
  }

  /** The shape that {@link Backend#tile} gave to the class of {@code lookup}. */
  static TileShape of(MethodHandles.Lookup lookup) {
    try {
      return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, TileShape.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a tile cannot read its shape", e);
    }
  }
}
