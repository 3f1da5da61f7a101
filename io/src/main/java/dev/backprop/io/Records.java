package dev.backprop.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of a grid of text cells, before anything is known of titles, headers or kinds. */
interface Records {
  /** What kind of grid it is. */
  enum Style {
    /** Commas divide cells, so a comma within a number is taken to divide thousands. */
    COMMAS,
    DELIMITED,
    /** Spaces divide cells, so no cell is empty. */
    SPACED,
    /** Rows end with their last value, and numbers have a decimal point. */
    SHEET
  }

  Style style();

  /** The next row, which holds until the next call, or null after the last. */
  @Nullable Row next() throws IOException;
}
