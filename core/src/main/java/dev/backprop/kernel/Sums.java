package dev.backprop.kernel;

/** Sums of short runs of numbers, in a fixed order. */
abstract class Sums {
  private static final Sums FLOAT32 = Backend.plain(Sums.class, Precision.FLOAT32, null);
  private static final Sums FLOAT64 = Backend.plain(Sums.class, Precision.FLOAT64, null);

  static Sums of(Precision precision) {
    return precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
  }

  abstract double sum(PanelMatrix x, int i, int n);

  /** Adds the sum of each of some vectors to a column of c, or writes it there. */
  abstract void addLanes(
      PanelMatrix c, int at, PanelMatrix vectors, int from, int count, boolean add);

  abstract double dot(PanelMatrix x, int i, PanelMatrix y, int j, int n);
}
