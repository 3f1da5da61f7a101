package dev.backprop.kernel;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.Checks;
import java.util.Objects;

/** Numbers with one case to a row, in one array: what a network reads and writes. */
public final class Rows extends Storage {
  private final int count;
  private final int width;

  private Rows(Precision precision, int count, int width) {
    super(precision, (long) count * width);
    this.count = count;
    this.width = width;
  }

  private Rows(float[] values, int width) {
    super(values);
    this.count = wholeRows(values.length, width);
    this.width = width;
  }

  private Rows(double[] values, int width) {
    super(values);
    this.count = wholeRows(values.length, width);
    this.width = width;
  }

  /** Rows of zeros. Refuses a size that does not fit in the heap. */
  public static Rows zeros(Precision precision, int count, int width) {
    require(count >= 0 && width >= 0, "sizes must not be negative", Math.min(count, width));
    double bytes = (double) count * width * precision.bytes();
    if (bytes > 1e6) {
      Checks.requireMemory(
          bytes, count + " rows of " + width + " numbers", "use fewer rows or columns");
    }
    return new Rows(precision, count, width);
  }

  /** A view of {@code values}, row after row, with no copy. */
  public static Rows wrap(float[] values, int width) {
    return new Rows(values, width);
  }

  /** A view of {@code values}, row after row, with no copy. */
  public static Rows wrap(double[] values, int width) {
    return new Rows(values, width);
  }

  /** A float64 copy of rows of equal length. */
  public static Rows of(double[]... values) {
    Rows rows = zeros(Precision.FLOAT64, values.length, values.length == 0 ? 0 : values[0].length);
    for (int row = 0; row < values.length; row++) {
      rows.setRow(row, values[row]);
    }
    return rows;
  }

  private static int wholeRows(int length, int width) {
    require(width > 0 && length % width == 0, "the width must divide " + length, width);
    return length / width;
  }

  /** The number of rows. */
  public int count() {
    return count;
  }

  /** The numbers in each row. */
  public int width() {
    return width;
  }

  public double get(int row, int column) {
    return read(index(row, column));
  }

  public void set(int row, int column, double value) {
    write(index(row, column), value);
  }

  /** A copy of one row. */
  public double[] row(int row) {
    double[] values = new double[width];
    for (int column = 0; column < width; column++) {
      values[column] = get(row, column);
    }
    return values;
  }

  public void setRow(int row, double[] values) {
    if (values.length != width) {
      require(false, "a row must hold " + width + " numbers", values.length);
    }
    for (int column = 0; column < width; column++) {
      set(row, column, values[column]);
    }
  }

  /** How many numbers of a row are NaN. */
  public int countNaN(int row) {
    int start = Objects.checkIndex(row, count) * width;
    int found = 0;
    for (int i = start; i < start + width; i++) {
      found += Double.isNaN(read(i)) ? 1 : 0;
    }
    return found;
  }

  /** These rows if they have the precision already, or else a copy that has. */
  public Rows as(Precision precision) {
    if (precision == precision()) {
      return this;
    }
    Rows copy = zeros(precision, count, width);
    for (int i = 0; i < count * width; i++) {
      copy.write(i, read(i));
    }
    return copy;
  }

  private int index(int row, int column) {
    return Objects.checkIndex(row, count) * width + Objects.checkIndex(column, width);
  }
}
