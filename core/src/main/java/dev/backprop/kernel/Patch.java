package dev.backprop.kernel;

/**
 * Internal: a rectangle of a wide matrix. It starts at a panel's first column, and has a multiple
 * of 4 rows unless it reaches the last.
 */
public record Patch(int fromRow, int toRow, int fromColumn, int toColumn) {
  long area() {
    return (long) (toRow - fromRow) * (toColumn - fromColumn);
  }
}
