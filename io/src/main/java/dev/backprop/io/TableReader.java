package dev.backprop.io;

import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table a part at a time, in constant memory. Give it {@link ReadOptions#expecting a
 * schema}, or else each part's kinds are recognised afresh. A workbook or a .mat file is held in
 * memory while it is read.
 */
public final class TableReader implements AutoCloseable {
  /** A part holds about this many cells. */
  private static final int PART = 1 << 18;

  private final Source source;
  private final ReadOptions options;
  private @Nullable Parser parser;

  TableReader(Source source, ReadOptions options) {
    this.source = source;
    this.options = options;
  }

  /** The next rows, or null after the last. A file without any is refused. */
  public @Nullable Table next() {
    Table part = read(PART);
    return part.rowCount() == 0 ? null : part;
  }

  Table readAll() {
    return read(Long.MAX_VALUE);
  }

  private Table read(long cells) {
    try {
      if (parser != null) {
        return named(parser.read(cells));
      }
      parser = Formats.parser(source, options);
      Table first = parser.read(cells);
      if (first.rowCount() == 0) {
        throw new BadInputException(source.name + " has no rows of data");
      }
      return named(first);
    } catch (IOException e) {
      throw source.unreadable(e);
    } catch (UncheckedIOException e) {
      throw source.unreadable(e);
    }
  }

  /** Columns that the file did not name take a schema's names, unless they have them already. */
  private Table named(Table table) {
    Schema schema = options.schema;
    Table.Origin origin = table.origin();
    if (schema == null || origin.named() || table.rowCount() == 0) {
      return table;
    }
    for (Schema.Field field : schema.fields()) {
      if (field.role() == Schema.Role.INPUT && table.find(field.name()).isEmpty()) {
        return schema.align(table);
      }
    }
    List<String> notes = origin.notes();
    return Table.of(table.columns(), new Table.Origin(source.name, true, origin.targets(), notes));
  }

  @Override
  public void close() {
    source.close();
  }
}
