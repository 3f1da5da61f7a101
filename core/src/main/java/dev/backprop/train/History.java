package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The record of a run: a row for each epoch, from epoch 0. Past {@link #MAX_ROWS} it keeps every
 * second epoch, then every fourth and so on, and always the last.
 */
public final class History {
  public static final int MAX_ROWS = 1 << 18;

  public static final String EPOCH = "epoch";
  public static final String SECONDS = "seconds";

  /** See {@link Progress#loss}. */
  public static final String LOSS = "loss";

  /** NaN without validation. */
  public static final String VALIDATION = "validation";

  /** The epochs since the best validation loss that were worse than it. */
  public static final String FAILURES = "failures";

  /** The length of the gradient, or NaN where the trainer never has it whole. */
  public static final String GRADIENT = "gradient";

  private final List<String> columns =
      new ArrayList<>(List.of(EPOCH, SECONDS, LOSS, VALIDATION, FAILURES, GRADIENT));
  private final int width;
  private double[] table;
  private int rows;
  private int stride = 1;

  History(List<String> details) {
    columns.addAll(details);
    width = columns.size();
    table = new double[128 * width];
  }

  /** The columns that every run has, and then the trainer's own, such as mu or rate. */
  public List<String> columns() {
    return List.copyOf(columns);
  }

  public int rows() {
    return rows;
  }

  /** A copy of one column. */
  public double[] column(String name) {
    int column = columns.indexOf(name);
    require(column >= 0, "the column must be one of " + columns, name);
    double[] values = new double[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = table[row * width + column];
    }
    return values;
  }

  void add(int epoch, double seconds, double validation, int failures, Search search) {
    if (rows > 0 && table[(rows - 1) * width] % stride != 0) {
      rows--;
    }
    if (rows == MAX_ROWS) {
      rows /= 2;
      stride *= 2;
      for (int row = 1; row < rows; row++) {
        System.arraycopy(table, 2 * row * width, table, row * width, width);
      }
    }
    int at = rows++ * width;
    if (at == table.length) {
      table = Arrays.copyOf(table, Math.min(2 * rows, MAX_ROWS) * width);
    }
    table[at++] = epoch;
    table[at++] = seconds;
    table[at++] = search.loss;
    table[at++] = validation;
    table[at++] = failures;
    table[at++] = search.gradientNorm;
    for (int detail = 0; at < rows * width; detail++) {
      table[at++] = search.detail(detail);
    }
  }

  void exchange(State state) {
    rows = state.count("history.rows", rows, MAX_ROWS);
    stride = state.count("history.stride", stride);
    table = Arrays.copyOf(table, rows * width);
    state.array("history", table);
  }
}
