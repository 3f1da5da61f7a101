package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a sequence as four inputs for each position: A, C, G and T. An ambiguity code is spread
 * evenly over its bases, and a missing sequence is all N. The raw numbers are {@link Dna} masks.
 */
public record DnaEncoder(String column, int length) implements Encoder {
  /** The most bases in a sequence that is learned from. */
  public static final int MAX_LENGTH = 100_000;

  public DnaEncoder {
    require(
        length > 0 && length <= MAX_LENGTH,
        "a sequence in " + Words.quote(column) + " must have 1 to 100,000 bases",
        length);
  }

  static DnaEncoder fit(Summary summary) {
    if (summary.min() != summary.max()) {
      throw new BadInputException(
          ("column %s has sequences of %s to %s bases, but they are encoded by position;"
                  + " cut them to one length, or leave the column out with --ignore")
              .formatted(Words.quote(summary.name()), (int) summary.min(), (int) summary.max()));
    }
    return new DnaEncoder(summary.name(), (int) summary.max());
  }

  @Override
  public Kind kind() {
    return Kind.DNA;
  }

  @Override
  public int width() {
    return 4 * length;
  }

  @Override
  public int rawWidth() {
    return length;
  }

  @Override
  public List<String> inputNames() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < width(); i++) {
      names.add(column + "[" + (i / 4 + 1) + "]=" + Dna.letter(1 << (i % 4)));
    }
    return names;
  }

  @Override
  public void toRaw(@Nullable Object value, double[] raw, int rawAt) {
    String sequence = value == null ? "" : Words.clean(value.toString());
    if (sequence.length() != length && Words.isMissing(sequence)) {
      Arrays.fill(raw, rawAt, rawAt + length, Double.NaN);
      return;
    }
    String fault =
        sequence.length() == length
            ? Dna.fault(sequence)
            : "has " + sequence.length() + " bases, but the model needs " + length;
    if (!fault.isEmpty()) {
      throw new BadInputException(
          "column " + Words.quote(column) + ": " + Words.quote(sequence) + " " + fault);
    }
    for (int i = 0; i < length; i++) {
      raw[rawAt + i] = Dna.mask(sequence.charAt(i));
    }
  }

  @Override
  public void encode(double[] raw, int rawAt, double[] inputs, int inputAt) {
    for (int i = 0; i < length; i++) {
      int mask = isMask(raw[rawAt + i]) ? (int) raw[rawAt + i] : Dna.ANY;
      double share = 1.0 / Integer.bitCount(mask);
      for (int base = 0; base < 4; base++) {
        inputs[inputAt + 4 * i + base] = ((mask >> base) & 1) * share;
      }
    }
  }

  private static boolean isMask(double raw) {
    return raw >= 1 && raw <= Dna.ANY;
  }

  @Override
  public boolean isOutside(double[] raw, int rawAt) {
    for (int i = 0; i < length; i++) {
      if (!isMask(raw[rawAt + i])) {
        return true;
      }
    }
    return false;
  }
}
