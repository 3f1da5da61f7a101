package dev.backprop.bench;

import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import java.nio.file.Path;

/** Reads one file, and prints the seconds, the rows and the columns, for {@code bench/read-csv}. */
public final class ReadTable {
  private ReadTable() {}

  public static void main(String[] arguments) {
    long start = System.nanoTime();
    Table table = Tables.read(Path.of(arguments[0]));
    double seconds = (System.nanoTime() - start) / 1e9;
    System.out.println(seconds + " " + table.rowCount() + " " + table.columns().size());
  }
}
