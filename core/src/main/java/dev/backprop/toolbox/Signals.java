package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import java.util.List;

/**
 * What the toolbox keeps in a cell array: some signals over some time steps, for some cases or
 * parallel series. Static data has one step.
 *
 * @param matrices one for each signal, holding its steps side by side: all cases of the first step,
 *     then all of the second
 */
public record Signals(List<Matrix> matrices, int steps, int cases) {
  /** MATLAB's {@code {}}: an argument that is left out. */
  public static final Signals NONE = new Signals(List.of(), 0, 0);

  public Signals {
    require(steps >= 0 && cases >= 0, "a count must not be negative", Math.min(steps, cases));
    for (Matrix matrix : matrices) {
      require(
          matrix.columns() == (long) steps * cases,
          "a signal of " + steps + " steps and " + cases + " cases must have a column for each",
          matrix.shape());
    }
    matrices = List.copyOf(matrices);
  }

  /** Static data: a column for each case. */
  public static Signals of(Matrix cases) {
    return new Signals(List.of(cases), 1, cases.columns());
  }

  /** One series, with a column for each time step: MATLAB's {@code con2seq}. */
  public static Signals sequence(Matrix steps) {
    return new Signals(List.of(steps), steps.columns(), 1);
  }

  /** No signals for some steps, as a closed NAR net takes: {@code cell(0, steps)}. */
  public static Signals blank(int steps) {
    return new Signals(List.of(), steps, 1);
  }

  /** The number of signals. */
  public int count() {
    return matrices.size();
  }

  /** One signal, with its steps side by side. */
  public Matrix get(int signal) {
    return matrices.get(signal);
  }

  /** One cell: a signal at a step, with a column for each case. Both count from 0. */
  public Matrix get(int signal, int step) {
    return get(signal).columns(step * cases, (step + 1) * cases);
  }

  /** All the numbers in one matrix: MATLAB's {@code cell2mat}. */
  public Matrix matrix() {
    return Matrix.stacked(matrices);
  }

  /** The steps from {@code from} up to, but without, {@code to}. */
  public Signals steps(int from, int to) {
    return new Signals(
        matrices.stream().map(matrix -> matrix.columns(from * cases, to * cases)).toList(),
        to - from,
        cases);
  }

  /** The last steps. */
  Signals last(int count) {
    return steps(steps - count, steps);
  }

  /** Other signals over the same steps and cases. */
  Signals with(List<Matrix> others) {
    return new Signals(others, steps, cases);
  }

  /** Whether there is no number. */
  boolean isEmpty() {
    return matrices.stream().allMatch(matrix -> matrix.count() == 0);
  }
}
