package dev.backprop.io;

import dev.backprop.data.Schema;
import dev.backprop.data.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where a table starts among the first rows of a grid: below any title, and perhaps below a
 * header with a row of units or of group names. Data is told from the rest by the columns that hold
 * values, which are numbers, dates and times.
 */
final class Layout {
  private static final int PROFILE_ROWS = 40;
  private static final int MOST_HEADER_ROWS = 3;
  private static final int MOST_METADATA_ROWS = 30;

  private final List<Row> rows;
  private final boolean spaced;

  /** The usual number of cells in a row of data. */
  int width;

  /** Which columns hold values. */
  private boolean[] valued = {};

  private boolean anyValued;
  private int usuallyFilled;

  /** The index of the header, or -1. */
  int header = -1;

  /** The index of the first row of data. */
  int first;

  /** Looks at rows that are not blank, of which there is at least one. */
  Layout(List<Row> rows, Records.Style style, ReadOptions options) {
    this.rows = rows;
    spaced = style == Records.Style.SPACED;
    profile(style == Records.Style.SHEET);
    if (options.skipGiven && options.header != null) {
      header = options.header ? 0 : -1;
      first = header + 1;
      return;
    }
    first = firstData();
    header = headerAbove(first);
    if (header < 0 && first < rows.size() && isNumericHeader(first)) {
      header = first++;
    }
    if (options.schema != null) {
      consult(options.schema);
    }
    if (Boolean.TRUE.equals(options.header) && header < 0) {
      header = Math.min(first, rows.size() - 1);
      first = header + 1;
    } else if (Boolean.FALSE.equals(options.header) && header >= 0) {
      first = header;
      header = -1;
    }
  }

  /** Profiles the later half of the longest run of rows of one length. */
  private void profile(boolean anyLength) {
    int end = 0;
    int longest = 0;
    for (int i = 0, run = 0; i < rows.size(); i++) {
      run = i > 0 && (anyLength || rows.get(i).size() == rows.get(i - 1).size()) ? run + 1 : 1;
      if (run >= longest) {
        longest = run;
        end = i + 1;
      }
    }
    List<Row> body = rows.subList(end - Math.max(1, Math.min(PROFILE_ROWS, longest / 2)), end);
    for (Row row : body) {
      width = Math.max(width, row.size());
      usuallyFilled = Math.max(usuallyFilled, filled(row));
    }
    valued = new boolean[width];
    for (int column = 0; column < width; column++) {
      int lead = 0;
      for (Row row : body) {
        lead += isValue(row, column) ? 1 : isText(row, column) ? -2 : 0;
      }
      valued[column] = lead > 0;
      anyValued |= valued[column];
    }
  }

  boolean hasValues() {
    return anyValued;
  }

  boolean holdsValues(int column) {
    return column < width && valued[column];
  }

  static boolean isValue(Row row, int column) {
    if (!Double.isNaN(row.number(column, '.'))) {
      return true;
    }
    String text = row.text(column);
    int digits = 0;
    int letters = 0;
    for (int i = 0; i < text.length(); i++) {
      digits += Character.isDigit(text.charAt(i)) ? 1 : 0;
      letters += Character.isLetter(text.charAt(i)) ? 1 : 0;
    }
    // Dates, times and amounts with units are mostly digits, or start with them.
    return digits > 0
        && (letters == 0 || (digits >= 4 && digits > letters) || isAmount(text, letters));
  }

  private static boolean isAmount(String text, int letters) {
    int space = text.indexOf(' ');
    return space > 0 && letters <= 4 && Dialect.isNumber(text.substring(0, space));
  }

  private static boolean isText(Row row, int column) {
    return !isValue(row, column) && !Words.isMissingNumber(row.text(column));
  }

  /** How many of the columns that hold values have a value in this row, or else have text. */
  private int count(Row row, boolean values) {
    int count = 0;
    for (int column = 0; column < width; column++) {
      count += valued[column] && (values ? isValue(row, column) : isText(row, column)) ? 1 : 0;
    }
    return count;
  }

  static int filled(Row row) {
    int filled = 0;
    for (int column = 0; column < row.size(); column++) {
      filled += row.isEmpty(column) ? 0 : 1;
    }
    return filled;
  }

  /** Export details, such as "Rows,150", can pass for data until a header follows them. */
  private int firstData() {
    int start = nextData(0);
    boolean headless = headerAbove(start) < 0;
    boolean sound = false;
    for (int i = start + 1; i < Math.min(rows.size() - 1, start + MOST_METADATA_ROWS); i++) {
      sound |= anyValued ? count(rows.get(i - 1), false) == 0 : recurrences(i - 1) > 0;
      if (sound && !(headless && anyValued)) {
        break;
      }
      Row row = rows.get(i);
      boolean names =
          anyValued
              ? (!sound || !adjoins(i)) && count(row, true) == 0 && count(row, false) > 0
              : !adjoins(i) && recurrences(i) == 0 && recurrences(i + 1) > 0;
      if (names && isHeading(i) && isData(i + 1)) {
        return i + 1;
      }
    }
    return start;
  }

  private int nextData(int from) {
    int i = from;
    while (i < rows.size() && !isData(i)) {
      i++;
    }
    return i;
  }

  private boolean adjoins(int i) {
    return rows.get(i).line == rows.get(i - 1).line + 1;
  }

  private boolean isData(int i) {
    Row row = rows.get(i);
    if (isComment(row) && (holdsValues(0) || filled(row) == 1)) {
      return false;
    }
    if (i > 0 && width > 1 && isRule(row)) {
      return false;
    }
    int values = count(row, true);
    int texts = count(row, false);
    if (values > texts) {
      // A row of numbers is data even if it is ragged, so that it is refused and not skipped.
      return 2 * filled(row) > usuallyFilled || texts == 0;
    }
    boolean headed = i > 0 && isHeading(i - 1) && 2 * filled(rows.get(i - 1)) > usuallyFilled;
    if (spaced && row.size() != width) {
      return false;
    }
    if (texts > 0) {
      return headed
          && values + recurrences(i) > 0
          && 2 * filled(row) > usuallyFilled
          && !isHeading(i);
    }
    return recurrences(i) > 0
        || (headed && (anyValued || (adjoins(i) && isComplete(rows.get(i - 1)))));
  }

  /** Whether a row is signs alone: a rule under the header, or units such as "$" and "-". */
  private static boolean isRule(Row row) {
    String text = String.join("", row.texts());
    for (int at = 0; at < text.length(); at++) {
      if (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '?') {
        return false;
      }
    }
    return true;
  }

  static boolean isComment(Row row) {
    String start = row.text(0);
    return start.startsWith("#") && !Words.isMissingNumber(start);
  }

  private boolean isComplete(Row row) {
    return filled(row) >= usuallyFilled;
  }

  /** In how many columns of text this row's cell is like those of other rows. */
  private int recurrences(int i) {
    Row row = rows.get(i);
    String[] cells = row.texts();
    int count = 0;
    for (int column = 0; column < Math.min(width, cells.length); column++) {
      if (valued[column] || cells[column].isEmpty()) {
        continue;
      }
      boolean recurs = false;
      boolean sameLength = cells[column].length() >= 16 && i + 1 < rows.size();
      for (int other = i + 1; other < rows.size() && !recurs; other++) {
        String text = rows.get(other).text(column);
        recurs = text.equals(cells[column]) && (width == 1 || !isRepeat(cells, other));
        sameLength &= text.length() == cells[column].length();
      }
      count += recurs || sameLength ? 1 : 0;
    }
    return count;
  }

  /** Files that were joined repeat their header. */
  private boolean isRepeat(String[] cells, int other) {
    return anyValued && Arrays.equals(cells, rows.get(other).texts());
  }

  /** Whether a row could be a header: wide enough, and with no more values than texts. */
  private boolean isHeading(int i) {
    Row row = rows.get(i);
    int texts = count(row, false);
    boolean fits =
        spaced
            ? Math.abs(row.size() - width) <= 1 && names(i).size() == width
            : 2 * filled(row) >= usuallyFilled;
    boolean wordy = texts > count(row, true) || (texts > 0 && i == 0) || !anyValued;
    return fits && wordy && (i == 0 || texts > 1 || recurrences(i) == 0 || !isHeading(i - 1));
  }

  /** Of the rows that could be the header, the one with the most distinct names. */
  private int headerAbove(int data) {
    int best = -1;
    int most = 0;
    for (int i = data - 1; i >= Math.max(0, data - MOST_HEADER_ROWS); i--) {
      int distinct = isHeading(i) ? distinctNames(i) : 0;
      if (distinct > most || (distinct > 0 && distinct == most && isUnits(best, i))) {
        best = i;
        most = distinct;
      }
      if (i > 0 && !adjoins(i) && best >= 0) {
        break;
      }
    }
    return best;
  }

  private int distinctNames(int i) {
    Set<String> names = new HashSet<>(names(i));
    names.remove("");
    return Math.min(names.size(), width);
  }

  /** Units stand in brackets, or are short beside the names above them. */
  private boolean isUnits(int i, int above) {
    int bracketed = 0;
    for (String cell : names(i)) {
      bracketed += cell.startsWith("(") || cell.startsWith("[") ? 1 : 0;
    }
    Row row = rows.get(i);
    boolean brief = row.length() <= 4 * filled(row) && row.length() < rows.get(above).length();
    return bracketed > 0 || (brief && width > 1 && !isComment(rows.get(above)));
  }

  /**
   * Whether the first row names its columns by numbers: 0, 1, 2; years; wavelengths and a label.
   */
  private boolean isNumericHeader(int i) {
    Row row = rows.get(i);
    if (i + 1 == rows.size() || row.size() != width) {
      return false;
    }
    if (count(row, false) > 0 && count(rows.get(i + 1), false) == 0) {
      return true;
    }
    int numbers = 0;
    double start = Double.NaN;
    double previous = Double.NEGATIVE_INFINITY;
    boolean counting = true;
    for (int column = 0; column < width; column++) {
      double number = row.number(column, '.');
      if (number <= previous) {
        return false;
      }
      if (!Double.isNaN(number)) {
        start = numbers == 0 ? number : start;
        counting &= row.text(column).equals(Long.toString((long) start + numbers++));
        previous = number;
      }
    }
    boolean years = start >= 1900 && start < 2100 && numbers >= 2 && !valued[0];
    boolean labelIsNew = numbers < width && recurrences(i) == 0 && recurrences(i + 1) > 0;
    return (counting && (years || (start == 0 && numbers >= 4))) || (labelIsNew && numbers >= 8);
  }

  /** A model's names outweigh the looks of a row. */
  private void consult(Schema schema) {
    Set<String> known = new HashSet<>();
    for (Schema.Field field : schema.fields()) {
      if (field.role() == Schema.Role.INPUT) {
        known.add(Words.fold(field.name()));
      }
    }
    for (int i = 0; i <= Math.min(first, rows.size() - 1); i++) {
      Set<String> found = new HashSet<>();
      for (String name : names(i)) {
        found.add(Words.fold(name));
      }
      if (found.containsAll(known) && !known.isEmpty()) {
        header = i;
        first = anyValued ? Math.max(first, i + 1) : i + 1;
        return;
      }
      if (i == header && !anyValued && !found.removeAll(known)) {
        first = header;
        header = -1;
        return;
      }
    }
  }

  /** The names in a row. A name may be empty. */
  List<String> names(int i) {
    List<String> names = new ArrayList<>(List.of(rows.get(i).texts()));
    String start = names.get(0);
    if (spaced && names.size() == width + 1 && (start.matches("[#%]+") || start.endsWith(":"))) {
      names.remove(0);
    } else if (spaced && names.size() == width - 1 && hasRowNames()) {
      names.add(0, "");
    } else if (start.length() > 1 && start.startsWith("#") && !start.startsWith("# of")) {
      names.set(0, start.substring(1).strip());
    }
    return names;
  }

  /** R writes a first column of row names, with no name above it. */
  private boolean hasRowNames() {
    int last = rows.size() - 1;
    double step = last < 2 ? 0 : rows.get(last).number(0, '.') - rows.get(last - 1).number(0, '.');
    return width > 2 && (!valued[0] || step == 1);
  }
}
