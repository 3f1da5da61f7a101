package dev.backprop.io.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Text that is written a line at a time. */
final class Lines {
  private static final int WIDTH = 92;

  private final Appendable out;

  Lines(Appendable out) {
    this.out = out;
  }

  /** Writes text that ends with its own line break. */
  Lines text(String text) {
    try {
      out.append(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  Lines line(String line) {
    return text(line).text("\n");
  }

  Lines lines(String prefix, List<String> lines) {
    lines.forEach(line -> line((prefix + line).stripTrailing()));
    return this;
  }

  /** Puts items, with a space between them, on as few lines as will hold them. */
  static void wrap(int from, int to, IntFunction<String> item, Consumer<String> lines) {
    StringBuilder line = new StringBuilder();
    for (int i = from; i < to; i++) {
      String next = item.apply(i);
      if (!line.isEmpty() && line.length() + next.length() >= WIDTH) {
        lines.accept(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(next);
    }
    lines.accept(line.toString());
  }

  static List<String> wrap(List<String> items) {
    List<String> lines = new ArrayList<>();
    wrap(0, items.size(), items::get, lines::add);
    return lines;
  }

  /** Wraps constants so that each row of a matrix starts a line, unless the rows are tiny. */
  static void wrap(Data data, IntFunction<String> item, Consumer<String> lines) {
    int row = data.width < 3 ? data.size() : data.width;
    for (int from = 0; from < data.size(); from += row) {
      wrap(from, from + row, item, lines);
    }
  }

  /** Writes a list between its brackets: on one line if that is short, and else wrapped. */
  Lines list(String indent, String open, List<String> items, String close) {
    String line = indent + open + String.join(", ", items) + close;
    if (line.length() <= WIDTH + 8) {
      return line(line);
    }
    line(indent + open);
    lines(indent + "    ", wrap(items.stream().map(item -> item + ",").toList()));
    return line(indent + close);
  }
}
