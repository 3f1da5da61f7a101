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
   * @param backwardRows the most rows that {@link #backward} will write
   */
  public Bands(Precision precision, int width, int backwardRows) {
    kernels = precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
    lanes = Backend.vectorLanes(precision);
    vectors = PanelMatrix.ceilDiv(width, lanes);
    scratch = PanelMatrix.zeros(precision, backwardRows, 1);
  }

  /** The kernels for up to {@code most} vectors, from the first on. */
  private Band band(int first, int most) {
    return kernels[Math.min(most, vectors - first) - 1].get();
  }

  /** {@code z = W' x}. */
  public void forward(PanelMatrix z, PanelMatrix w, PanelMatrix x, int panel) {
    // Every other call runs backward, and so begins with weights that are still in the cache.
    reversed = !reversed;
    int last = (vectors - 1) & -FORWARD_VECTORS;
    for (int done = 0; done < vectors; done += FORWARD_VECTORS) {
      int first = reversed ? last - done : done;
      int column = first * lanes;
      band(first, FORWARD_VECTORS)
          .forward(z, z.at(panel) + column, w, w.index(0, column), x, x.at(panel), x.rows);
    }
  }

  /** {@code c = W d}, with the rows of W from {@code firstRow} on. The spare rows of d are zero. */
  public void backward(
      PanelMatrix c, PanelMatrix w, int firstRow, PanelMatrix d, int panel, boolean add) {
    for (int first = 0; first < vectors; first += BACKWARD_VECTORS) {
      int column = first * lanes;
      band(first, BACKWARD_VECTORS)
          .backward(
              scratch, c.rows, w, w.index(firstRow, column), d, d.at(panel) + column, first > 0);
    }
    Sums.of(c.precision()).addLanes(c, c.at(panel), scratch, add);
  }

  /** {@code W += scale x d'}. */
  public void addOuter(PanelMatrix w, PanelMatrix x, PanelMatrix d, int panel, double scale) {
    for (int first = 0; first < vectors; first += BACKWARD_VECTORS) {
      int column = first * lanes;
      band(first, BACKWARD_VECTORS)
          .addOuter(w, w.index(0, column), x, x.at(panel), d, d.at(panel) + column, scale);
    }
  }
}
