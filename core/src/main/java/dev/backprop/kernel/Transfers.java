package dev.backprop.kernel;

/** Internal: moves numbers between the kernels' matrices and other layouts. */
public abstract class Transfers {
  private static final Transfers FLOAT32 = Backend.plain(Transfers.class, Precision.FLOAT32, null);
  private static final Transfers FLOAT64 = Backend.plain(Transfers.class, Precision.FLOAT64, null);

  Transfers() {}

  public static Transfers of(Precision precision) {
    return precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
  }

  /** Makes each column of a panel the row {@code rows[first + lane]}, or zeros for a row of -1. */
  public final void gather(PanelMatrix to, int panel, Rows from, int[] rows, int first) {
    int lane = 0;
    while (lane < to.lanes) {
      int row = rows[first + lane];
      int at = to.at(panel) + lane;
      if (from.single == to.single && startsFour(rows, first + lane, to.lanes - lane)) {
        int width = to.rows;
        int i = first + lane;
        gatherFour(
            to,
            at,
            from,
            row * width,
            rows[i + 1] * width,
            rows[i + 2] * width,
            rows[i + 3] * width,
            width);
        lane += 4;
        continue;
      }
      if (from.single == to.single && to.lanes == 1 && row >= 0) {
        copy(from, row * to.rows, to, at, to.rows);
      } else {
        for (int i = 0; i < to.rows; i++) {
          to.write(at + i * to.lanes, row < 0 ? 0 : from.read(row * to.rows + i));
        }
      }
      lane++;
    }
  }

  /** The reverse of {@link #gather}; it skips a row of -1. */
  public final void scatter(PanelMatrix from, int panel, Rows to, int[] rows, int first) {
    int lane = 0;
    while (lane < from.lanes) {
      int row = rows[first + lane];
      int at = from.at(panel) + lane;
      if (from.single == to.single && startsFour(rows, first + lane, from.lanes - lane)) {
        scatterFour(from, at, to, rows, first + lane);
        lane += 4;
        continue;
      }
      for (int i = 0; row >= 0 && i < from.rows; i++) {
        to.write(row * from.rows + i, from.read(at + i * from.lanes));
      }
      lane++;
    }
  }

  private static boolean startsFour(int[] rows, int at, int room) {
    return room >= 4 && (rows[at] | rows[at + 1] | rows[at + 2] | rows[at + 3]) >= 0;
  }

  /** The sum of a number from each of the first cache lines of a row. */
  public static double touch(Rows rows, int row) {
    int start = row * rows.width();
    int last = Math.min(rows.width() - 1, 32);
    return rows.read(start) + rows.read(start + last / 2) + rows.read(start + last);
  }

  /** Sets one panel of a narrow matrix. */
  public static void write(PanelMatrix to, int panel, float[] values) {
    int at = to.at(panel);
    if (to.single) {
      System.arraycopy(values, 0, to.floats, at, to.rows);
    } else {
      for (int i = 0; i < to.rows; i++) {
        to.doubles[at + i] = values[i];
      }
    }
  }

  public static void write(PanelMatrix to, int panel, double[] values) {
    int at = to.at(panel);
    for (int i = 0; i < to.rows; i++) {
      to.write(at + i, values[i]);
    }
  }

  /** Copies out one panel of a narrow matrix. */
  public static void read(PanelMatrix from, int panel, float[] values) {
    int at = from.at(panel);
    if (from.single) {
      System.arraycopy(from.floats, at, values, 0, from.rows);
    } else {
      for (int i = 0; i < from.rows; i++) {
        values[i] = (float) from.doubles[at + i];
      }
    }
  }

  public static void read(PanelMatrix from, int panel, double[] values) {
    int at = from.at(panel);
    for (int i = 0; i < from.rows; i++) {
      values[i] = from.read(at + i);
    }
  }

  /** Fills a wide matrix from rows of {@code width} numbers that start at {@code offset}. */
  public abstract void unflatten(PanelMatrix to, double[] flat, int offset, int width);

  /** The reverse of {@link #unflatten}, with each number multiplied by {@code scale}. */
  public abstract void flatten(
      PanelMatrix from, double[] flat, int offset, int width, double scale);

  /** Writes the first columns of a wide matrix as the rows of another. */
  public final void transpose(PanelMatrix to, PanelMatrix from, int columns) {
    for (int first = 0; first < columns; first += from.lanes) {
      transposePanel(to, first, from, first / from.lanes, Math.min(from.lanes, columns - first));
    }
  }

  /** The same for the first columns of one panel, which become the rows from {@code toRow} on. */
  public abstract void transposePanel(
      PanelMatrix to, int toRow, PanelMatrix from, int panel, int columns);

  /**
   * Writes {@code x d'} for one column of x and d, row after row, into a panel of a narrow matrix.
   */
  public abstract void outer(
      PanelMatrix to, int toRow, int toPanel, PanelMatrix x, PanelMatrix d, int panel, int lane);

  abstract void copy(Storage from, int i, Storage to, int o, int count);

  /** Makes four columns, from index {@code at} on, of the runs that start at a, b, c and d. */
  abstract void gatherFour(
      PanelMatrix to, int at, Storage from, int a, int b, int c, int d, int count);

  /** Copies each row of a wide panel into a column of a narrow matrix, from {@code toRow} on. */
  public abstract void spread(
      PanelMatrix to, int toRow, int firstColumn, PanelMatrix from, int panel);

  abstract void scatterFour(PanelMatrix from, int at, Rows to, int[] rows, int first);
}
