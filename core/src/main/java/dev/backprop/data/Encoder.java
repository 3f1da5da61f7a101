package dev.backprop.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column into a network's inputs, in two steps. A value first becomes <em>raw</em>
 * numbers: a number as {@link Kind} defines it, a category's index, or a {@link Dna} mask for each
 * position. NaN is missing. The raw numbers then become the inputs, by arithmetic alone.
 */
public sealed interface Encoder permits NumberEncoder, CategoryEncoder, DnaEncoder {
  /** The encoder that suits a column with these statistics. */
  static Encoder fit(Summary summary, Scaling scaling) {
    return switch (summary.kind()) {
      case CATEGORY -> CategoryEncoder.fit(summary);
      case DNA -> DnaEncoder.fit(summary);
      default -> NumberEncoder.fit(summary, scaling);
    };
  }

  /** The name of the column. */
  String column();

  Kind kind();

  /** How many inputs it makes. */
  int width();

  /** How many raw numbers a value becomes. */
  default int rawWidth() {
    return 1;
  }

  /** A name for each input, such as {@code island=Dream}. */
  List<String> inputNames();

  /** Writes the raw numbers of a value: a number, text, a boolean, a java.time value or null. */
  void toRaw(@Nullable Object value, double[] raw, int rawAt);

  /** Writes the inputs of the raw numbers at {@code rawAt}. Allocates nothing. */
  void encode(double[] raw, int rawAt, double[] inputs, int inputAt);

  /** Whether the raw value is unlike any in training: out of range, unseen or newly missing. */
  boolean isOutside(double[] raw, int rawAt);
}
