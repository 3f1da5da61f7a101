package dev.backprop.toolbox;

/**
 * The data arguments of {@code train}, {@code adapt} and {@code sim}, as {@code preparets} gives
 * them. Any may be {@link Signals#NONE}.
 *
 * @param x the inputs
 * @param xi the inputs before the first step, oldest first; zeros if left out
 * @param ai each layer's outputs before the first step, oldest first; zeros if left out
 * @param t the targets; NaN is a target that does not count
 * @param ew the error weights, which are repeated along any dimension of size 1
 */
public record NetData(Signals x, Signals xi, Signals ai, Signals t, Signals ew) {
  /** Static data, with a column for each case. */
  public static NetData of(Matrix x, Matrix t) {
    return of(Signals.of(x), Signals.of(t));
  }

  /** Inputs and targets, with no delay states. */
  public static NetData of(Signals x, Signals t) {
    return new NetData(x, Signals.NONE, Signals.NONE, t, Signals.NONE);
  }

  /** The same delay states, with other inputs and no targets. */
  public NetData withInputs(Signals inputs) {
    return new NetData(inputs, xi, ai, Signals.NONE, Signals.NONE);
  }

  public NetData withErrorWeights(Signals weights) {
    return new NetData(x, xi, ai, t, weights);
  }
}
