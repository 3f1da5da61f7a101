package dev.backprop.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Internal: finds numbers such as -999 that stand for a missing value. */
public final class Markers {
  private static final int FEWEST_MARKS = 3;
  private static final int FEWEST_OTHERS = 20;

  private Markers() {}

  /**
   * The markers that can mean nothing else, each with the columns that it marks. Such a number lies
   * far from the other values of every column. A target loses rows to it, and -100 may be a true
   * total loss, so there it must be like -999, or mark an input too.
   */
  public static Map<Double, List<String>> certain(Table table, List<String> targets) {
    List<Column> numbers =
        table.columns().stream().filter(column -> column.kind() == Kind.NUMBER).toList();
    Map<Double, List<String>> marked = new TreeMap<>();
    for (Column column : numbers) {
      double marker = of(column);
      if (!Double.isNaN(marker)) {
        marked.computeIfAbsent(marker, key -> new ArrayList<>()).add(column.name());
      }
    }
    marked
        .entrySet()
        .removeIf(
            entry -> {
              double marker = entry.getKey();
              return (targets.containsAll(entry.getValue()) && !isNines(-marker))
                  || !numbers.stream().allMatch(column -> isFarFrom(column, marker));
            });
    return marked;
  }

  /** A round or all-nines number at one end of a column, repeated and far off; or else NaN. */
  static double of(Column column) {
    double low = 0;
    double high = 0;
    for (int row = 0; row < column.size(); row++) {
      double value = column.cells.get(row);
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
    boolean below = low <= -99 && (low % 100 == 0 || isNines(-low));
    if (!below && !(high >= 999 && isNines(high))) {
      return Double.NaN;
    }
    double marker = below ? low : high;
    int marks = 0;
    int others = 0;
    for (int row = 0; row < column.size(); row++) {
      double value = column.cells.get(row);
      marks += value == marker ? 1 : 0;
      others += value != marker && Double.isFinite(value) ? 1 : 0;
    }
    boolean recurs = marks >= FEWEST_MARKS && others >= FEWEST_OTHERS;
    return recurs && isFarFrom(column, marker) ? marker : Double.NaN;
  }

  /** Whether no other value of the column gets half way from 0 to the marker. */
  private static boolean isFarFrom(Column column, double marker) {
    for (int row = 0; row < column.size(); row++) {
      double value = column.cells.get(row);
      if (value != marker && value / marker >= 0.5) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNines(double value) {
    return value >= 9 && Math.log10(Math.floor(value) + 1) % 1 == 0;
  }
}
