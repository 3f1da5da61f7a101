package dev.backprop.io;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.backprop.data.Column;
import dev.backprop.data.Numbers;
import dev.backprop.data.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV a cell at a time. Numbers have a dot in any locale and read back exactly. Text that a
 * spreadsheet would run as a formula gains a leading apostrophe.
 */
public final class CsvWriter {
  private final de.siegmar.fastcsv.writer.CsvWriter csv;
  private final List<String> row = new ArrayList<>();

  /** Writes to {@code out}, which it never closes. Call {@link #flush} at the end. */
  public CsvWriter(Writer out) {
    csv = de.siegmar.fastcsv.writer.CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
  }

  /** Adds text, or an empty cell for null. */
  public CsvWriter text(@Nullable String text) {
    row.add(text == null ? "" : isFormula(text) ? "'" + text : text);
    return this;
  }

  private static boolean isFormula(String text) {
    String start = text.strip();
    if (start.length() < 2 || "=+-@".indexOf(start.charAt(0)) < 0) {
      return false;
    }
    return Double.isNaN(Digits.parse(start.toCharArray(), 0, start.length(), '.'));
  }

  /** Adds a number, or an empty cell for NaN. */
  public CsvWriter number(double value) {
    if (value == Math.rint(value)) {
      row.add(Numbers.format(value));
    } else { // JDK 17 writes a fraction several times as slowly, and may add a digit.
      row.add(Double.isNaN(value) ? "" : NumberOutput.toString(value, true));
    }
    return this;
  }

  /** Adds a {@link Number} as one, and anything else as its text. */
  public CsvWriter cell(@Nullable Object value) {
    return value instanceof Number number
        ? number(number.doubleValue())
        : text(Objects.toString(value, null));
  }

  public CsvWriter endRow() {
    if (row.size() == 1 && row.get(0).isEmpty()) {
      row.set(0, "NA"); // Readers skip a blank line, and the row would be lost.
    }
    csv.writeRecord(row);
    row.clear();
    return this;
  }

  /** Writes a table's names, and then its rows. */
  public CsvWriter table(Table table) {
    for (String name : table.names()) {
      text(name);
    }
    endRow();
    for (int i = 0; i < table.rowCount(); i++) {
      for (Column column : table.columns()) {
        if (column.kind().isNumeric()) {
          String cell = column.text(i);
          row.add(cell == null ? "" : cell);
        } else {
          text(column.text(i));
        }
      }
      endRow();
    }
    return this;
  }

  public void flush() {
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
