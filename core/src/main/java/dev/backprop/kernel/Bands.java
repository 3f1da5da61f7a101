package dev.backprop.kernel;

import org.jspecify.annotations.Nullable;

/** Internal: products of a weight matrix with one case, which is a panel of narrow matrices. */
public final class Bands {
  private static final int MOST_VECTORS = 4;
  private static final @Nullable Band[] KERNELS = new Band[2 * MOST_VECTORS];

  private final Band[] bands;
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
    bands = new Band[PanelMatrix.ceilDiv(vectors, MOST_VECTORS)];
    for (int i = 0; i < bands.length; i++) {
      bands[i] = kernels(precision, Math.min(MOST_VECTORS, vectors - i * MOST_VECTORS));
    }
    scratch = PanelMatrix.zeros(precision, backwardRows, 1);
  }

  private static synchronized Band kernels(Precision precision, int vectors) {
    int slot = (precision == Precision.FLOAT32 ? 0 : MOST_VECTORS) + vectors - 1;
    Band band = KERNELS[slot];
    if (band == null) {
      band = Backend.shaped(Band.class, precision, vectors);
      KERNELS[slot] = band;
    }
    return band;
  }

  /** {@code z = W' x}. */
  public void forward(PanelMatrix z, PanelMatrix w, PanelMatrix x, int panel) {
    for (int done = 0; done < bands.length; done++) {
      // Every other step runs backward, and so begins with weights that are still in the cache.
      int i = (panel & 1) == 0 ? done : bands.length - 1 - done;
      int column = i * bandWidth;
      bands[i].forward(z, z.at(panel) + column, w, w.index(0, column), x, x.at(panel), x.rows);
    }
  }

  /** {@code c = W d}, with the rows of W from {@code firstRow} on. The spare rows of d are zero. */
  public void backward(
      PanelMatrix c, PanelMatrix w, int firstRow, PanelMatrix d, int panel, boolean add) {
    for (int i = 0, column = 0; i < bands.length; i++, column += bandWidth) {
      int wAt = w.index(firstRow, column);
      bands[i].backward(scratch, c.rows, w, wAt, d, d.at(panel) + column, i > 0);
    }
    Sums.of(c.precision()).addLanes(c, c.at(panel), scratch, add);
  }

  /** {@code W += scale x d'}. */
  public void addOuter(PanelMatrix w, PanelMatrix x, PanelMatrix d, int panel, double scale) {
    for (int i = 0, column = 0; i < bands.length; i++, column += bandWidth) {
      bands[i].addOuter(w, w.index(0, column), x, x.at(panel), d, d.at(panel) + column, scale);
    }
  }
}
