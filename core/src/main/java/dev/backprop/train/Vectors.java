package dev.backprop.train;

/** Arithmetic on vectors of weights. The first sets the length; an output may be an input. */
final class Vectors {
  private Vectors() {}

  static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  static double norm(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  /** {@code out = x + factor y}. */
  static void addScaled(double[] x, double factor, double[] y, double[] out) {
    for (int i = 0; i < x.length; i++) {
      out[i] = x[i] + factor * y[i];
    }
  }

  /** {@code out = factor x}. */
  static void scale(double factor, double[] x, double[] out) {
    for (int i = 0; i < x.length; i++) {
      out[i] = factor * x[i];
    }
  }

  static void copy(double[] from, double[] to) {
    System.arraycopy(from, 0, to, 0, from.length);
  }

  static boolean isFinite(double[] x) {
    for (double value : x) {
      if (!Double.isFinite(value)) {
        return false;
      }
    }
    return true;
  }
}
