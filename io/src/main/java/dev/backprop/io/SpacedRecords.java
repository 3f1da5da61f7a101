package dev.backprop.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows whose cells are divided by runs of spaces and tabs. A cell in quotes may hold spaces. */
final class SpacedRecords implements Records {
  private final Lines lines;
  private final int skip;
  private final Row row = new Row();

  private SpacedRecords(Lines lines, int skip) {
    this.lines = lines;
    this.skip = skip;
  }

  static Records open(Lines lines, int skip) {
    return new SpacedRecords(lines, skip);
  }

  @Override
  public Style style() {
    return Style.SPACED;
  }

  @Override
  public @Nullable Row next() throws IOException {
    while (lines.next()) {
      if (lines.number > skip) {
        row.start(lines.number);
        split(lines.chars, lines.length, row);
        return row;
      }
    }
    return null;
  }

  static void split(char[] line, int length, Row row) {
    for (int at = 0; at < length; at++) {
      if (line[at] <= ' ') {
        continue;
      }
      boolean quoted = line[at] == '"';
      int start = quoted ? at + 1 : at;
      at = start;
      while (at < length && (quoted ? !closes(line, length, at) : line[at] > ' ')) {
        at++;
      }
      row.add(line, start, at - start);
    }
  }

  private static boolean closes(char[] line, int length, int at) {
    return line[at] == '"' && (at + 1 == length || line[at + 1] <= ' ');
  }
}
