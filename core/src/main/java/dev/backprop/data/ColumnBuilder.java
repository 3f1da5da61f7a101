package dev.backprop.data;

import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Internal, for readers: collects a column's cells and recognises its kind. It holds numbers until
 * the first text arrives, and from then on indices into the distinct texts.
 */
public final class ColumnBuilder {
  private static final int LARGEST_BLOCK = 1 << 15;

  private final String name;
  private final @Nullable Kind kind;
  private Spelling spelling;
  private final String place;

  // Blocks, not one array that doubles: a table then needs little more than its final size.
  private final List<double[]> fullBlocks = new ArrayList<>();
  private double[] block = new double[16];
  private int filled;
  private int earlier;

  private boolean holdsText;
  private boolean holdsDates;
  private final Map<String, Integer> codes = new HashMap<>();
  private final List<String> texts = new ArrayList<>();
  private long[] firstLines = {};

  /**
   * Starts a column.
   *
   * @param kind what the column must be, or null to recognise that
   * @param place what stands before a line's number in a message, such as "iris.csv, line"
   */
  public ColumnBuilder(String name, @Nullable Kind kind, Spelling spelling, String place) {
    this.name = name;
    this.kind = kind;
    this.spelling = spelling;
    this.place = place;
    holdsText = kind != null && kind != Kind.NUMBER;
  }

  /** Adds a number, or NaN for a missing value. */
  public void add(double value) {
    append(holdsText ? codeOfNumber(value) : value);
  }

  /** Adds a date to a column that takes no numbers, and spares it the table of distinct texts. */
  public void addDate(double seconds) {
    if (holdsText && texts.isEmpty() && kind == Kind.DATE) {
      holdsText = false;
    }
    holdsDates = true;
    add(seconds);
  }

  /** Adds a cell's text, or null for a missing value. */
  public void add(@Nullable String text, long line) {
    String clean = text == null ? "" : Words.clean(text);
    if (clean.isEmpty() || (!holdsText && Words.isMissing(clean))) {
      append(Double.NaN);
      return;
    }
    if (!holdsText) {
      holdsText = true;
      for (double[] full : fullBlocks) {
        recode(full, full.length);
      }
      recode(block, filled);
    }
    append(code(clean, line));
  }

  private void recode(double[] numbers, int count) {
    for (int i = 0; i < count; i++) {
      numbers[i] = codeOfNumber(numbers[i]);
    }
  }

  private double codeOfNumber(double value) {
    if (Double.isNaN(value)) {
      return value;
    }
    if (holdsDates) {
      return code(Dates.format(value), 0);
    }
    String text = Numbers.format(value);
    return code(spelling.decimal() == Spelling.Decimal.COMMA ? text.replace('.', ',') : text, 0);
  }

  private int code(String text, long line) {
    Integer known = codes.get(text);
    if (known != null) {
      return known;
    }
    int code = texts.size();
    if (code == firstLines.length) {
      firstLines = Arrays.copyOf(firstLines, Math.max(16, 2 * code));
    }
    firstLines[code] = line;
    texts.add(text);
    codes.put(text, code);
    return code;
  }

  private void append(double value) {
    if (filled == block.length) {
      grow();
    }
    block[filled++] = value;
  }

  private void grow() {
    Checks.require(
        earlier < Checks.MAX_ARRAY - 2 * LARGEST_BLOCK,
        "a table must have under 2,147,000,000 rows",
        "longer");
    fullBlocks.add(block);
    earlier += filled;
    block = new double[Math.min(earlier / 4 + 16, LARGEST_BLOCK)];
    filled = 0;
  }

  public int size() {
    return earlier + filled;
  }

  /**
   * Finishes the column and starts again, empty. A spelling that these cells proved, such as the
   * order of a date's parts, holds for the cells to come.
   */
  public Column build() {
    double[] values = new double[size()];
    int at = 0;
    for (double[] full : fullBlocks) {
      System.arraycopy(full, 0, values, at, full.length);
      at += full.length;
    }
    System.arraycopy(block, 0, values, at, filled);
    fullBlocks.clear();
    earlier = 0;
    filled = 0;
    Column column =
        holdsText ? recognise(values) : holdsDates ? Column.dates(name, values) : numbers(values);
    holdsText = kind != null && kind != Kind.NUMBER;
    return column;
  }

  private Column recognise(double[] codesOfRows) {
    codes.clear();
    Recognizer recognizer = new Recognizer(name, codesOfRows, texts, firstLines, spelling, place);
    Column column = recognizer.column(kind);
    spelling = recognizer.proven();
    texts.clear();
    return column;
  }

  private Column numbers(double[] values) {
    for (String word : spelling.missing()) {
      double marker = Recognizer.marker(word);
      for (int row = 0; row < values.length; row++) {
        values[row] = values[row] == marker ? Double.NaN : values[row];
      }
    }
    return Column.numbers(name, values);
  }
}
