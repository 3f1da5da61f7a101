package dev.backprop.data;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Immutable columns of equal length. Tables made from one another share their columns.
 *
 * <p>A column is found by its exact name, or else by the name without regard to letter case,
 * spaces, underscores and hyphens.
 */
public final class Table {
  private static final int NAMES_SHOWN = 20;
  private static final int AMBIGUOUS = -1;

  private final List<Column> columns;
  private final Origin origin;
  private final Map<String, Integer> byName = new HashMap<>();
  private final Map<String, Integer> byFoldedName = new HashMap<>();

  /**
   * What a reader knows of a table beyond its cells.
   *
   * @param source what messages call it: the file's name
   * @param named whether the names are the file's own; if not, columns match by position
   * @param targets the columns that the format marks as targets, as FANN and LIBSVM files do
   * @param notes what the reader decided that the user should hear of, a line each
   */
  public record Origin(String source, boolean named, List<String> targets, List<String> notes) {
    /** The origin of a table that a program made. */
    public static final Origin PROGRAM = new Origin("the table", true, List.of(), List.of());

    public Origin {
      targets = List.copyOf(targets);
      notes = List.copyOf(notes);
    }
  }

  private Table(List<Column> columns, Origin origin) {
    this.columns = List.copyOf(columns);
    this.origin = origin;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (column.size() != rowCount()) {
        throw new BadInputException(
            "column %s has %s rows, but column %s has %s"
                .formatted(
                    Words.quote(column.name()),
                    column.size(),
                    Words.quote(columns.get(0).name()),
                    rowCount()));
      }
      if (byName.put(column.name(), i) != null) {
        throw new BadInputException(
            origin.source() + " has two columns named " + Words.quote(column.name()));
      }
      String folded = Words.fold(column.name());
      byFoldedName.put(folded, byFoldedName.containsKey(folded) ? AMBIGUOUS : i);
    }
  }

  public static Table of(Column... columns) {
    return of(List.of(columns));
  }

  public static Table of(List<Column> columns) {
    return of(columns, Origin.PROGRAM);
  }

  public static Table of(List<Column> columns, Origin origin) {
    return new Table(columns, origin);
  }

  /** A copy of numbers with one case to a row. */
  public static Table ofRows(List<String> names, double[]... rows) {
    double[][] values = new double[names.size()][rows.length];
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != values.length) {
        throw new BadInputException(
            "row %s has %s numbers, but there are %s names"
                .formatted(row + 1, rows[row].length, values.length));
      }
      for (int i = 0; i < values.length; i++) {
        values[i][row] = rows[row][i];
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      columns.add(Column.numbers(names.get(i), values[i]));
    }
    return of(columns);
  }

  public int rowCount() {
    return columns.isEmpty() ? 0 : columns.get(0).size();
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      names.add(column.name());
    }
    return List.copyOf(names);
  }

  public Origin origin() {
    return origin;
  }

  /** The column of this name, if there is one. */
  public Optional<Column> find(String name) {
    Integer index = byName.get(name);
    if (index == null) {
      index = byFoldedName.get(Words.fold(name));
    }
    return index == null || index == AMBIGUOUS ? Optional.empty() : Optional.of(columns.get(index));
  }

  /** The column of this name. An absent one is refused, with the names that there are. */
  public Column column(String name) {
    Optional<Column> column = find(name);
    if (column.isEmpty()) {
      throw absent(name);
    }
    return column.get();
  }

  private BadInputException absent(String name) {
    return new BadInputException(
        "%s has no column %s; its columns are %s%s"
            .formatted(
                origin.source(),
                Words.quote(name),
                Naming.brief(names().stream().map(Words::printable).toList(), NAMES_SHOWN),
                origin.named() ? "" : " (no header was found; if there is one, use --header yes)"));
  }

  /**
   * The names of the columns that a user means, each once.
   *
   * @param choices names, numbers from 1, or ranges of numbers such as {@code 3-7} or {@code 3:7}
   */
  public List<String> resolve(List<String> choices) {
    Set<String> names = new LinkedHashSet<>();
    for (String choice : choices) {
      Column exact = byName.containsKey(choice) ? column(choice) : null;
      List<Column> numbered = exact == null ? numbered(choice.strip()) : List.of(exact);
      for (Column column : numbered == null ? List.of(column(choice)) : numbered) {
        names.add(column.name());
      }
    }
    return List.copyOf(names);
  }

  private @Nullable List<Column> numbered(String choice) {
    String[] ends = choice.replace('-', ':').split(":", -1);
    double first = Numbers.parse(ends[0]);
    double last = Numbers.parse(ends[ends.length - 1]);
    boolean valid = ends.length <= 2 && first % 1 == 0 && last % 1 == 0;
    return valid && 1 <= first && first <= last && last <= columns.size()
        ? columns.subList((int) first - 1, (int) last)
        : null;
  }

  /** These columns alone, in the order given. */
  public Table select(List<String> names) {
    List<Column> selected = new ArrayList<>();
    for (String name : names) {
      selected.add(column(name));
    }
    return new Table(selected, origin);
  }

  public Table without(List<String> names) {
    List<Column> kept = new ArrayList<>(columns);
    kept.removeAll(Set.copyOf(select(names).columns));
    return new Table(kept, origin);
  }

  /** This table with a column in place of the one of exactly that name, or else at the end. */
  public Table with(Column column) {
    List<Column> changed = new ArrayList<>(columns);
    Integer index = byName.get(column.name());
    if (index == null) {
      changed.add(column);
    } else {
      changed.set(index, column);
    }
    return new Table(changed, origin);
  }

  /** This table with one column read as another kind. */
  public Table withKind(String name, Kind kind) {
    return with(column(name).as(kind));
  }

  /** This table's columns followed by those of another, which become the marked targets. */
  public Table withTargets(Table targets) {
    if (targets.rowCount() != rowCount()) {
      throw new BadInputException(
          "%s has %s rows, but %s has %s; there must be one row of targets for each row of inputs"
              .formatted(targets.origin.source(), targets.rowCount(), origin.source(), rowCount()));
    }
    List<Column> joined = new ArrayList<>(columns);
    List<String> names = new ArrayList<>();
    for (Column column : targets.columns) {
      boolean clash = find(column.name()).isPresent();
      String name = clash ? "target" + (names.size() + 1) : column.name();
      joined.add(column.renamed(name));
      names.add(name);
    }
    List<String> notes = new ArrayList<>(origin.notes());
    notes.addAll(targets.origin.notes());
    return new Table(joined, new Origin(origin.source(), origin.named(), names, notes));
  }

  /** A copy of some rows, in the order given. */
  public Table rows(int[] rows) {
    List<Column> picked = new ArrayList<>();
    for (Column column : columns) {
      picked.add(column.rows(rows));
    }
    return new Table(picked, origin);
  }

  /** The rows in which all these columns have a value, which for a number is a finite one. */
  public int[] completeRows(List<String> names) {
    List<Column> needed = select(names).columns;
    int[] rows = new int[rowCount()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      boolean complete = true;
      for (int i = 0; i < needed.size(); i++) {
        complete &= Double.isFinite(needed.get(i).cells.get(row));
      }
      rows[count] = row;
      count += complete ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  @Override
  public String toString() {
    return origin.source() + ": " + rowCount() + " rows of " + columns.size() + " columns";
  }
}
