package dev.backprop.cli;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a table is a record in time; a mixin. */
final class RecordFlags {
  @Option(
      names = "--time",
      order = 3,
      paramLabel = "COL",
      description = "The column of times, or none (default: found).")
  @Nullable String time;

  @Option(
      names = "--runs",
      order = 4,
      paramLabel = "COL",
      description = "The column that tells separate runs apart.")
  @Nullable String runs;

  @Option(
      names = "--rows",
      order = 4,
      paramLabel = "FIRST:LAST",
      description = "Use only these rows, counted from 1 below the header.")
  private @Nullable String rows;

  /** The rows asked for. */
  Table part(Table table) {
    if (rows == null) {
      return table;
    }
    String rule = "--rows must be FIRST:LAST, within 1:" + table.rowCount();
    require(rows.matches("\\d{0,9}[:-]\\d{0,9}"), rule, rows);
    String[] ends = rows.split("[:-]", -1);
    int first = ends[0].isEmpty() ? 1 : Integer.parseInt(ends[0]);
    int last = ends[1].isEmpty() ? table.rowCount() : Integer.parseInt(ends[1]);
    require(1 <= first && first <= last && last <= table.rowCount(), rule, rows);
    return table.rows(IntStream.range(first - 1, last).toArray());
  }

  /** A table's own name for the column that an option gives, or {@code none}. */
  static String nameIn(Table table, String column) {
    return column.equalsIgnoreCase("none") ? column : table.resolve(List.of(column)).get(0);
  }
}
