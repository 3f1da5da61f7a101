package dev.backprop.kernel;

/** Internal: products of a weight matrix with one case, which is a panel of narrow matrices. */
public final class Bands {
  private static final Object[] WIDTHS = {1, 2, 3, 4, 5, 6, 7, 8};
  private static final Twins<Band>[] FLOAT32 =
      Twins.forShapes(Band.class, Precision.FLOAT32, WIDTHS);
  private static final Twins<Band>[] FLOAT64 =
      Twins.forShapes(Band.class, Precision.FLOAT64, WIDTHS);
  private static final int FORWARD_VECTORS = 8;
  private static final int BACKWARD_VECTORS = 4;

  /** The kernels of each width. */
  private final Twins<Band>[] kernels;

  private final int vectors;
  private final int lanes;
  private final PanelMatrix scratch;
  private boolean reversed;

  /**
   * Products with a matrix of this width.
   *
   * @param backwardRows its rows, if {@link #backward} or {@link #multiply} will be called
   */
  public Bands(Precision precision, int width, int backwardRows) {
    kernels = precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
    lanes = Backend.vectorLanes(precision);
    vectors = PanelMatrix.ceilDiv(width, lanes);
    scratch = PanelMatrix.zeros(precision, backwardRows, 1);
  }

  private Band band(int remainingVectors, int most) {
    return kernels[Math.min(most, remainingVectors) - 1].get();
  }

  /** Whether {@link #multiply} is faster than tiles for a matrix of this width. */
  public static boolean suits(Precision precision, int width) {
    return 4 * width <= Backend.vectorLanes(precision);
  }

  /** {@code z = W' x}. */
  public void forward(PanelMatrix z, PanelMatrix w, PanelMatrix x, int panel) {
    // Every other call runs backward, and so begins with weights that are still in the cache.
    reversed = !reversed;
    int last = (vectors - 1) & -FORWARD_VECTORS;
    for (int done = 0; done < vectors; done += FORWARD_VECTORS) {
      int first = reversed ? last - done : done;
      int column = first * lanes;
      band(vectors - first, FORWARD_VECTORS)
          .forward(z, z.at(panel) + column, w, w.index(0, column), x, x.at(panel), x.rows);
    }
  }

  /** {@code c = W d}, with the rows of W from {@code firstRow} on. The spare rows of d are zero. */
  public void backward(
      PanelMatrix c, PanelMatrix w, int firstRow, PanelMatrix d, int panel, boolean add) {
    dots(c, c.at(panel), w, firstRow, c.rows, vectors, d, panel, add);
  }

  /**
   * {@code G = X D} within a patch of G, where X is wide and D has few columns, each a narrow
   * panel. Threads may take different rows. The rest of the last vector of D is zero.
   */
  public void multiply(
      PanelMatrix g, Patch patch, PanelMatrix x, PanelMatrix d, int depth, boolean add) {
    int rows = patch.toRow() - patch.fromRow();
    int count = PanelMatrix.ceilDiv(depth, lanes);
    for (int column = patch.fromColumn(); column < patch.toColumn(); column++) {
      dots(g, g.index(patch.fromRow(), column), x, patch.fromRow(), rows, count, d, column, add);
    }
  }

  /** The products of some rows of w with a panel of d, over their first {@code count} vectors. */
  private void dots(
      PanelMatrix c,
      int cAt,
      PanelMatrix w,
      int firstRow,
      int rows,
      int count,
      PanelMatrix d,
      int panel,
      boolean add) {
    int parts = scratch.origin + firstRow * lanes;
    for (int first = 0; first < count; first += BACKWARD_VECTORS) {
      int column = first * lanes;
      band(count - first, BACKWARD_VECTORS)
          .backward(
              scratch,
              parts,
              rows,
              w,
              w.index(firstRow, column),
              d,
              d.at(panel) + column,
              first > 0);
    }
    Sums.of(c.precision()).addLanes(c, cAt, scratch, parts, rows, add);
  }

  /** {@code W += scale x d'}. */
  public void addOuter(PanelMatrix w, PanelMatrix x, PanelMatrix d, int panel, double scale) {
    for (int first = 0; first < vectors; first += BACKWARD_VECTORS) {
      int column = first * lanes;
      band(vectors - first, BACKWARD_VECTORS)
          .addOuter(w, w.index(0, column), x, x.at(panel), d, d.at(panel) + column, scale);
    }
  }
}
