package dev.backprop.kernel;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.Locale;

/** An array of numbers of either precision. The array of the other precision is empty. */
abstract class Storage {
  private static final float[] NO_FLOATS = {};
  private static final double[] NO_DOUBLES = {};

  final float[] floats;
  final double[] doubles;
  final boolean single;

  Storage(Precision precision, long length) {
    if (length > Checks.MAX_ARRAY) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "a matrix of %,d numbers is past the limit of %,d; use fewer rows, inputs or units",
              length,
              Checks.MAX_ARRAY));
    }
    single = precision == Precision.FLOAT32;
    floats = single ? new float[(int) length] : NO_FLOATS;
    doubles = single ? NO_DOUBLES : new double[(int) length];
  }

  Storage(float[] values) {
    floats = values;
    doubles = NO_DOUBLES;
    single = true;
  }

  Storage(double[] values) {
    floats = NO_FLOATS;
    doubles = values;
    single = false;
  }

  /** Shares the numbers of {@code other}. */
  Storage(Storage other) {
    floats = other.floats;
    doubles = other.doubles;
    single = other.single;
  }

  /** The precision of the numbers. */
  public final Precision precision() {
    return single ? Precision.FLOAT32 : Precision.FLOAT64;
  }

  final double read(int index) {
    return single ? floats[index] : doubles[index];
  }

  final void write(int index, double value) {
    if (single) {
      floats[index] = (float) value;
    } else {
      doubles[index] = value;
    }
  }
}
