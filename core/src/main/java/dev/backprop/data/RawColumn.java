package dev.backprop.data;

import dev.backprop.util.BadInputException;

/** A table's column as the raw numbers of an encoder. */
final class RawColumn {
  private final Encoder encoder;
  private final Column column;
  private final String source;

  /** For a category, the raw number of each of the column's own levels. */
  private final double[] rawOfLevel;

  RawColumn(Encoder encoder, Table table) {
    this.encoder = encoder;
    source = table.origin().source();
    Column given = table.column(encoder.column());
    if (encoder.kind() != Kind.CATEGORY && given.kind() == Kind.CATEGORY) {
      given.requireSettled();
    }
    boolean truthAsNumber = given.kind() == Kind.BOOLEAN && encoder.kind() == Kind.NUMBER;
    column = truthAsNumber ? given : given.as(encoder.kind());
    rawOfLevel = new double[encoder.kind() == Kind.CATEGORY ? column.levels().size() : 0];
    for (int level = 0; level < rawOfLevel.length; level++) {
      encoder.toRaw(column.levels().get(level), rawOfLevel, level);
    }
  }

  /** Writes the raw numbers of {@code count} rows, one row after another. */
  void read(int from, int count, double[] raw) {
    if (encoder instanceof DnaEncoder) {
      for (int i = 0; i < count; i++) {
        try {
          encoder.toRaw(column.text(from + i), raw, i * encoder.rawWidth());
        } catch (BadInputException e) {
          throw new BadInputException(
              source + ", row " + (from + i + 1) + ", " + e.getMessage(), e);
        }
      }
      return;
    }
    column.cells.read(from, count, raw);
    if (encoder instanceof CategoryEncoder) {
      for (int i = 0; i < count; i++) {
        raw[i] = Double.isNaN(raw[i]) ? Double.NaN : rawOfLevel[(int) raw[i]];
      }
    }
  }
}
