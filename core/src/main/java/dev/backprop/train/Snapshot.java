package dev.backprop.train;

import dev.backprop.util.BadInputException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The state of a run between two epochs, as plain arrays to store. They must be stored bit for bit,
 * may be empty, and may hold NaN and infinities.
 *
 * @param trainer the {@linkplain Trainer#name name} of the trainer
 */
public record Snapshot(String trainer, Map<String, double[]> arrays) {
  static final String EPOCH = "epoch";
  static final String WEIGHTS = "best.weights";
  static final String SEED_HIGH = "seed.high";
  static final String SEED_LOW = "seed.low";

  public Snapshot {
    arrays = Collections.unmodifiableMap(new TreeMap<>(arrays));
  }

  /** The epochs done. */
  public int epoch() {
    return (int) array(EPOCH, 1)[0];
  }

  /** The best weights so far, which are finite. */
  public double[] weights() {
    return array(WEIGHTS).clone();
  }

  long seed() {
    return ((long) array(SEED_HIGH, 1)[0] << 32) | (long) array(SEED_LOW, 1)[0];
  }

  double[] array(String name) {
    double[] array = arrays.get(name);
    if (array == null) {
      throw misfit(name);
    }
    return array;
  }

  double[] array(String name, int length) {
    double[] array = array(name);
    if (array.length != length) {
      throw misfit(name);
    }
    return array;
  }

  static BadInputException misfit(String name) {
    return new BadInputException(
        "the checkpoint's '"
            + name
            + "' is missing or has another size; resume with the same network and settings");
  }
}
