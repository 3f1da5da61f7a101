package dev.backprop.kernel;

import java.util.Arrays;

/**
 * Internal: a matrix in the layout that the kernels read with no packing. Its columns are cut into
 * panels, and a panel holds its part of each row, row after row.
 *
 * <p>In a wide matrix a panel is one cache line across, so a kernel that walks down the rows has a
 * constant stride, which lets the compiler drop its bounds checks. In a narrow one it is a single
 * column, for work on one case at a time. Kernels may write past the last row of a panel, so there
 * is spare room there. Panels before the first, the lead, hold a recurrent network's past.
 */
public final class PanelMatrix extends Storage {
  final int rows;
  final int lanes;
  final int stride;
  final int origin;

  /** The numbers of a panel that an elementwise loop covers: whole vectors, if there is room. */
  final int span;

  private PanelMatrix(
      Precision precision, int rows, int lanes, long stride, int lead, int panels, int shift) {
    super(precision, margin(precision) + stride * Math.max(1L, (long) lead + panels));
    this.rows = rows;
    this.lanes = lanes;
    this.stride = (int) stride;
    this.origin = margin(precision) - shift + lead * this.stride;
    this.span = roundUp(rows * lanes, Backend.vectorLanes(precision));
  }

  private PanelMatrix(PanelMatrix whole, int rows, int stride, int origin, int span) {
    super(whole);
    this.rows = rows;
    this.lanes = whole.lanes;
    this.stride = stride;
    this.origin = origin;
    this.span = span;
  }

  /**
   * With an array's 16-byte header this fills a cache line, so aligned arrays have aligned rows.
   */
  private static int margin(Precision precision) {
    return 48 / precision.bytes();
  }

  /** A wide matrix of zeros. */
  public static PanelMatrix zeros(Precision precision, int rows, int columns) {
    return panels(precision, false, rows, 0, ceilDiv(columns, precision.panelLanes()));
  }

  /** A matrix of zeros whose panels run from {@code -lead} to {@code panels - 1}. */
  public static PanelMatrix panels(
      Precision precision, boolean narrow, int rows, int lead, int panels) {
    return panels(precision, narrow, rows, lead, panels, 0);
  }

  /** The same with one more row, of ones, on top. It is the rows below that are aligned. */
  public static PanelMatrix withOnes(
      Precision precision, boolean narrow, int rows, int lead, int panels) {
    PanelMatrix matrix = panels(precision, narrow, rows + 1, lead, panels, narrow ? 1 : 0);
    for (int panel = 0; panel < panels; panel++) {
      matrix.fillRow(0, panel, 1);
    }
    return matrix;
  }

  private static PanelMatrix panels(
      Precision precision, boolean narrow, int rows, int lead, int panels, int shift) {
    int lanes = precision.panelLanes();
    // An odd number of cache lines keeps the panels of a matrix out of each other's cache sets.
    long stride = narrow ? narrowStride(precision, rows) : ((rows + 3L) | 1) * lanes;
    return new PanelMatrix(precision, rows, narrow ? 1 : lanes, stride, lead, panels, shift);
  }

  static int narrowStride(Precision precision, int rows) {
    return roundUp(rows, precision.panelLanes()) + precision.panelLanes();
  }

  public static int ceilDiv(int count, int unit) {
    return (int) ((count + unit - 1L) / unit);
  }

  public static int roundUp(int count, int unit) {
    return ceilDiv(count, unit) * unit;
  }

  /** A view of some rows. */
  public PanelMatrix rows(int first, int count) {
    boolean hasRoom = first + count == rows && lanes == 1;
    int length = hasRoom ? roundUp(count, Backend.vectorLanes(precision())) : count * lanes;
    return new PanelMatrix(this, count, stride, origin + first * lanes, length);
  }

  /** A view whose panel p is this one's panel {@code p - panels}. */
  public PanelMatrix delayed(int panels) {
    return new PanelMatrix(this, rows, stride, origin - panels * stride, span);
  }

  /** A view in which every panel is this one's first: scratch space that stays in the cache. */
  public PanelMatrix repeated() {
    return new PanelMatrix(this, rows, 0, origin, span);
  }

  public int rows() {
    return rows;
  }

  /** The columns in a panel. */
  public int lanes() {
    return lanes;
  }

  public double get(int row, int panel, int lane) {
    return read(at(row, panel) + lane);
  }

  public void set(int row, int panel, int lane, double value) {
    write(at(row, panel) + lane, value);
  }

  /** Zeroes the whole array, and so every view of it. */
  public void clearAll() {
    fill(0, single ? floats.length : doubles.length, 0);
  }

  public void clear(int panel) {
    fill(at(panel), span, 0);
  }

  /** Zeroes what elementwise loops left past the last row, which may be anything. */
  public void clearSpare(int panel) {
    for (int i = at(rows, panel); i < at(panel) + span; i++) {
      write(i, 0);
    }
  }

  /** Sets one row of a panel. */
  public void fillRow(int row, int panel, double value) {
    fill(at(row, panel), lanes, value);
  }

  /** Sets every row of a panel. */
  public void fill(int panel, double value) {
    fill(at(panel), rows * lanes, value);
  }

  private void fill(int start, int length, double value) {
    if (single) {
      Arrays.fill(floats, start, start + length, (float) value);
    } else {
      Arrays.fill(doubles, start, start + length, value);
    }
  }

  /** Copies a panel of a matrix with as many rows. */
  public void copy(int panel, PanelMatrix source, int sourcePanel) {
    copyRows(0, panel, source, 0, sourcePanel, rows);
  }

  public void copyRows(
      int row, int panel, PanelMatrix source, int sourceRow, int sourcePanel, int count) {
    int from = source.at(sourceRow, sourcePanel);
    if (single) {
      System.arraycopy(source.floats, from, floats, at(row, panel), count * lanes);
    } else {
      System.arraycopy(source.doubles, from, doubles, at(row, panel), count * lanes);
    }
  }

  /** The sum over a panel of this times {@code other}. */
  public double dot(PanelMatrix other, int panel) {
    return Sums.of(precision()).dot(this, at(panel), other, other.at(panel), rows * lanes);
  }

  int at(int panel) {
    return origin + panel * stride;
  }

  int at(int row, int panel) {
    return origin + panel * stride + row * lanes;
  }

  /** Where an element of a wide matrix lies. */
  int index(int row, int column) {
    int shift = single ? 4 : 3;
    return origin + (column >> shift) * stride + (row << shift) + (column & (lanes - 1));
  }
}
