package dev.backprop.io.export;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Java's constants. An array literal is code, of which a class may run 64 KB as it loads, so large
 * arrays are written as text, in strings that each stay under the 64 KB that a constant may have.
 */
final class JavaLiterals {
  private static final int MOST_NUMBERS = 3_000;
  private static final int MOST_TEXTS = 1_000;

  /** A line has under 100 characters, and each takes at most 6 bytes. */
  private static final int LINES_IN_A_STRING = 100;

  private static final int PIECE = 80;

  private final Set<String> helpers = new TreeSet<>();

  /** The snippets that read what was written as text. */
  Set<String> helpers() {
    return helpers;
  }

  /** The constants of one class. */
  void numbers(Lines out, Collection<Data> all) {
    boolean asText = all.stream().mapToLong(Data::size).sum() > MOST_NUMBERS;
    for (Data data : all) {
      boolean indices = data.type == Data.Type.INDEX;
      String field = "    static final " + (indices ? "int[] " : "double[] ") + data.name + " = ";
      if (!asText) {
        out.line(field + "{");
        Lines.wrap(data, i -> data.text(i) + ",", line -> out.line("      " + line));
        out.line("    };");
        continue;
      }
      helpers.add("numbers");
      out.text(field + (indices ? "indices(" : "numbers("));
      Strings strings = new Strings(out, "        ");
      Lines.wrap(data, data::text, line -> strings.add("\"" + line + " \""));
      out.line(");");
    }
  }

  void texts(Lines out, String name, List<List<String>> rows) {
    String field = "  private static final String[][] " + name + " = ";
    if (rows.stream().mapToInt(List::size).sum() <= MOST_TEXTS) {
      out.text(field + (rows.isEmpty() ? "{" : "{\n"));
      rows.forEach(row -> out.list("    ", "{", row.stream().map(Quoting::java).toList(), "},"));
      out.line(rows.isEmpty() ? "};" : "  };");
      return;
    }
    helpers.add("rows");
    List<String> marks = unusedMarks(rows);
    int[] packed =
        rows.stream()
            .map(row -> String.join(marks.get(1), row))
            .collect(Collectors.joining(marks.get(0)))
            .codePoints()
            .toArray();
    out.text(
        field + "rows(" + Quoting.java(marks.get(0)) + ", " + Quoting.java(marks.get(1)) + ",");
    Strings strings = new Strings(out, "      ");
    for (int from = 0; from < packed.length; from += PIECE) {
      strings.add(Quoting.java(new String(packed, from, Math.min(PIECE, packed.length - from))));
    }
    out.line(");");
  }

  /** Two characters that occur in none of the texts. */
  private static List<String> unusedMarks(List<List<String>> rows) {
    String all = rows.stream().flatMap(List::stream).collect(Collectors.joining());
    List<String> marks = new ArrayList<>();
    for (int c = '|'; marks.size() < 2; c++) {
      if (all.indexOf(c) < 0) {
        marks.add(Character.toString(c));
      }
    }
    return marks;
  }

  /** Writes literals as arguments, each the sum of many lines. */
  private static final class Strings {
    private final Lines out;
    private final String indent;
    private int count;

    Strings(Lines out, String indent) {
      this.out = out;
      this.indent = indent;
    }

    void add(String literal) {
      out.text(count == 0 ? "" : count % LINES_IN_A_STRING == 0 ? "," : " +");
      out.text("\n").text(indent).text(literal);
      count++;
    }
  }
}
