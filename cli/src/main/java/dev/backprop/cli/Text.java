package dev.backprop.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers and tables for people to read. */
final class Text {
  private Text() {}

  /** Four significant digits. */
  static String number(double value) {
    return number(value, 4);
  }

  /** So many significant digits, with an exponent only for a very small or large number. */
  static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "-" : Double.toString(value);
    }
    double size = Math.abs(value);
    if (size != 0 && (size < 1e-4 || size >= 1e9)) {
      return String.format(Locale.ROOT, "%." + (digits - 1) + "e", value);
    }
    return size >= Math.pow(10, digits)
        ? Long.toString(Math.round(value))
        : new BigDecimal(value).round(new MathContext(digits)).toPlainString();
  }

  static String percent(double fraction) {
    return Double.isNaN(fraction) ? "-" : String.format(Locale.ROOT, "%.2f%%", 100 * fraction);
  }

  /** Such as {@code 1 row} and {@code 1,030 rows}. */
  static String count(long count, String thing) {
    return String.format(Locale.ROOT, "%,d %s%s", count, thing, count == 1 ? "" : "s");
  }

  /** Prints rows in columns: the first {@code left} of them flush left, the others flush right. */
  static void table(PrintWriter out, int left, List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        String cell = Terminal.printable(row.get(i)).replace('\n', ' ');
        String padding = " ".repeat(widths[i] - cell.length());
        line.append("  ").append(i < left ? cell + padding : padding + cell);
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
