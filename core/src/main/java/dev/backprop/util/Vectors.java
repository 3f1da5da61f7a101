package dev.backprop.util;

import java.util.Arrays;
import java.util.List;

/** Internal: arithmetic on plain arrays. The first sets the length; an output may be an input. */
public final class Vectors {
  private Vectors() {}

  public static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  public static double sum(double[] x) {
    double sum = 0;
    for (double value : x) {
      sum += value;
    }
    return sum;
  }

  public static double norm(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  /** {@code out = x + factor y}. */
  public static void addScaled(double[] x, double factor, double[] y, double[] out) {
    for (int i = 0; i < x.length; i++) {
      out[i] = x[i] + factor * y[i];
    }
  }

  /** {@code out = factor x}. */
  public static void scale(double factor, double[] x, double[] out) {
    for (int i = 0; i < x.length; i++) {
      out[i] = factor * x[i];
    }
  }

  public static void copy(double[] from, double[] to) {
    System.arraycopy(from, 0, to, 0, from.length);
  }

  public static boolean isFinite(double[] x) {
    for (double value : x) {
      if (!Double.isFinite(value)) {
        return false;
      }
    }
    return true;
  }

  /** The index of the first of the largest, from {@code from} up to {@code to}. */
  public static int largest(double[] x, int from, int to) {
    int top = from;
    for (int i = from + 1; i < to; i++) {
      top = x[i] > x[top] ? i : top;
    }
    return top;
  }

  /** The value below which a share of some sorted values lies, by linear interpolation. */
  public static double quantile(double[] sorted, double share) {
    double place = share * (sorted.length - 1);
    int below = (int) place;
    return below == place
        ? sorted[below]
        : sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
  }

  public static List<Double> list(double[] x) {
    return Arrays.stream(x).boxed().toList();
  }

  public static double[] array(List<Double> x) {
    return x.stream().mapToDouble(Double::doubleValue).toArray();
  }
}
