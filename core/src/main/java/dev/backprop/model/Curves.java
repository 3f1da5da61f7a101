package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.train.History;
import dev.backprop.train.Stop;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The learning curves of a run, and how it ended. The columns are named as in {@link History}. */
public final class Curves {
  /** A model keeps about this many rows at most. */
  private static final int KEPT_ROWS = 1000;

  private final Map<String, double[]> columns;
  private final int bestEpoch;
  private final Stop stop;

  Curves(Map<String, double[]> columns, int bestEpoch, Stop stop) {
    this.columns = columns;
    this.bestEpoch = bestEpoch;
    this.stop = stop;
    require(rows() > 0, "a history must have a row", "empty");
    for (double[] column : columns.values()) {
      require(column.length == rows(), "a history must have " + rows() + " rows", column.length);
    }
  }

  /**
   * The curves of a history.
   *
   * @param lossUnit what the losses are multiplied by, to be in the user's units
   */
  public static Curves of(History history, int bestEpoch, Stop stop, double lossUnit) {
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (String name : history.columns()) {
      double factor = name.equals(History.LOSS) || name.equals(History.VALIDATION) ? lossUnit : 1;
      columns.put(name, Arrays.stream(history.column(name)).map(x -> x * factor).toArray());
    }
    return new Curves(columns, bestEpoch, stop);
  }

  /** Evenly spaced rows, the best and the last, without the clock, so that a file repeats. */
  Curves abridged() {
    double[] epochs = column(History.EPOCH);
    int stride = epochs.length <= KEPT_ROWS + 2 ? 1 : epochs.length / KEPT_ROWS + 1;
    int[] rows =
        IntStream.range(0, epochs.length)
            .filter(row -> row % stride == 0 || epochs[row] == bestEpoch || row == rows() - 1)
            .toArray();
    Map<String, double[]> kept = new LinkedHashMap<>();
    columns.forEach(
        (name, column) ->
            kept.put(name, Arrays.stream(rows).mapToDouble(r -> column[r]).toArray()));
    kept.remove(History.SECONDS);
    return new Curves(kept, bestEpoch, stop);
  }

  public List<String> columns() {
    return List.copyOf(columns.keySet());
  }

  /** A copy of one column. */
  public double[] column(String name) {
    return find(name).clone();
  }

  public int rows() {
    return find(History.EPOCH).length;
  }

  /** The epochs done. */
  public int epochs() {
    return (int) find(History.EPOCH)[rows() - 1];
  }

  /** The epoch whose weights were kept. */
  public int bestEpoch() {
    return bestEpoch;
  }

  public Stop stop() {
    return stop;
  }

  private double[] find(String name) {
    double[] column = columns.get(name);
    if (column == null) {
      throw new BadInputException(
          "the history has no column '" + name + "'; it has " + columns.keySet());
    }
    return column;
  }
}
