package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a processing step does to the rows of the data: it keeps some and rescales them.
 *
 * @param constants a value for each raw row, which a row that was dropped gets back in reverse
 * @param lines the rows that come out
 */
record RowMap(Matrix constants, List<Line> lines) {
  /** The row {@code (x[source] - xoffset) gain + yoffset}. */
  record Line(int source, double xoffset, double gain, double yoffset) {
    static Line copying(int source) {
      return new Line(source, 0, 1, 0);
    }

    double apply(double x) {
      return (x - xoffset) * gain + yoffset;
    }

    double reverse(double y) {
      return (y - yoffset) / gain + xoffset;
    }

    /** This line and then another. The offsets stay apart, or large data would lose digits. */
    Line then(Line next) {
      return equals(copying(source))
          ? new Line(source, next.xoffset, next.gain, next.yoffset)
          : new Line(source, xoffset, gain * next.gain, next.apply(yoffset));
    }
  }

  static RowMap identity(int rows) {
    return of(IntStream.range(0, rows).mapToObj(Line::copying).toList());
  }

  /** A map that keeps every row. */
  static RowMap of(List<Line> lines) {
    return new RowMap(Matrix.zeros(lines.size(), 1), lines);
  }

  int rawRows() {
    return constants.count();
  }

  RowMap then(RowMap next) {
    requireRows(lines.size(), next.rawRows());
    return new RowMap(
        reverse(next.constants),
        next.lines.stream().map(line -> lines.get(line.source).then(line)).toList());
  }

  Matrix apply(Matrix x) {
    requireRows(rawRows(), x.rows());
    Line[] each = lines.toArray(Line[]::new);
    return Matrix.of(
        each.length, x.columns(), (row, at) -> each[row].apply(x.get(each[row].source, at)));
  }

  Matrix reverse(Matrix y) {
    requireRows(lines.size(), y.rows());
    Line[] each = lines.toArray(Line[]::new);
    int[] lineOf = lineOfEachRawRow();
    return Matrix.of(
        rawRows(),
        y.columns(),
        (row, at) ->
            lineOf[row] < 0
                ? constants.get(row)
                : each[lineOf[row]].reverse(y.get(lineOf[row], at)));
  }

  /** For each raw row, the line that reads it, or -1 if it is dropped. */
  int[] lineOfEachRawRow() {
    int[] lineOf = new int[rawRows()];
    Arrays.fill(lineOf, -1);
    for (int line = 0; line < lines.size(); line++) {
      lineOf[lines.get(line).source] = line;
    }
    return lineOf;
  }

  private static void requireRows(int expected, int given) {
    require(given == expected, "the processing settings are for " + expected + " rows", given);
  }
}
