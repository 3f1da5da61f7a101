package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rows;
import dev.backprop.util.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An immutable matrix. As data, it has a row for each variable and a column for each case. */
public final class Matrix {
  /** MATLAB's {@code []}. */
  public static final Matrix EMPTY = zeros(0, 0);

  /** A rule for the entries of a matrix. */
  @FunctionalInterface
  public interface Entries {
    double at(int row, int column);
  }

  private final int rows;
  private final int columns;
  private final double[] values;

  /** Takes over {@code values}, which run down one column after another. */
  Matrix(int rows, int columns, double[] values) {
    this.rows = rows;
    this.columns = columns;
    this.values = values;
  }

  /** A matrix from its rows, as MATLAB writes it: {@code [-1 2; 0 5]}. */
  public static Matrix of(double[]... rows) {
    int columns = rows.length == 0 ? 0 : rows[0].length;
    for (double[] row : rows) {
      require(row.length == columns, "each row must hold " + columns + " numbers", row.length);
    }
    return of(rows.length, columns, (row, column) -> rows[row][column]);
  }

  /** A matrix whose entries are asked for down one column after another. */
  public static Matrix of(int rows, int columns, Entries entries) {
    Matrix matrix = zeros(rows, columns);
    for (int column = 0; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        matrix.values[column * rows + row] = entries.at(row, column);
      }
    }
    return matrix;
  }

  public static Matrix row(double... values) {
    return new Matrix(1, values.length, values.clone());
  }

  public static Matrix column(double... values) {
    return new Matrix(values.length, 1, values.clone());
  }

  public static Matrix zeros(int rows, int columns) {
    require(rows >= 0 && columns >= 0, "a size must not be negative", Math.min(rows, columns));
    long count = (long) rows * columns;
    require(count <= Checks.MAX_ARRAY, "a matrix must have under 2^31 entries", count);
    if (count > 100_000) {
      Checks.requireMemory(8.0 * count, "a " + rows + "x" + columns + " matrix", "use less data");
    }
    return new Matrix(rows, columns, new double[(int) count]);
  }

  /** Matrices of equal height, side by side. */
  public static Matrix beside(List<Matrix> parts) {
    int rows = parts.get(0).rows;
    for (Matrix part : parts) {
      require(
          part.rows == rows || part.columns == 0,
          "each part must have " + rows + " rows",
          part.rows);
    }
    Matrix whole = zeros(rows, parts.stream().mapToInt(Matrix::columns).sum());
    int at = 0;
    for (Matrix part : parts) {
      System.arraycopy(part.values, 0, whole.values, at, part.values.length);
      at += part.values.length;
    }
    return whole;
  }

  /** Matrices of equal width, one above the other. */
  static Matrix stacked(List<Matrix> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int columns = parts.isEmpty() ? 0 : parts.get(0).columns;
    Matrix whole = zeros(parts.stream().mapToInt(Matrix::rows).sum(), columns);
    int at = 0;
    for (int column = 0; column < columns; column++) {
      for (Matrix part : parts) {
        System.arraycopy(part.values, column * part.rows, whole.values, at, part.rows);
        at += part.rows;
      }
    }
    return whole;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** The number of entries. */
  public int count() {
    return values.length;
  }

  /** An entry; rows and columns count from 0. */
  public double get(int row, int column) {
    return values[Objects.checkIndex(column, columns) * rows + Objects.checkIndex(row, rows)];
  }

  /** An entry, counted from 0 down one column after another. */
  public double get(int index) {
    return values[index];
  }

  /** A copy of the entries, down one column after another. */
  public double[] values() {
    return values.clone();
  }

  /** The columns from {@code from} up to, but without, {@code to}. */
  public Matrix columns(int from, int to) {
    Objects.checkFromToIndex(from, to, columns);
    return to - from == columns
        ? this
        : new Matrix(rows, to - from, Arrays.copyOfRange(values, from * rows, to * rows));
  }

  /** The rows from {@code from} up to, but without, {@code to}. */
  public Matrix rows(int from, int to) {
    Objects.checkFromToIndex(from, to, rows);
    return to - from == rows ? this : of(to - from, columns, (row, at) -> get(from + row, at));
  }

  Matrix transposed() {
    return of(columns, rows, (row, column) -> values[row * rows + column]);
  }

  /** The least and the greatest value of each row, as two columns. NaN is passed over. */
  public Matrix minmax() {
    double[] range = new double[2 * rows];
    Arrays.fill(range, Double.NaN);
    for (int column = 0; column < columns; column++) {
      for (int row = 0; row < rows; row++) {
        double value = values[column * rows + row];
        if (value < range[row] || Double.isNaN(range[row])) {
          range[row] = value;
        }
        if (value > range[rows + row] || Double.isNaN(range[rows + row])) {
          range[rows + row] = value;
        }
      }
    }
    return new Matrix(rows, 2, range);
  }

  /** The size, such as {@code 3x2}. */
  public String shape() {
    return rows + "x" + columns;
  }

  /** The same numbers as the engine sees them, a row for each column here, with no copy. */
  Rows cases() {
    return Rows.wrap(values, rows);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Matrix matrix
        && rows == matrix.rows
        && columns == matrix.columns
        && Arrays.equals(values, matrix.values);
  }

  @Override
  public int hashCode() {
    return 31 * rows + Arrays.hashCode(values);
  }

  /** The matrix as MATLAB would read it. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("; ", "[", "]");
    for (int row = 0; row < rows; row++) {
      StringJoiner line = new StringJoiner(" ");
      for (int column = 0; column < columns; column++) {
        line.add(Double.toString(get(row, column)));
      }
      text.add(line.toString());
    }
    return text.toString();
  }
}
