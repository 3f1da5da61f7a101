package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.nio.DoubleBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries the fields of a run into a snapshot, or out of one. Each part of a run lists its fields
 * once, as {@code mu = state.number("mu", mu)}, so saving and restoring cannot disagree.
 */
final class State {
  private final @Nullable Snapshot source;
  private final Map<String, double[]> saved = new HashMap<>();

  private State(@Nullable Snapshot source) {
    this.source = source;
  }

  static State saving() {
    return new State(null);
  }

  static State restoring(Snapshot source) {
    return new State(source);
  }

  boolean isRestoring() {
    return source != null;
  }

  /** Saves the array, or fills it. */
  void array(String name, double[] values) {
    if (source == null) {
      saved.put(name, values.clone());
    } else {
      Vectors.copy(source.array(name, values.length), values);
    }
  }

  /** Saves or fills several rows, as one array. */
  void rows(String name, double[][] rows) {
    int length = 0;
    for (double[] row : rows) {
      length = Math.addExact(length, row.length);
    }
    DoubleBuffer flat =
        source == null
            ? DoubleBuffer.allocate(length)
            : DoubleBuffer.wrap(source.array(name, length));
    for (double[] row : rows) {
      if (source == null) {
        flat.put(row);
      } else {
        flat.get(row);
      }
    }
    saved.put(name, flat.array());
  }

  double number(String name, double value) {
    double[] box = {value};
    array(name, box);
    return box[0];
  }

  int count(String name, int value) {
    return count(name, value, Integer.MAX_VALUE);
  }

  /** A count that sizes or indexes something, so that a damaged one must not pass. */
  int count(String name, int value, int most) {
    double count = number(name, value);
    if (!(count >= 0 && count <= most)) {
      throw Snapshot.misfit(name);
    }
    return (int) count;
  }

  boolean flag(String name, boolean value) {
    return number(name, value ? 1 : 0) != 0;
  }

  Snapshot snapshot(String trainer) {
    return new Snapshot(trainer, saved);
  }
}
