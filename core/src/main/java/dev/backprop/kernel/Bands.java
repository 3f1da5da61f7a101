package dev.backprop.kernel;

/** Internal: products of a weight matrix with one case, which is a panel of narrow matrices. */
public final class Bands {
  private static final int MOST_VECTORS = 4;
  private static final Twins<Band>[] FLOAT32 =
      Twins.forShapes(Band.class, Precision.FLOAT32, 1, 2, 3, 4);
  private static final Twins<Band>[] FLOAT64 =
      Twins.forShapes(Band.class, Precision.FLOAT64, 1, 2, 3, 4);

  private final Twins<Band> whole;
  private final Twins<Band> last;
  private final int count;
  private final int bandWidth;
  private final PanelMatrix scratch;

  /**
   * Products with a matrix of this width.
   *
   * @param backwardRows the most rows that {@link #backward} will write
   */
  public Bands(Precision precision, int width, int backwardRows) {
    int vectors = PanelMatrix.ceilDiv(width, Backend.vectorLanes(precision));
    bandWidth = MOST_VECTORS * Backend.vectorLanes(precision);
    count = PanelMatrix.ceilDiv(vectors, MOST_VECTORS);
    Twins<Band>[] byWidth = precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
    whole = byWidth[MOST_VECTORS - 1];
    last = byWidth[(vectors - 1) % MOST_VECTORS];
    scratch = PanelMatrix.zeros(precision, backwardRows, 1);
  }

  private Band band(int index) {
    return (index == count - 1 ? last : whole).get();
  }

  /** {@code z = W' x}. */
  public void forward(PanelMatrix z, PanelMatrix w, PanelMatrix x, int panel) {
    for (int done = 0; done < count; done++) {
      // Every other step runs backward, and so begins with weights that are still in the cache.
      int i = (panel & 1) == 0 ? done : count - 1 - done;
      int column = i * bandWidth;
      band(i).forward(z, z.at(panel) + column, w, w.index(0, column), x, x.at(panel), x.rows);
    }
  }

  /** {@code c = W d}, with the rows of W from {@code firstRow} on. The spare rows of d are zero. */
  public void backward(
      PanelMatrix c, PanelMatrix w, int firstRow, PanelMatrix d, int panel, boolean add) {
    for (int i = 0, column = 0; i < count; i++, column += bandWidth) {
      int wAt = w.index(firstRow, column);
      band(i).backward(scratch, c.rows, w, wAt, d, d.at(panel) + column, i > 0);
    }
    Sums.of(c.precision()).addLanes(c, c.at(panel), scratch, add);
  }

  /** {@code W += scale x d'}. */
  public void addOuter(PanelMatrix w, PanelMatrix x, PanelMatrix d, int panel, double scale) {
    for (int i = 0, column = 0; i < count; i++, column += bandWidth) {
      band(i).addOuter(w, w.index(0, column), x, x.at(panel), d, d.at(panel) + column, scale);
    }
  }
}
