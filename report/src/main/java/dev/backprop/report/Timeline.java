package dev.backprop.report;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** Times or numbers, placed on an axis. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Timeline(Axis axis, double[] places) {
  /** Dates and numbers keep their places. Times that do not rise, as past midnight, are counted. */
  static Timeline of(String title, List<String> times) {
    Column column = Column.parse(title, times.toArray(String[]::new));
    double[] values = column.kind().isNumeric() ? column.toNumbers() : new double[times.size()];
    if (!IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1])) {
      return new Timeline(
          Axis.counting("steps from " + times.get(0)), Points.of(values.length, i -> i));
    }
    return of(title, column.kind(), values);
  }

  /** Places numbers, or the seconds of dates or of times of day. */
  static Timeline of(String title, Kind kind, double[] values) {
    if (kind == Kind.DATE) {
      return new Timeline(Axis.dates(title), Points.of(values.length, i -> 1000 * values[i]));
    }
    if (kind == Kind.TIME) {
      return new Timeline(
          Axis.of(title + " (hours)"), Points.of(values.length, i -> values[i] / 3600));
    }
    boolean whole =
        IntStream.range(0, values.length).allMatch(i -> values[i] == Math.rint(values[i]));
    return new Timeline(whole ? Axis.counting(title) : Axis.of(title), values);
  }
}
