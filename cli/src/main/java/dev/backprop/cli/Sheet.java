package dev.backprop.cli;

import dev.backprop.dynamics.Trajectory;
import dev.backprop.io.CsvWriter;
import dev.backprop.util.Naming;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints an analysis as CSV, and gathers it for JSON. */
final class Sheet implements AutoCloseable {
  private final CsvWriter csv;

  /** Starts with the header. */
  Sheet(PrintWriter out, Object... header) {
    csv = new CsvWriter(out);
    row(header);
  }

  /** A list or an array fills several cells, and null leaves one empty. */
  void row(@Nullable Object... cells) {
    for (Object cell : cells) {
      write(cell);
    }
    csv.endRow();
  }

  private void write(@Nullable Object cell) {
    if (cell instanceof List<?> list) {
      for (Object element : list) {
        write(element);
      }
    } else if (cell instanceof double[] values) {
      for (double value : values) {
        csv.number(value);
      }
    } else {
      csv.cell(cell instanceof Enum<?> choice ? Naming.word(choice) : cell);
    }
  }

  @Override
  public void close() {
    csv.flush();
  }

  /** A JSON object, from names and values in turn. */
  static Map<String, @Nullable Object> fields(@Nullable Object... namesAndValues) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
    }
    return fields;
  }

  static void print(PrintWriter out, Trajectory run) {
    try (Sheet sheet = new Sheet(out, "time", run.columns())) {
      for (int row = 0; row < run.size(); row++) {
        sheet.row(run.time(row), run.row(row));
      }
    }
  }

  static Map<String, @Nullable Object> fieldsOf(Trajectory run) {
    Map<String, double[]> series = new LinkedHashMap<>();
    run.columns().forEach(name -> series.put(name, run.column(name)));
    return fields("time", run.times(), "series", series);
  }
}
