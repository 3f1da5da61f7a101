package dev.backprop.train;

/** Chooses where {@link LineDescent} looks next, from the steps that it has taken. */
interface Direction {
  /**
   * Learns from a step, and replaces the direction along which it was taken with the next.
   *
   * @param moved the change of the weights
   * @param turned the change of the gradient
   * @param gradient the new gradient
   */
  void next(double[] moved, double[] turned, double[] gradient, double[] direction);

  /** Forgets every step: the search has gone back to steepest descent. */
  void forget();

  /** Whether a direction's own length is the step to try first, as a Newton step's is. */
  boolean hasLength();

  void exchange(State state);
}
