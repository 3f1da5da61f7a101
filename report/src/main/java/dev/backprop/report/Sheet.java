package dev.backprop.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A table of text. The first column names the rows, and the others are set as figures. */
final class Sheet {
  private final List<List<String>> rows = new ArrayList<>();
  private boolean worked;

  Sheet(String... headings) {
    add(headings);
  }

  /** Says that the second column holds arithmetic, which is set flush left like the names. */
  Sheet worked() {
    worked = true;
    return this;
  }

  Sheet add(String... cells) {
    rows.add(List.of(cells));
    return this;
  }

  boolean isEmpty() {
    return rows.size() == 1;
  }

  Map<String, Object> view() {
    return Map.of(
        "style", worked ? "worked" : "plain",
        "headings", rows.get(0),
        "rows", rows.stream().skip(1).map(cells -> Map.of("cells", cells)).toList());
  }

  /** The table in columns of plain text. */
  Stream<String> lines() {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    return rows.stream().map(row -> line(row, widths));
  }

  private String line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String gap = " ".repeat(widths[i] - cells.get(i).length());
      line.append("  ").append(i <= (worked ? 1 : 0) ? cells.get(i) + gap : gap + cells.get(i));
    }
    return line.toString().stripTrailing();
  }
}
