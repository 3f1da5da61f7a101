package dev.backprop.kernel;

/** Internal: the loops that walk down the rows of a panel, with a vector or two in hand. */
public abstract class RowLoops {
  /** The rows of a panel that {@link #laneProducts} takes as one, to have more columns at once. */
  public static final int STACK = 4;

  private static final Twins<RowLoops> FLOAT32 = new Twins<>(RowLoops.class, Precision.FLOAT32);
  private static final Twins<RowLoops> FLOAT64 = new Twins<>(RowLoops.class, Precision.FLOAT64);

  RowLoops() {}

  /** The loops for one call. */
  public static RowLoops of(Precision precision) {
    return (precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64).get();
  }

  /**
   * A product in which each column has weights of its own: {@code c[to] = sum of w[to n + from]
   * x[from]} over n inputs. Each of these values fills {@link #STACK} rows, except for the row of
   * ones at the top of x, if there is a bias.
   */
  public abstract void laneProducts(
      PanelMatrix c, PanelMatrix w, PanelMatrix x, int panel, boolean bias);

  /**
   * Makes y the softmax of each column of a wide panel of z. It subtracts the column's largest
   * number from z, so that no exponential overflows, and writes the divisor to the first row of
   * totals.
   */
  abstract void softmax(PanelMatrix y, PanelMatrix z, PanelMatrix totals, int panel);

  /**
   * For each column of a wide panel, writes weight times {@code sum(t)} and {@code sum(t z)} to the
   * second and third rows of totals, and {@code d = weight (y sum(t) - t)}.
   */
  abstract void softmaxDeltas(
      PanelMatrix d,
      PanelMatrix y,
      PanelMatrix z,
      PanelMatrix t,
      PanelMatrix weight,
      PanelMatrix totals,
      int panel);
}
