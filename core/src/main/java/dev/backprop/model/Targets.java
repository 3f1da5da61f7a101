package dev.backprop.model;

import dev.backprop.data.Column;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells classes that are written as numbers from quantities. */
final class Targets {
  private static final int FEW = 10;
  private static final int MOST_CLASSES = 200;

  private Targets() {}

  /**
   * Whether a column of numbers names classes. Two whole numbers do. So do up to ten that each
   * recur, and more that recur often and count up from 0 or 1, unless they are spread as a
   * measurement is.
   */
  static boolean areClasses(Column column) {
    TreeMap<Double, Integer> counts = new TreeMap<>();
    int rows = 0;
    for (int row = 0; row < column.size(); row++) {
      double value = column.number(row) + 0.0; // Adding zero makes -0 and 0 one value.
      if (Double.isFinite(value)) {
        counts.merge(value, 1, Integer::sum);
        rows++;
        if (value != Math.rint(value) || counts.size() > MOST_CLASSES) {
          return false;
        }
      }
    }
    int kinds = counts.size();
    if (kinds <= 2) {
      return kinds == 2;
    }
    boolean countsUp =
        (counts.firstKey() == 0 || counts.firstKey() == 1)
            && counts.lastKey() - counts.firstKey() == kinds - 1;
    boolean recur = kinds <= FEW ? rows >= 3 * kinds : countsUp && rows >= 10 * kinds;
    return recur && !(kinds >= 5 && hasOnePeak(counts));
  }

  /**
   * Whether the counts fall away from one peak, but for chance, as those of ratings and ages do.
   */
  private static boolean hasOnePeak(Map<Double, Integer> countOfValue) {
    List<Integer> counts = List.copyOf(countOfValue.values());
    int highest = counts.stream().max(Integer::compare).orElseThrow();
    int peak = counts.indexOf(highest);
    for (int i = 1; i < counts.size(); i++) {
      int outer = counts.get(i <= peak ? i - 1 : i);
      int inner = counts.get(i <= peak ? i : i - 1);
      if (outer - inner > 2.5 * Math.sqrt(outer + inner)) {
        return false;
      }
    }
    return highest >= 5 * Math.min(counts.get(0), counts.get(counts.size() - 1));
  }

  /** Whether, in each row that has them all, one of several columns is 1 and the others are 0. */
  static boolean areOneOfK(List<Column> columns, int[] rows) {
    if (columns.size() < 2 || !columns.stream().allMatch(column -> column.kind().isNumeric())) {
      return false;
    }
    boolean any = false;
    for (int row : rows) {
      double sum = 0;
      for (Column column : columns) {
        double value = column.number(row);
        sum += value == 0 || value == 1 || Double.isNaN(value) ? value : 2;
      }
      if (sum != 1 && !Double.isNaN(sum)) {
        return false;
      }
      any |= sum == 1;
    }
    return any;
  }
}
