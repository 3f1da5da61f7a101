package dev.backprop.dynamics;

import java.util.List;

/** What becomes of a small push away from a fixed point or a cycle. */
public enum Stability {
  /** Every push dies away. */
  STABLE,
  /** Some pushes grow, and others do not. */
  SADDLE,
  /** Every push grows. */
  UNSTABLE,
  /** None grows, but some do not die away either, so the linear terms do not decide. */
  MARGINAL;

  /** Growth of less than this, over the system's time scale, counts as none. */
  private static final double MARGIN = 1e-6;

  static Stability of(List<Eigenvalue> eigenvalues, Time time, double timeScale) {
    double margin = MARGIN / timeScale;
    long growing = eigenvalues.stream().filter(value -> value.growth(time) > margin).count();
    if (growing > 0) {
      return growing == eigenvalues.size() ? UNSTABLE : SADDLE;
    }
    return eigenvalues.stream().allMatch(value -> value.growth(time) < -margin) ? STABLE : MARGINAL;
  }
}
