package dev.backprop.io;

import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Numbers;
import dev.backprop.data.Schema;
import dev.backprop.data.Spelling.DateOrder;
import dev.backprop.data.Spelling.Decimal;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.kernel.Parallel;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a table of a grid of text: delimited, spaced, or a workbook's sheet. */
final class GridParser implements Parser {
  private static final int SAMPLE_ROWS = 1000;
  private static final int SAMPLE_CHARS = 1 << 20;
  private static final int FEWEST_SAMPLE_ROWS = 20;

  /** Some programs leave out a row's last empty cells. Fewer short rows than this are damage. */
  private static final int HABITUALLY_SHORT = 10;

  private static final int ROWS_FOR_ONE_THREAD = 50_000;
  private static final int MOST_FOOTER_ROWS = 30;
  private static final char TEXT = 0;
  private static final char DATES = 1;

  private final Source source;
  private final Records records;
  private final Layout layout;
  private final Deque<Row> sampled;
  private final List<Row> footer = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final String[] header;
  private final boolean named;
  private final Columns columns;

  /** For each column, its place in a row. */
  private final int[] cells;

  /** For each column, the decimal mark of its numbers, or {@link #TEXT} or {@link #DATES}. */
  private final char[] marks;

  private final int fewestCells;
  private boolean ended;

  private final int threads;
  private final Set<String> missingWords;
  private boolean started;
  private long lastLine;

  /** Words such as "total" that have recurred or that data has followed, and so are just labels. */
  private final Set<String> plainLabels = new HashSet<>();

  static GridParser open(Source source, Records records, ReadOptions options) throws IOException {
    List<Row> sample = new ArrayList<>();
    long chars = 0;
    while (sample.size() < (chars < SAMPLE_CHARS ? SAMPLE_ROWS : FEWEST_SAMPLE_ROWS)) {
      Row row = records.next();
      if (row == null) {
        break;
      }
      if (row.length() > 0 && !(row.size() == 1 && row.text(0).startsWith("```"))) {
        sample.add(row.copy());
        chars += row.length() + row.size();
      }
    }
    if (sample.isEmpty()) {
      throw new BadInputException(source.name + " has no rows of data");
    }
    return new GridParser(source, records, sample, options);
  }

  private GridParser(Source source, Records records, List<Row> sample, ReadOptions options) {
    this.source = source;
    this.records = records;
    threads = options.threads;
    missingWords = options.spelling.missing();
    layout = new Layout(sample, records.style(), options);
    List<Row> data = sample.subList(layout.first, sample.size());
    sampled = new ArrayDeque<>(data);
    header = layout.header < 0 ? new String[0] : sample.get(layout.header).texts();
    List<String> heads = layout.header < 0 ? List.of() : layout.names(layout.header);
    cells = heads.isEmpty() ? placesOfData(data, options.schema) : placesOfNames(heads, data);
    List<String> names = new ArrayList<>();
    if (!heads.isEmpty()) {
      for (int cell : cells) {
        names.add(heads.get(cell).replace('\n', ' ').replace("\r", ""));
      }
    } else if (options.schema != null) {
      for (Schema.Field field : options.schema.requireByPosition(cells.length, source.name)) {
        names.add(field.name());
      }
    } else {
      names = Naming.numbered("column", cells.length);
    }
    named = !heads.isEmpty() || options.schema != null;
    if (options.schema != null && readsLabels(options.schema, names.get(0))) {
      plainLabels.addAll(Totals.MEANS); // A grade of "average" may come only once, and last.
    }
    noteSkipped(sample);
    fewestCells = fewestCells(data);
    Decimal decimal = decimal(data, options.spelling.decimal());
    columns =
        new Columns(
            source, names, new Kind[cells.length], options, options.spelling.withDecimal(decimal));
    marks = new char[cells.length];
    char mark = decimal == Decimal.COMMA ? ',' : '.';
    for (int column = 0; column < marks.length; column++) {
      Kind kind = columns.kinds[column];
      boolean plain = (kind == null || kind == Kind.NUMBER) && isPlain(data, cells[column], mark);
      boolean dated =
          !plain
              && (kind == null || kind == Kind.DATE)
              && options.spelling.missing().isEmpty()
              && isIsoDated(data, cells[column]);
      marks[column] = plain ? mark : dated ? DATES : TEXT;
    }
  }

  private static boolean readsLabels(Schema schema, String name) {
    for (Schema.Field field : schema.fields()) {
      if (Words.fold(field.name()).equals(Words.fold(name))) {
        return field.kind() == Kind.CATEGORY && field.role() != Schema.Role.UNUSED;
      }
    }
    return false;
  }

  /** Adds to what the user is told with the first rows. */
  void note(String note) {
    notes.add(0, note);
  }

  private static int[] placesOfNames(List<String> heads, List<Row> data) {
    int[] places = new int[heads.size()];
    int count = 0;
    for (int cell = 0; cell < heads.size(); cell++) {
      if (!heads.get(cell).isEmpty() || isUsed(data, cell)) {
        places[count++] = cell;
      }
    }
    return Arrays.copyOf(places, count);
  }

  /** Without a header, only empty columns at either side are dropped: the rest go by position. */
  private int[] placesOfData(List<Row> data, @Nullable Schema schema) {
    int from = 0;
    int to = layout.width;
    for (Row row : isTrimmed(data, to) ? data : List.<Row>of()) {
      to = Math.max(to, row.size());
    }
    boolean fits = schema != null && schema.byPosition(to).isPresent();
    while (!fits && to > 1 && !isUsed(data, to - 1)) {
      to--;
    }
    while (!fits && from < to - 1 && !isUsed(data, from)) {
      from++;
    }
    int[] places = new int[to - from];
    for (int i = 0; i < places.length; i++) {
      places[i] = from + i;
    }
    return places;
  }

  private static boolean isUsed(List<Row> data, int cell) {
    for (Row row : data) {
      if (!row.isEmpty(cell)) {
        return true;
      }
    }
    return false;
  }

  private void noteSkipped(List<Row> sample) {
    int top = layout.header < 0 ? layout.first : layout.header;
    if (top > 0 && top < sample.size()) {
      notes.add("skipped the title above line " + sample.get(top).line + " of " + source.name);
    }
    for (int i = top + 1; i < layout.first; i++) {
      notes.add("skipped line " + sample.get(i).line + " of " + source.name + ", taken for units");
    }
  }

  private int fewestCells(List<Row> data) {
    int needed = cells[cells.length - 1] + 1;
    return isTrimmed(data, needed) ? 1 : needed;
  }

  /** Whether rows leave out their last empty cells as a habit. */
  private boolean isTrimmed(List<Row> data, int width) {
    int shorter = 0;
    for (Row row : data) {
      shorter += row.size() < width ? 1 : 0;
    }
    boolean habit = shorter >= HABITUALLY_SHORT && shorter < data.size();
    return records.style() == Records.Style.SHEET
        || (habit && records.style() != Records.Style.SPACED);
  }

  /** The decimal mark that some cells prove and none contradict. */
  private Decimal decimal(List<Row> data, Decimal given) {
    if (given != Decimal.AUTO || records.style() == Records.Style.SHEET) {
      return given == Decimal.AUTO ? Decimal.POINT : given;
    }
    boolean comma = false;
    boolean point = false;
    for (int i = 0; i < data.size() && !comma && !point; i++) {
      Row row = data.get(i);
      for (int cell : cells) {
        boolean whole = !Double.isNaN(row.number(cell, Dialect.NONE));
        if (!whole && layout.holdsValues(cell)) {
          boolean withPoint = !Double.isNaN(Numbers.parse(row.text(cell), '.'));
          boolean withComma = !Double.isNaN(Numbers.parse(row.text(cell), ','));
          point |= withPoint && !withComma;
          comma |= withComma && !withPoint;
        }
      }
    }
    if (comma != point) {
      return comma ? Decimal.COMMA : Decimal.POINT;
    }
    return !comma && records.style() == Records.Style.COMMAS ? Decimal.POINT : Decimal.AUTO;
  }

  /** Whether a column's sample is plain numbers, with gaps at most. Others keep their spelling. */
  private boolean isPlain(List<Row> data, int cell, char mark) {
    boolean any = false;
    for (Row row : data) {
      if (!Double.isNaN(row.number(cell, mark))) {
        any = true;
      } else if (!Words.isMissingNumber(row.text(cell)) && !isAside(row)) {
        return false;
      }
    }
    return any;
  }

  /** Whether a column's sample starts with ISO dates, which can be read one by one. */
  private static boolean isIsoDated(List<Row> data, int cell) {
    int dates = 0;
    for (Row row : data.subList(0, Math.min(data.size(), FEWEST_SAMPLE_ROWS))) {
      String text = row.text(cell);
      boolean iso = text.length() >= 10 && text.charAt(4) == '-' && text.charAt(7) == '-';
      dates += iso && !Double.isNaN(Dates.parse(text, DateOrder.AUTO)) ? 1 : 0;
    }
    return dates == FEWEST_SAMPLE_ROWS;
  }

  @Override
  public Table read(long cellLimit) throws IOException {
    boolean room = true;
    for (int count = 0; room && !ended; count++) {
      if (count == ROWS_FOR_ONE_THREAD && cellLimit == Long.MAX_VALUE) {
        readRestInParallel();
      }
      Row row = sampled.isEmpty() ? records.next() : sampled.poll();
      if (row == null) {
        ended = true;
        for (Row skipped : footer) {
          notes.add("skipped line " + skipped.line + " of " + source.name + ", below the table");
        }
      } else {
        room = accept(row, cellLimit);
      }
    }
    Table table = columns.finish(named, List.of(), notes);
    boolean whole = ended && !started;
    started = true;
    if (whole && Totals.endsInSums(table)) {
      notes.add("skipped line " + lastLine + " of " + source.name + ", which holds the totals");
      table =
          Table.of(
              table.rows(Splits.all(table.rowCount() - 1)).columns(),
              new Table.Origin(source.name, named, List.of(), notes));
    }
    notes.clear();
    return table;
  }

  /** Splitting text into cells and converting them take about equally long, so each gets a core. */
  private void readRestInParallel() {
    Batch[] batches = {new Batch(), new Batch()};
    for (int turn = 0; ; turn++) {
      Batch current = batches[turn % 2];
      Batch next = batches[(turn + 1) % 2];
      Parallel.forEach(
          current.isLast() ? 1 : 2,
          threads,
          job -> {
            if (job == 0) {
              current.rows().forEach(row -> accept(row, Long.MAX_VALUE));
            } else {
              next.fill(records);
            }
          });
      if (current.isLast()) {
        current.throwFailure();
        return;
      }
    }
  }

  /** Takes any row, and says whether there is room for another. */
  private boolean accept(Row row, long cellLimit) {
    if (row.length() == 0 || setAside(row)) {
      return true;
    }
    if (!footer.isEmpty()) { // Data follows, so it was no footer.
      for (Row held : footer) {
        plainLabels.add(Totals.label(held.text(firstFilled(held)), true));
        add(held);
        columns.endRow(cellLimit);
      }
      footer.clear();
    }
    add(row);
    return columns.endRow(cellLimit);
  }

  /** Drops a comment or a repeated header, and holds back what may be a total or a footnote. */
  private boolean setAside(Row row) {
    if (!isAside(row)) {
      return false;
    }
    if (isComment(row) && row.text(1).equals("name:")) {
      throw source.error(row.line, "a second Octave variable starts; save the file with -v7");
    }
    if (isComment(row) || isHeader(row)) {
      return true;
    }
    String label = Totals.label(row.text(firstFilled(row)), true);
    for (Row held : footer) {
      if (!label.isEmpty() && label.equals(Totals.label(held.text(firstFilled(held)), true))) {
        return false;
      }
    }
    return footer.size() < MOST_FOOTER_ROWS && footer.add(row.copy());
  }

  private boolean isAside(Row row) {
    int first = cells[0];
    if (!Double.isNaN(row.number(first, '.'))) {
      return false;
    }
    String start = row.text(first);
    boolean misplaced = layout.holdsValues(first) && !Words.isMissingNumber(start);
    boolean lone = cells.length > 1 && row.length() == start.length();
    return isComment(row)
        || isHeader(row)
        || isSummary(row)
        || start.startsWith("```")
        || (lone && (misplaced || row.size() == 1) && !Layout.isValue(row, first));
  }

  /** Whether a row starts with a word such as "total", or has gaps and a word among numbers. */
  private boolean isSummary(Row row) {
    int first = firstFilled(row);
    if (row.size() < 2 || !layout.hasValues() || !Double.isNaN(row.number(first, '.'))) {
      return false;
    }
    String start = row.text(first);
    String label = Totals.label(start, !footer.isEmpty());
    if (!label.isEmpty()) {
      return !plainLabels.contains(label);
    }
    return layout.holdsValues(first)
        && Layout.filled(row) < cells.length
        && !Words.isMissingNumber(start)
        && start.chars().noneMatch(Character::isDigit)
        && !Dialect.isNumber(start)
        && missingWords.stream().noneMatch(start::equalsIgnoreCase);
  }

  private static int firstFilled(Row row) {
    int cell = 0;
    while (cell < row.size() && row.isEmpty(cell)) {
      cell++;
    }
    return cell;
  }

  private boolean isComment(Row row) {
    return layout.holdsValues(0) && Layout.isComment(row);
  }

  private boolean isHeader(Row row) {
    return layout.hasValues()
        && row.size() == header.length
        && row.text(0).equals(header[0])
        && Arrays.equals(row.texts(), header);
  }

  private void add(Row row) {
    lastLine = row.line;
    if (row.size() != cells.length || cells[cells.length - 1] >= cells.length) {
      requireFit(row);
    }
    for (int column = 0; column < cells.length; column++) {
      if (marks[column] == TEXT) {
        columns.addText(column, row.text(cells[column]), row.line);
      } else if (marks[column] == DATES) {
        columns.addDate(column, row, cells[column]);
      } else {
        columns.addNumber(column, row, cells[column], marks[column]);
      }
    }
  }

  private void requireFit(Row row) {
    if (row.size() < fewestCells) {
      throw ragged(row, "add the missing values, or NA for each");
    }
    for (int cell = 0, column = 0; cell < row.size(); cell++) {
      if (column < cells.length && cells[column] == cell) {
        column++;
      } else if (!row.isEmpty(cell)) {
        throw ragged(
            row,
            "cell %s, %s, is in no column; give it a name, or put quotes round a cell that holds the separator"
                .formatted(cell + 1, Words.quote(row.text(cell))));
      }
    }
  }

  private BadInputException ragged(Row row, String remedy) {
    return source.error(
        row.line,
        "the row has %s %s, but the table has %s columns; %s"
            .formatted(row.size(), row.size() == 1 ? "cell" : "cells", cells.length, remedy));
  }
}
