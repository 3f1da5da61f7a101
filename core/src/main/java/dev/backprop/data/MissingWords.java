package dev.backprop.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Internal: blanks the values that a model's own words for a missing value name, such as -200. */
public final class MissingWords {
  private final List<String> words;
  private final double[] numbers;

  public MissingWords(List<String> words) {
    this.words = List.copyOf(words);
    numbers = new double[words.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = Recognizer.marker(words.get(i));
    }
  }

  public boolean isEmpty() {
    return words.isEmpty();
  }

  private boolean names(double value) {
    for (double number : numbers) {
      if (value == number || value == (float) number) {
        return true;
      }
    }
    return false;
  }

  private boolean names(String text) {
    return words.stream().anyMatch(text.strip()::equalsIgnoreCase)
        || names(Recognizer.marker(text));
  }

  /** A raw row, or if there are any words, its blanked copy in {@code scratch}. */
  public double[] blank(double[] raw, Encoding encoding, double[] scratch) {
    if (isEmpty()) {
      return raw;
    }
    System.arraycopy(raw, 0, scratch, 0, raw.length);
    for (int e = 0; e < encoding.encoderCount(); e++) {
      if (encoding.encoder(e).kind() == Kind.NUMBER && names(raw[encoding.rawStart(e)])) {
        scratch[encoding.rawStart(e)] = Double.NaN;
      }
    }
    return scratch;
  }

  public Map<String, ? extends @Nullable Object> blank(
      Map<String, ? extends @Nullable Object> values) {
    if (isEmpty()) {
      return values;
    }
    Map<String, @Nullable Object> blanked = new HashMap<>();
    values.forEach(
        (name, value) ->
            blanked.put(name, value == null || names(value.toString()) ? null : value));
    return blanked;
  }

  public Table blank(Table table) {
    if (isEmpty()) {
      return table;
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      columns.add(blank(column));
    }
    return Table.of(columns, table.origin());
  }

  private Column blank(Column column) {
    if (column.kind() == Kind.NUMBER) {
      double[] values = column.toNumbers();
      boolean changed = false;
      for (int row = 0; row < values.length; row++) {
        if (names(values[row])) {
          values[row] = Double.NaN;
          changed = true;
        }
      }
      return changed ? Column.numbers(column.name(), values) : column;
    }
    if (column.levels().stream().noneMatch(this::names)) {
      return column;
    }
    // Without the words, a column that was in doubt may turn out to be numbers.
    Kind kind = column.doubt().isPresent() ? null : column.kind();
    ColumnBuilder builder =
        new ColumnBuilder(column.name(), kind, Spelling.AUTO.withMissing(Set.copyOf(words)), "row");
    for (int row = 0; row < column.size(); row++) {
      builder.add(column.text(row), row + 1);
    }
    return builder.build();
  }
}
