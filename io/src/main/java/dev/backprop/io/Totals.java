package dev.backprop.io;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import java.util.Locale;
import java.util.Set;

/** Recognises the rows that sum a table up, by their label or by their arithmetic. */
final class Totals {
  private static final Set<String> SUMS =
      words(
          "total,totals,grand total,subtotal,sum,summe,gesamt,gesamtergebnis,ergebnis,somme,"
              + "total général,total general,totale,totaal,suma,soma,summa");

  static final Set<String> MEANS = words("mean,average,avg,mittelwert,moyenne,promedio");

  /** These are also names and labels, so they count only below another such row. */
  private static final Set<String> FOLLOWING =
      words(
          "min,max,minimum,maximum,median,count,n,range,variance,sd,std,stdev,stddev,std dev,"
              + "std. dev.,standard deviation");

  private static final int LONGEST_LABEL = 20;
  private static final int FEWEST_ROWS = 5;

  /** Cells are often saved rounded, and their total is not the sum of the rounded values. */
  private static final double TOLERANCE = 2e-3;

  private Totals() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(",", -1));
  }

  /** The word by which a cell announces a summary, in lower case, or else an empty one. */
  static String label(String cell, boolean belowAnother) {
    if (cell.length() > LONGEST_LABEL) {
      return "";
    }
    String word =
        cell.substring(0, cell.length() - (cell.endsWith(":") ? 1 : 0)).toLowerCase(Locale.ROOT);
    return SUMS.contains(word) || MEANS.contains(word) || (belowAnother && FOLLOWING.contains(word))
        ? word
        : "";
  }

  /** Whether each number in the last row is its column's sum or mean, and one is plainly a sum. */
  static boolean endsInSums(Table table) {
    int last = table.rowCount() - 1;
    boolean anySum = false;
    for (Column column : table.columns()) {
      if (last < FEWEST_ROWS || column.kind() != Kind.NUMBER || column.isMissing(last)) {
        continue;
      }
      double sum = 0;
      double largest = 0;
      int count = 0;
      for (int row = 0; row < last; row++) {
        if (!column.isMissing(row)) {
          sum += column.number(row);
          largest = Math.max(largest, Math.abs(column.number(row)));
          count++;
        }
      }
      double value = column.number(last);
      // In a series that doubles, each value is the sum of those before, but only twice the
      // largest.
      if (isNear(value, sum)) {
        anySum |= Math.abs(value) > 3 * largest;
      } else if (!isNear(value, sum / count)) {
        return false;
      }
    }
    return anySum;
  }

  private static boolean isNear(double value, double exact) {
    return Double.isFinite(exact) && Math.abs(value - exact) <= TOLERANCE * Math.abs(exact);
  }
}
