package dev.backprop.io;

import dev.backprop.data.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How a text divides its cells. */
final class Dialect {
  /** The separator of a table of one column: a character that no text holds. */
  static final char NONE = '\uffff';

  /** The usual separators. One that is rarer within cells comes first, and wins a tie. */
  private static final String SEPARATORS = "\t;|,";

  /** The last few lines of the head stand for the table's rows, as titles come before them. */
  private static final int TYPICAL_LINES = 7;

  final char separator;
  final int skip;

  /** Whether spaces stand between a separator and a quote, which takes a slower parser. */
  final boolean padsQuotes;

  private Dialect(char separator, int skip, List<String> lines) {
    this.separator = separator;
    this.skip = skip;
    boolean pads = false;
    for (String line : lines) {
      for (int at = line.indexOf(" \""); at > 0 && !pads; at = line.indexOf(" \"", at + 1)) {
        int before = at;
        while (before > 0 && line.charAt(before) == ' ') {
          before--;
        }
        pads = line.charAt(before) == separator;
      }
      pads |= line.contains("\" " + separator) || line.endsWith("\" ");
    }
    padsQuotes = pads;
  }

  static Dialect of(Head head, ReadOptions options) {
    List<String> lines = head.lines;
    String first = lines.isEmpty() ? "" : lines.get(0);
    if (first.length() == 5
        && first.regionMatches(true, 0, "sep=", 0, 4)
        && !first.endsWith("\"")) {
      return new Dialect(first.charAt(4), options.skip + 1, lines); // A hint meant for Excel.
    }
    char separator = options.separator != null ? options.separator : separator(lines);
    return new Dialect(separator, options.skip, lines);
  }

  private static char separator(List<String> lines) {
    int[][] counts = count(lines);
    char best = NONE;
    int bestScore = 0;
    for (int i = 0; i < counts.length; i++) {
      int score = regularity(counts[i]);
      if (score > bestScore) {
        best = SEPARATORS.charAt(i);
        bestScore = score;
      }
    }
    if (best == ',' && isOneColumnOfDecimals(lines)) {
      return NONE;
    }
    List<String> typical =
        lines.subList(Math.max(lines.size() / 2, lines.size() - TYPICAL_LINES), lines.size());
    int votes = 0;
    for (String line : typical) {
      votes += prefersSpaces(line, best) ? 1 : 0;
    }
    boolean spaced = 2 * votes > typical.size() && (best != NONE || isSpacedTable(lines, typical));
    return spaced ? ReadOptions.SPACES : best;
  }

  /** For each separator, how often it stands outside quotes in each row. */
  private static int[][] count(List<String> lines) {
    int[][] counts = new int[SEPARATORS.length()][lines.size()];
    int rows = 0;
    boolean quoted = false;
    for (String line : lines) {
      boolean mayOpen = !quoted;
      for (int at = 0; at < line.length(); at++) {
        char c = line.charAt(at);
        if (c == '"') {
          boolean closes = quoted;
          quoted = !quoted && mayOpen;
          mayOpen = closes; // A doubled quote closes and opens again.
        } else if (!quoted && c != ' ') {
          int separator = c == '\t' ? 0 : c == ';' ? 1 : c == '|' ? 2 : c == ',' ? 3 : -1;
          mayOpen = separator >= 0;
          if (mayOpen) {
            counts[separator][rows]++;
          }
        }
      }
      rows += quoted ? 0 : 1;
    }
    for (int i = 0; i < counts.length; i++) {
      counts[i] = Arrays.copyOf(counts[i], Math.max(rows, Math.min(1, lines.size())));
    }
    return counts;
  }

  /** How many rows have the commonest count of a separator; 0 if most later rows lack it. */
  private static int regularity(int[] counts) {
    int from = counts.length / 2;
    int having = 0;
    for (int row = from; row < counts.length; row++) {
      having += counts[row] > 0 ? 1 : 0;
    }
    boolean headed = counts.length > 0 && counts.length <= 4 && counts[0] > 0;
    if (2 * having < counts.length - from && !headed) {
      return 0;
    }
    int best = 0;
    for (int count : counts) {
      int same = 0;
      for (int row = 0; row < counts.length && count > 0; row++) {
        same += counts[row] == count ? 1 : 0;
      }
      best = Math.max(best, same);
    }
    return best;
  }

  /** Numbers with decimal commas under one name, or among whole numbers, are one column. */
  private static boolean isOneColumnOfDecimals(List<String> lines) {
    int withComma = 0;
    for (String line : lines.subList(1, lines.size())) {
      if (Double.isNaN(Numbers.parse(line, ',')) || line.contains(".") || line.endsWith(",")) {
        return false;
      }
      withComma += line.contains(",") ? 1 : 0;
    }
    return withComma > 0 && !lines.get(0).contains(",");
  }

  /** Whether spaces divide the line, and into more numbers than the separator does. */
  private static boolean prefersSpaces(String line, char separator) {
    if (line.strip().indexOf(' ') < 0 && (separator != NONE || line.indexOf('\t') < 0)) {
      return false;
    }
    List<String> words = Head.words(line);
    if (separator == NONE) {
      return words.size() > 1;
    }
    for (String word : words) {
      if (word.indexOf(separator) >= 0 && !isNumber(word)) {
        return false;
      }
    }
    List<String> cells = new ArrayList<>();
    boolean run = false;
    for (int from = 0, to; from <= line.length(); from = to + 1) {
      to = line.indexOf(separator, from);
      to = to < 0 ? line.length() : to;
      String cell = line.substring(from, to);
      List<String> parts = Head.words(cell);
      run |= parts.size() > 1 && !isNumber(cell) && numbers(parts) >= Math.max(2, parts.size() - 1);
      cells.add(cell);
    }
    return run && numbers(words) > numbers(cells);
  }

  /** One column of labels or dates has spaces too, but then its header has another word count. */
  private static boolean isSpacedTable(List<String> lines, List<String> typical) {
    List<String> words = Head.words(typical.get(typical.size() / 2));
    int same = 0;
    for (String line : typical) {
      same += Head.words(line).size() == words.size() ? 1 : 0;
    }
    return numbers(words) == words.size()
        || (2 * same > typical.size() && Head.words(lines.get(0)).size() > 1);
  }

  private static int numbers(List<String> texts) {
    int count = 0;
    for (String text : texts) {
      count += isNumber(text) ? 1 : 0;
    }
    return count;
  }

  static boolean isNumber(String text) {
    return !Double.isNaN(Numbers.parse(text, '.')) || !Double.isNaN(Numbers.parse(text, ','));
  }
}
