package dev.backprop.kernel;

import dev.backprop.kernel.TileShape.Form;

/** Internal: matrix products, cut into blocks for the caches and into tiles for the registers. */
public final class Products {
  private static final Products FLOAT32 = new Products(Precision.FLOAT32);
  private static final Products FLOAT64 = new Products(Precision.FLOAT64);

  /** A panel of A and a panel of B, of this depth, fit in the first cache together. */
  private static final int DEPTH_BLOCK = 256;

  /** The cache lines of B that stay in the second cache while the rows of A pass by. */
  private static final int BLOCK_LINES = 4096;

  private static final int MOST = 8;

  /** Only 512-bit x86 has the 32 registers that 8 rows of two vectors need. */
  private static final boolean MANY_REGISTERS = Backend.BITS == 512;

  private final Precision precision;
  private final int panelLanes;
  private final int vectorLanes;
  private final int vectorShift;
  private final Twins<Tile>[] tiles;

  private Products(Precision precision) {
    this.precision = precision;
    this.panelLanes = precision.panelLanes();
    this.vectorLanes = Backend.vectorLanes(precision);
    this.vectorShift = Integer.numberOfTrailingZeros(vectorLanes);
    Form[] forms = Form.values();
    Object[] shapes = new Object[forms.length * MOST * 2];
    for (int i = 0; i < shapes.length; i++) {
      shapes[i] = new TileShape(forms[i / 2 / MOST], i / 2 % MOST + 1, i % 2 + 1);
    }
    this.tiles = Twins.forShapes(Tile.class, precision, shapes);
  }

  public static Products of(Precision precision) {
    return precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
  }

  /** Roughly the time of a product with this many rows and columns, for each step of its depth. */
  public double cost(int rows, int columns) {
    int vectors = PanelMatrix.ceilDiv(columns, vectorLanes);
    int padded = rows <= fewRows() ? Math.max(4, rows) : PanelMatrix.roundUp(rows, 4);
    return padded * (vectors + 0.3 * (vectors % 2));
  }

  /** Up to this many rows go in one tile of their own height. */
  private static int fewRows() {
    return MANY_REGISTERS ? MOST : 5;
  }

  /** {@code C = W' X}, in some panels of wide X and C, and rows from the start of a panel of W. */
  public void forward(
      PanelMatrix c,
      int fromRow,
      int toRow,
      PanelMatrix w,
      PanelMatrix x,
      int fromPanel,
      int toPanel) {
    int from = fromPanel * panelLanes;
    multiply(
        Form.TRANSPOSED, c, fromRow, toRow, from, toPanel * panelLanes, w, 0, x, 0, x.rows, false);
  }

  /** {@code C = W D} for wide C and D, with the rows of W from {@code firstRow} on. */
  public void backward(
      PanelMatrix c,
      PanelMatrix w,
      int firstRow,
      PanelMatrix d,
      int fromPanel,
      int toPanel,
      boolean add) {
    int from = fromPanel * panelLanes;
    multiply(Form.PLAIN, c, 0, c.rows, from, toPanel * panelLanes, w, firstRow, d, 0, d.rows, add);
  }

  /** {@code C = A B} within a patch of C, over the first {@code depth} columns of A. */
  public void multiply(
      PanelMatrix c, Patch patch, PanelMatrix a, PanelMatrix b, int depth, boolean add) {
    multiply(
        Form.PLAIN,
        c,
        patch.fromRow(),
        patch.toRow(),
        patch.fromColumn(),
        patch.toColumn(),
        a,
        0,
        b,
        0,
        depth,
        add);
  }

  /**
   * The product of wide matrices. The first column is the start of a panel, and so is the first row
   * if A is transposed, or else the first of the depth. Up to 3 rows past the last may be written.
   *
   * @param shift row r of C belongs to row {@code r + shift} of A, as the product sees it
   */
  void multiply(
      Form form,
      PanelMatrix c,
      int fromRow,
      int toRow,
      int fromColumn,
      int toColumn,
      PanelMatrix a,
      int shift,
      PanelMatrix b,
      int fromDepth,
      int toDepth,
      boolean add) {
    int depthBlock = toDepth - fromDepth;
    if (depthBlock > DEPTH_BLOCK) {
      int blocks = PanelMatrix.ceilDiv(depthBlock, DEPTH_BLOCK);
      depthBlock = PanelMatrix.roundUp(PanelMatrix.ceilDiv(depthBlock, blocks), panelLanes);
    }
    int columnBlock =
        depthBlock <= 64 ? 64 * panelLanes : (BLOCK_LINES / depthBlock & ~1) * panelLanes;
    // A row of biases often makes one more than a multiple of 4, which the last tile takes in.
    boolean oneMore = form == Form.PLAIN && ((toRow - fromRow) & 3) == 1;
    int endRow =
        oneMore || toRow - fromRow <= fewRows() ? toRow : fromRow + ((toRow - fromRow + 3) & ~3);
    for (int column = fromColumn; column < toColumn; column += columnBlock) {
      int endColumn = Math.min(toColumn, column + columnBlock);
      for (int k = fromDepth; k < toDepth; k += depthBlock) {
        int depth = Math.min(depthBlock, toDepth - k);
        for (int row = fromRow, rows; row < endRow; row += rows) {
          int aAt =
              form == Form.PLAIN
                  ? a.index(row + shift, k)
                  : form == Form.LINES ? a.at(k, row + shift) : a.index(k, row + shift);
          rows = endRow - row <= panelLanes + 1 ? endRow - row : panelLanes;
          strip(form, c, row, rows, column, endColumn, a, aAt, b, k, depth, add || k > fromDepth);
        }
      }
    }
  }

  /** About a panel's worth of rows, whose part of A stays in the first cache. */
  private void strip(
      Form form,
      PanelMatrix c,
      int row,
      int rows,
      int fromColumn,
      int toColumn,
      PanelMatrix a,
      int aAt,
      PanelMatrix b,
      int k,
      int depth,
      boolean add) {
    int pairs = (toColumn - fromColumn + vectorLanes - 1) >> vectorShift >> 1;
    int pairsEnd = fromColumn + 2 * vectorLanes * pairs;
    int tallest = MANY_REGISTERS ? MOST : 4;
    int whole = MANY_REGISTERS ? rows >> 3 : (rows >> 2) - (rows > 4 ? rows & 1 : 0);
    int done = whole * tallest;
    if (pairs > 0 && whole > 0) {
      Tile tile = tile(form, tallest, 2);
      for (int column = fromColumn; column < pairsEnd; column += 2 * vectorLanes) {
        tile.run(c, c.index(row, column), a, aAt, b, b.index(k, column), depth, whole, add);
      }
    }
    if (pairs > 0 && done < rows) {
      Tile tile = tile(form, rows - done, 2);
      int below = aAt + done * form.rowStep(precision);
      for (int column = fromColumn; column < pairsEnd; column += 2 * vectorLanes) {
        tile.run(c, c.index(row + done, column), a, below, b, b.index(k, column), depth, 1, add);
      }
    }
    for (int top = 0; pairsEnd < toColumn && top < rows; top += MOST) {
      int cAt = c.index(row + top, pairsEnd);
      int below = aAt + top * form.rowStep(precision);
      tile(form, Math.min(MOST, rows - top), 1)
          .run(c, cAt, a, below, b, b.index(k, pairsEnd), depth, 1, add);
    }
  }

  @SuppressWarnings("EnumOrdinal") // An index into a cache that is never stored.
  private Tile tile(Form form, int rows, int vectors) {
    return tiles[(form.ordinal() * MOST + rows - 1) * 2 + vectors - 1].get();
  }
}
