package dev.backprop.io;

import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.Arrays;

/** The cells of one row of text, in a buffer that is used again for the next row. */
final class Row {
  static final int MAX_CELLS = 250_000;
  static final int MAX_CHARS = 1 << 26;

  /** A row of more characters than this is worth a look at the heap. */
  static final int LONG = 1 << 20;

  /** The line on which the row starts, from 1. */
  long line;

  private char[] chars = new char[64];
  private int[] ends = new int[17];
  private int size;

  void start(long firstLine) {
    line = firstLine;
    size = 0;
  }

  /** Adds a cell, without the spaces and control characters around it. */
  void add(char[] text, int offset, int length) {
    int from = offset;
    int to = offset + length;
    while (from < to && text[from] <= ' ') {
      from++;
    }
    while (from < to && text[to - 1] <= ' ') {
      to--;
    }
    int start = ends[size];
    int end = start + to - from;
    if (end > chars.length || size + 1 == ends.length) {
      grow(end);
    }
    System.arraycopy(text, from, chars, start, to - from);
    ends[++size] = end;
  }

  void add(String text) {
    add(text.toCharArray(), 0, text.length());
  }

  private void grow(int end) {
    if (end > MAX_CHARS || size >= MAX_CELLS) {
      throw new BadInputException(
          "line " + line + " is past the limit of 250,000 cells or 67 million characters in a row");
    }
    if (end > chars.length) {
      if (end > LONG) {
        Checks.requireMemory(12.0 * end, "line " + line, "shorten it");
      }
      chars = Arrays.copyOf(chars, Math.min(MAX_CHARS, 2 * end));
    }
    if (size + 1 == ends.length) {
      ends = Arrays.copyOf(ends, Math.min(MAX_CELLS + 1, 2 * ends.length));
    }
  }

  int size() {
    return size;
  }

  /** The number of characters in all cells. */
  int length() {
    return ends[size];
  }

  /** A cell past the end of the row is empty. */
  boolean isEmpty(int cell) {
    return cell >= size || ends[cell] == ends[cell + 1];
  }

  String text(int cell) {
    return isEmpty(cell) ? "" : new String(chars, ends[cell], ends[cell + 1] - ends[cell]);
  }

  /** The cell as a plain number, or NaN if it is anything else. */
  double number(int cell, char decimalMark) {
    return cell < size ? Digits.parse(chars, ends[cell], ends[cell + 1], decimalMark) : Double.NaN;
  }

  String[] texts() {
    String[] texts = new String[size];
    for (int cell = 0; cell < size; cell++) {
      texts[cell] = Words.clean(text(cell));
    }
    return texts;
  }

  Row copy() {
    Row copy = new Row();
    copy.copyFrom(this);
    return copy;
  }

  void copyFrom(Row other) {
    line = other.line;
    size = other.size;
    if (chars.length < other.length()) {
      chars = new char[other.length()];
    }
    if (ends.length <= size) {
      ends = new int[size + 1];
    }
    System.arraycopy(other.chars, 0, chars, 0, other.length());
    System.arraycopy(other.ends, 0, ends, 0, size + 1);
  }
}
