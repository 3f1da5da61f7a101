package dev.backprop.io;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/**
 * The first lines of a text below any comment, which show its format and dialect. None is blank.
 */
final class Head {
  private static final int LINES = 120;
  private static final int FEWEST_LINES = 10;
  private static final int MOST_BYTES = 1 << 24;

  final List<String> lines = new ArrayList<>();

  /** Whether these are all the lines that there are. */
  boolean whole;

  boolean binary;

  Head(Source source, Charset encoding, int skip) throws IOException {
    for (int size = 1 << 14;
        size <= MOST_BYTES && lines.size() < FEWEST_LINES && !whole;
        size *= 4) {
      byte[] bytes = source.peek(size);
      whole = bytes.length < size;
      split(new String(bytes, encoding), skip, size == MOST_BYTES);
    }
  }

  private void split(String text, int skip, boolean keepPartLine) {
    lines.clear();
    int nul = text.indexOf('\0');
    int second = text.indexOf('\0', nul + 1);
    // Fixed-width exports pad text with NULs, but only after a first line of text.
    binary = second >= 0 && (text.indexOf('\n') < 0 || nul < text.indexOf('\n'));
    char[] chars = text.toCharArray();
    int start = 0;
    int line = 0;
    for (int at = 0; at <= chars.length && lines.size() < LINES; at++) {
      if (at == chars.length ? whole || keepPartLine : chars[at] == '\n' || chars[at] == '\r') {
        String content = text.substring(start, at);
        boolean comment = lines.isEmpty() && (content.startsWith("%") || content.startsWith("# "));
        if (line++ >= skip && !content.isBlank() && !comment) {
          lines.add(content);
        }
        at += text.startsWith("\r\n", at) ? 1 : 0;
        start = at + 1;
      }
    }
    whole &= lines.size() < LINES;
  }

  /** The words of a line. */
  static List<String> words(String line) {
    Row row = new Row();
    SpacedRecords.split(line.toCharArray(), line.length(), row);
    return List.of(row.texts());
  }
}
