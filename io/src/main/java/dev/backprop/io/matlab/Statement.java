package dev.backprop.io.matlab;

import dev.backprop.toolbox.Matrix;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One statement of MATLAB source, without its comments. Outside brackets, a space is left only
 * between two words.
 */
record Statement(int line, String text) {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?+\\d++)?+");

  /** Cuts source into statements. */
  static List<Statement> split(String source) {
    Splitter splitter = new Splitter();
    int commentDepth = 0;
    for (String line : source.lines().toList()) {
      splitter.line++;
      if (line.strip().equals("%{")) {
        commentDepth++;
      } else if (commentDepth > 0) {
        commentDepth -= line.strip().equals("%}") ? 1 : 0;
      } else {
        splitter.add(line);
      }
    }
    if (!splitter.open.isEmpty()) {
      throw new BadInputException(
          "line "
              + splitter.firstLine
              + ": a bracket is never closed, so the file is cut short or damaged");
    }
    splitter.finish();
    return splitter.statements;
  }

  /** The value of a literal such as {@code -1} or {@code [1 2;3 4]}; empty for anything else. */
  static Optional<Matrix> literal(String text) {
    boolean bracketed = text.startsWith("[") && text.endsWith("]");
    List<double[]> rows = new ArrayList<>();
    for (String row : (bracketed ? text.substring(1, text.length() - 1) : text).split(";", -1)) {
      List<String> words = List.of(row.replace(',', ' ').strip().split(" +", -1));
      if (row.isBlank()) {
        continue;
      } else if (!words.stream().allMatch(word -> NUMBER.matcher(word).matches())) {
        return Optional.empty();
      }
      rows.add(words.stream().mapToDouble(Double::parseDouble).toArray());
    }
    return Optional.of(Matrix.of(rows.toArray(double[][]::new)));
  }

  BadInputException refused(String reason) {
    String shown = text.length() > 70 ? text.substring(0, 70) + "..." : text;
    return new BadInputException("line " + line + ": " + reason + ": " + shown);
  }

  private static final class Splitter {
    final List<Statement> statements = new ArrayList<>();
    final StringBuilder text = new StringBuilder();

    /** The brackets that are open, innermost last. */
    final StringBuilder open = new StringBuilder();

    int line;
    int firstLine;
    boolean spaced;

    void add(String source) {
      for (int i = 0; i < source.length(); i++) {
        char c = source.charAt(i);
        if (c == '%') {
          break;
        } else if (source.startsWith("...", i)) {
          spaced = true;
          return;
        } else if (Character.isWhitespace(c)) {
          spaced = true;
        } else if (open.isEmpty() && (c == ';' || c == ',')) {
          finish();
        } else if (c == '"' || (c == '\'' && !followsValue())) {
          int end = source.indexOf(c, i + 1);
          i = end < 0 ? source.length() : end;
          append('"');
        } else {
          append(c);
        }
      }
      if (open.isEmpty()) {
        finish();
      } else {
        append(';');
      }
    }

    private boolean followsValue() {
      return !spaced && !text.isEmpty() && (isWord(last()) || ")]}.'".indexOf(last()) >= 0);
    }

    private void append(char c) {
      boolean inMatrix = !open.isEmpty() && open.charAt(open.length() - 1) == '[';
      if (text.isEmpty()) {
        firstLine = line;
      } else if (spaced && (inMatrix || (isWord(c) && isWord(last())))) {
        text.append(' ');
      }
      spaced = false;
      text.append(c);
      if ("([{".indexOf(c) >= 0) {
        open.append(c);
      } else if (")]}".indexOf(c) >= 0 && !open.isEmpty()) {
        open.setLength(open.length() - 1);
      }
    }

    private char last() {
      return text.charAt(text.length() - 1);
    }

    private static boolean isWord(char c) {
      return Character.isLetterOrDigit(c) || c == '_';
    }

    void finish() {
      if (!text.isEmpty()) {
        statements.add(new Statement(firstLine, text.toString()));
        text.setLength(0);
      }
    }
  }
}
