package dev.backprop.dynamics;

import java.util.function.IntToDoubleFunction;

/** The function {@code f} of a system. It may keep scratch space, so one thread uses it. */
@FunctionalInterface
public interface Rule {
  /** Writes {@code f(state)}: the next state, or in continuous time the rates of change. */
  void apply(double[] state, double[] result);

  /** Writes d f[i] / d state[j] at [i][j]. The default suits variables whose size is about 1. */
  default void jacobian(double[] state, double[][] result) {
    differences(this, variable -> 1, state, result);
  }

  /** The Jacobian by central differences, for variables of these usual sizes. */
  static void differences(Rule rule, IntToDoubleFunction sizes, double[] state, double[][] result) {
    double[] moved = state.clone();
    double[] above = new double[state.length];
    double[] below = new double[state.length];
    for (int j = 0; j < state.length; j++) {
      // Near the cube root of the rounding error, where it balances the error of truncation.
      double shift = 0x1p-19 * Math.max(sizes.applyAsDouble(j), Math.abs(state[j]));
      moved[j] = state[j] + shift;
      rule.apply(moved, above);
      moved[j] = state[j] - shift;
      rule.apply(moved, below);
      moved[j] = state[j];
      for (int i = 0; i < state.length; i++) {
        result[i][j] = (above[i] - below[i]) / (2 * shift);
      }
    }
  }

  /** Writes the system's {@linkplain DynamicalSystem#outputs outputs} at a state. */
  default void observe(double[] state, double[] outputs) {}

  /** Whether a run stops at this state, as an agent's episode does. */
  default boolean ends(double[] state) {
    return false;
  }
}
