package dev.backprop.io;

import dev.backprop.data.Table;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Reads a table from a file of any {@link TableFormat}, gzipped or not. A file that is absent,
 * damaged or ambiguous is refused with a {@link dev.backprop.util.BadInputException}.
 */
public final class Tables {
  private Tables() {}

  public static Table read(Path file) {
    return read(file, ReadOptions.DEFAULTS);
  }

  public static Table read(Path file, ReadOptions options) {
    try (TableReader reader = open(file, options)) {
      return reader.readAll();
    }
  }

  /** Reads a stream and closes it. Messages call it by {@code name}. */
  public static Table read(InputStream in, String name, ReadOptions options) {
    try (TableReader reader = open(in, name, options)) {
      return reader.readAll();
    }
  }

  /** Opens a file, to read it a part at a time. */
  public static TableReader open(Path file, ReadOptions options) {
    return open(Source.open(file), file.toString(), options);
  }

  /** Opens a stream, to read it a part at a time. Closing the reader closes the stream. */
  public static TableReader open(InputStream in, String name, ReadOptions options) {
    return new TableReader(new Source(in, name), options);
  }
}
