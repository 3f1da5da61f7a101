package dev.backprop.dynamics;

import java.util.List;

/**
 * A state at which a system stands still, or nearly.
 *
 * @param outputs the system's outputs there
 * @param residual the length of {@code dx/dt}, or of {@code f(x) - x}
 * @param slow whether the speed only has a small minimum here, above zero
 * @param eigenvalues those of the Jacobian, the fastest to grow first
 */
public record FixedPoint(
    List<Double> state,
    List<Double> outputs,
    double residual,
    boolean slow,
    Stability stability,
    List<Eigenvalue> eigenvalues) {
  public FixedPoint {
    state = List.copyOf(state);
    outputs = List.copyOf(outputs);
    eigenvalues = List.copyOf(eigenvalues);
  }

  /** Whether it is a true fixed point that draws in its neighbours. */
  public boolean attracts() {
    return !slow && stability == Stability.STABLE;
  }
}
