package dev.backprop.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies of a few megabytes of rows, which one thread fills while another converts the last. */
final class Batch {
  private static final int CHARS = 1 << 20;
  private static final int ROW_OVERHEAD = 32;

  private final List<Row> rows = new ArrayList<>();
  private int size;
  private boolean last;
  private @Nullable RuntimeException failure;

  /** Takes the next rows. A failure is kept for later, so that faults come in the file's order. */
  void fill(Records records) {
    size = 0;
    try {
      for (long chars = 0; chars < CHARS; ) {
        Row row = records.next();
        if (row == null) {
          last = true;
          return;
        }
        if (size == rows.size()) {
          rows.add(new Row());
        }
        rows.get(size++).copyFrom(row);
        chars += row.length() + row.size() + ROW_OVERHEAD;
      }
    } catch (IOException e) {
      failure = new UncheckedIOException(e);
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  List<Row> rows() {
    return rows.subList(0, size);
  }

  /** Whether no rows follow these. */
  boolean isLast() {
    return last || failure != null;
  }

  void throwFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
