package dev.backprop.net;

import dev.backprop.kernel.NormalEquations;

/** Finds the Gauss-Newton matrix J'J of a job, at the weights that it was given. */
interface Curvature {
  /** Fills A of equations that are clear. */
  void fill(NormalEquations equations);
}
