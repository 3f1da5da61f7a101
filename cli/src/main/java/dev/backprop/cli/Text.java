package dev.backprop.cli;

import dev.backprop.util.Figures;
import java.io.PrintWriter;
import java.util.List;

/** Numbers and tables for people to read. */
final class Text {
  private Text() {}

  /** Four significant digits. */
  static String number(double value) {
    return number(value, 4);
  }

  static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "-" : Double.toString(value);
    }
    return Figures.significant(value, digits);
  }

  static String percent(double fraction) {
    return Double.isNaN(fraction) ? "-" : Figures.fixed(100 * fraction, 2) + "%";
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
