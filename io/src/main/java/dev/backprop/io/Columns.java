package dev.backprop.io;

import dev.backprop.data.Column;
import dev.backprop.data.ColumnBuilder;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Schema;
import dev.backprop.data.Spelling;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that a parser fills, of the kinds that the options ask for. It watches the heap. */
final class Columns {
  private static final int CELLS_BETWEEN_CHECKS = 1 << 19;

  private static final int CHARS_BETWEEN_CHECKS = 1 << 22;

  /** So much text weighs as much as one more cell. */
  private static final int CHARS_TO_A_CELL = 64;

  final ColumnBuilder[] builders;

  /** The kind that each column must have, or null where it is recognised. */
  final @Nullable Kind[] kinds;

  private final String source;
  private long rows;
  private long chars;
  private long nextCheck = CELLS_BETWEEN_CHECKS;

  /** Starts columns, of the kinds in {@code declared} unless the options name others. */
  Columns(
      Source source,
      List<String> names,
      @Nullable Kind[] declared,
      ReadOptions options,
      Spelling spelling) {
    this.source = source.name;
    requireWidth(source, names.size());
    List<String> unique = unique(names);
    kinds = declared.clone();
    if (options.schema != null || !options.kinds.isEmpty()) {
      override(unique, options);
    }
    builders = new ColumnBuilder[unique.size()];
    for (int i = 0; i < builders.length; i++) {
      builders[i] = new ColumnBuilder(unique.get(i), kinds[i], spelling, source.name + ", line");
    }
  }

  /** Starts columns whose kinds the format does not declare. */
  Columns(Source source, List<String> names, ReadOptions options) {
    this(source, names, new Kind[names.size()], options, options.spelling);
  }

  static void requireWidth(Source source, double columns) {
    if (columns > Row.MAX_CELLS) {
      throw new BadInputException(
          "%s has %s columns, past the limit of 250,000; use fewer inputs"
              .formatted(source.name, (long) columns));
    }
  }

  /** An empty name becomes the column's number, and a repeated one gains it. */
  static List<String> unique(List<String> names) {
    Set<String> given = new HashSet<>(names);
    Set<String> taken = new HashSet<>();
    List<String> unique = new ArrayList<>();
    for (String name : names) {
      String chosen = name;
      if (name.isEmpty() || !taken.add(name)) {
        chosen = (name.isEmpty() ? "column" : name + "_") + (unique.size() + 1);
        while (given.contains(chosen) || !taken.add(chosen)) {
          chosen += "_";
        }
      }
      unique.add(chosen);
    }
    return unique;
  }

  private void override(List<String> names, ReadOptions options) {
    List<Column> empty = new ArrayList<>();
    Map<String, Integer> places = new HashMap<>();
    for (String name : names) {
      places.put(name, empty.size());
      empty.add(Column.numbers(name));
    }
    Table table = Table.of(empty, new Table.Origin(source, true, List.of(), List.of()));
    if (options.schema != null) {
      for (Schema.Field field : options.schema.fields()) {
        Optional<Column> column = table.find(field.name());
        // A target that is not needed must not stop a prediction, so only labels are insisted on.
        boolean typed = field.role() == Schema.Role.INPUT || field.kind() == Kind.CATEGORY;
        if (column.isPresent() && typed) {
          kinds[places.getOrDefault(column.get().name(), 0)] = field.kind();
        }
      }
    }
    for (Map.Entry<String, Kind> choice : options.kinds.entrySet()) {
      for (String name : table.resolve(List.of(choice.getKey()))) {
        kinds[places.getOrDefault(name, 0)] = choice.getValue();
      }
    }
  }

  /** A finished table of numbers, with the missing values and the kinds that the user asked for. */
  static Table retype(Table table, ReadOptions options) {
    Table retyped =
        options.spelling.missing().isEmpty() ? table : withGaps(table, options.spelling);
    for (Map.Entry<String, Kind> choice : options.kinds.entrySet()) {
      for (String name : table.resolve(List.of(choice.getKey()))) {
        retyped = retyped.withKind(name, choice.getValue());
      }
    }
    return retyped;
  }

  private static Table withGaps(Table table, Spelling spelling) {
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      ColumnBuilder builder = new ColumnBuilder(column.name(), Kind.NUMBER, spelling, "row");
      for (double value : column.toNumbers()) {
        builder.add(value);
      }
      columns.add(builder.build());
    }
    return Table.of(columns, table.origin());
  }

  void addText(int column, String text, long line) {
    if (chars % CHARS_BETWEEN_CHECKS + text.length() >= CHARS_BETWEEN_CHECKS) {
      requireRoom(6.0 * CHARS_BETWEEN_CHECKS);
    }
    chars += text.length();
    builders[column].add(text, line);
  }

  /** Adds a cell that is expected to be a plain number, but may be anything. */
  void addNumber(int column, Row row, int cell, char decimalMark) {
    double value = row.number(cell, decimalMark);
    if (!Double.isNaN(value) || row.isEmpty(cell)) {
      builders[column].add(value);
    } else {
      String text = row.text(cell);
      builders[column].add(Words.isMissingNumber(text) ? null : text, row.line);
    }
  }

  /** Adds a cell that is expected to be a date whose order is plain, but may be anything. */
  void addDate(int column, Row row, int cell) {
    String text = row.text(cell);
    double seconds = text.isEmpty() ? Double.NaN : Dates.parse(text, Spelling.DateOrder.AUTO);
    if (Double.isNaN(seconds)) {
      builders[column].add(text, row.line);
    } else {
      builders[column].addDate(seconds);
    }
  }

  /** Counts a finished row, and says whether there is room for another within this many cells. */
  boolean endRow(long cellLimit) {
    long cells = ++rows * builders.length;
    if (cells >= nextCheck) {
      nextCheck = cells + CELLS_BETWEEN_CHECKS;
      // Room for the cells up to the next check, should they be text, and to finish one column.
      requireRoom(100.0 * CELLS_BETWEEN_CHECKS + 16.0 * rows);
    }
    return cells + chars / CHARS_TO_A_CELL < cellLimit;
  }

  private void requireRoom(double bytes) {
    Checks.requireMemory(
        bytes, "reading " + source + " beyond row " + rows, "use fewer rows or columns");
  }

  /** The rows so far. The columns then start again, empty. */
  Table finish(boolean named, List<String> targets, List<String> notes) {
    List<Column> columns = new ArrayList<>();
    for (ColumnBuilder builder : builders) {
      columns.add(builder.build());
    }
    rows = 0;
    chars = 0;
    nextCheck = CELLS_BETWEEN_CHECKS;
    return Table.of(columns, new Table.Origin(source, named, targets, notes));
  }
}
