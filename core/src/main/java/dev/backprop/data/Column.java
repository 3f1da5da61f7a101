package dev.backprop.data;

import dev.backprop.util.BadInputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A named, immutable column of one {@link Kind}. The factories keep the array that they are given,
 * with no copy, so do not change it afterwards.
 */
public final class Column {
  private final String name;
  private final Kind kind;
  private final @Nullable String doubt;
  final Cells cells;

  Column(String name, Kind kind, Cells cells, @Nullable String doubt) {
    this.name = name;
    this.kind = kind;
    this.cells = cells;
    this.doubt = doubt;
  }

  /** Numbers, with NaN for a missing one. */
  public static Column numbers(String name, double... values) {
    return new Column(name, Kind.NUMBER, new Cells.Doubles(values), null);
  }

  /** Numbers from 0 to 255, held in a byte each. */
  public static Column unsignedBytes(String name, byte[] values) {
    return new Column(name, Kind.NUMBER, new Cells.Bytes(values), null);
  }

  /** Dates, as seconds since 1970 began in UTC, with NaN for a missing one. */
  public static Column dates(String name, double... seconds) {
    return new Column(name, Kind.DATE, new Cells.Doubles(seconds), null);
  }

  /** Labels, with null for a missing one. */
  public static Column categories(String name, @Nullable String... labels) {
    return builderOf(name, Kind.CATEGORY, labels).build();
  }

  /** Text as a file would hold it. Its kind is recognised. */
  public static Column parse(String name, @Nullable String... texts) {
    return builderOf(name, null, texts).build();
  }

  private static ColumnBuilder builderOf(
      String name, @Nullable Kind kind, @Nullable String[] texts) {
    ColumnBuilder builder = new ColumnBuilder(name, kind, Spelling.AUTO, "row");
    for (int row = 0; row < texts.length; row++) {
      builder.add(texts[row], row + 1);
    }
    return builder;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** The number of rows. */
  public int size() {
    return cells.size();
  }

  public boolean isMissing(int row) {
    return Double.isNaN(cells.get(row));
  }

  /** A cell as the number that {@link Kind} defines, or NaN if it is missing. */
  public double number(int row) {
    requireNumeric();
    return cells.get(row);
  }

  /** A copy of every {@link #number}. */
  public double[] toNumbers() {
    requireNumeric();
    double[] values = new double[size()];
    cells.read(0, values.length, values);
    return values;
  }

  /** A cell of any kind as text, or null if it is missing. Dates are in ISO form. */
  public @Nullable String text(int row) {
    double value = cells.get(row);
    return Double.isNaN(value) ? null : spell(value);
  }

  /** The text of a stored value, which is not NaN. */
  String spell(double value) {
    return switch (kind) {
      case NUMBER -> Numbers.format(value);
      case DATE -> Dates.format(value);
      case TIME -> Dates.formatTime(value);
      case BOOLEAN, CATEGORY, DNA -> levels().get((int) value);
    };
  }

  /** The distinct texts of categories or sequences, or the words for false and true; else empty. */
  public List<String> levels() {
    return cells instanceof Cells.Codes codes ? codes.levels : List.of();
  }

  /**
   * Why this column, which is held as text, cannot be learned from until the user says more: it is
   * numbers but for a stray word, or its dates can be read in two orders.
   */
  public Optional<String> doubt() {
    return Optional.ofNullable(doubt);
  }

  /** Throws the {@link #doubt}, if there is one. */
  public Column requireSettled() {
    if (doubt != null) {
      throw new BadInputException(doubt);
    }
    return this;
  }

  void requireNumeric() {
    if (!kind.isNumeric()) {
      requireSettled();
      throw new BadInputException(
          "column %s holds text%s, but numbers are needed"
              .formatted(
                  Words.quote(name),
                  levels().isEmpty() ? "" : " such as " + Words.quote(levels().get(0))));
    }
  }

  /** The same values as another kind. A value that cannot be one is refused with its row. */
  public Column as(Kind wanted) {
    if (wanted == kind) {
      return doubt == null ? this : new Column(name, kind, cells, null);
    }
    ColumnBuilder builder = new ColumnBuilder(name, wanted, Spelling.AUTO, "row");
    for (int row = 0; row < size(); row++) {
      builder.add(text(row), row + 1);
    }
    return builder.build();
  }

  public Column renamed(String newName) {
    return new Column(newName, kind, cells, doubt);
  }

  /** A copy of some rows, in the order given. */
  public Column rows(int[] rows) {
    return new Column(name, kind, cells.pick(rows), doubt);
  }

  /** One printable line, such as {@code age: number, 0.17 to 80, 263 missing}. */
  public String describe() {
    return Summary.of(this, Splits.all(size())).describe();
  }

  @Override
  public String toString() {
    return name + " (" + kind + ")";
  }
}
