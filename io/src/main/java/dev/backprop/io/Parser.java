package dev.backprop.io;

import dev.backprop.data.Table;
import java.io.IOException;

/** The reader of one format. */
interface Parser {
  /** The next rows, up to about this many cells but at least one row; none after the last. */
  Table read(long cells) throws IOException;
}
