package dev.backprop.kernel;

/**
 * Internal: the functions {@code n / (g n + h)} with {@code n = exp(gain x) - k}, which one loop
 * with no branch computes.
 */
public enum Squash {
  EXP(1, 0, 0, 1),
  EXPM1(1, 1, 0, 1),
  LOGISTIC(1, 0, 1, 1),
  TANH(2, 1, 1, 2);

  final double gain;
  final double k;
  final double g;
  final double h;

  Squash(double gain, double k, double g, double h) {
    this.gain = gain;
    this.k = k;
    this.g = g;
    this.h = h;
  }
}
