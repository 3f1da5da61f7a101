package dev.backprop.series;

import java.util.Arrays;

/**
 * One record of a series, with an entry for every step of its clock. Its arrays are not changed.
 */
final class Run {
  /** The row of a step that the table lacks. */
  static final int GAP = -1;

  /** Empty if the table is one run. */
  final String name;

  /** The table's row of each step. */
  final int[] rows;

  final double[] times;

  /** By step and then target; NaN where one is missing. */
  final double[][] values;

  Run(String name, int[] rows, double[] times, double[][] values) {
    this.name = name;
    this.rows = rows;
    this.times = times;
    this.values = values;
  }

  int length() {
    return rows.length;
  }

  Run slice(int from, int to) {
    return new Run(
        name,
        Arrays.copyOfRange(rows, from, to),
        Arrays.copyOfRange(times, from, to),
        Arrays.copyOfRange(values, from, to));
  }

  /** Whether any target has a value at a step. */
  boolean isKnown(int step) {
    for (double value : values[step]) {
      if (!Double.isNaN(value)) {
        return true;
      }
    }
    return false;
  }

  /** The step after the last one at which a target is known. */
  int end() {
    int end = length();
    while (end > 0 && !isKnown(end - 1)) {
      end--;
    }
    return end;
  }

  /** The steps from the first known value to the last. */
  Run trimmed() {
    int end = end();
    int start = 0;
    while (start < end && !isKnown(start)) {
      start++;
    }
    return slice(start, end);
  }

  double[] column(int target) {
    double[] column = new double[length()];
    Arrays.setAll(column, step -> values[step][target]);
    return column;
  }
}
