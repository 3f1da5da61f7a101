package dev.backprop.kernel;

/**
 * Adds four numbers among themselves before it adds them to the total, which shortens its chain.
 */
final class FloatSums extends Sums {
  private static final int LANES = Backend.vectorLanes(Precision.FLOAT32);

  @Override
  double sum(PanelMatrix x, int i, int n) {
    float[] a = x.floats;
    double total = 0;
    int e = i;
    for (; e < i + n - 3; e += 4) {
      total += sumOfFour(a, e);
    }
    for (; e < i + n; e++) {
      total += a[e];
    }
    return total;
  }

  // The order of reduceLanes is unspecified, and changes when the method is compiled.
  @Override
  void addLanes(PanelMatrix c, int at, PanelMatrix vectors, int from, int count, boolean add) {
    float[] a = vectors.floats;
    float[] out = c.floats;
    int step = c.lanes;
    for (int i = from, to = at, end = from + count * LANES; i < end; i += LANES, to += step) {
      float sum = LANES == 2 ? a[i] + a[i + 1] : sumOfFour(a, i);
      sum = LANES > 4 ? sum + sumOfFour(a, i + 4) : sum;
      sum = LANES > 8 ? sum + (sumOfFour(a, i + 8) + sumOfFour(a, i + 12)) : sum;
      out[to] = add ? out[to] + sum : sum;
    }
  }

  private static float sumOfFour(float[] a, int i) {
    return (a[i] + a[i + 1]) + (a[i + 2] + a[i + 3]);
  }

  @Override
  double dot(PanelMatrix x, int i, PanelMatrix y, int j, int n) {
    float[] a = x.floats;
    float[] b = y.floats;
    double total = 0;
    int e = i;
    int f = j;
    for (; e < i + n - 3; e += 4, f += 4) {
      float first = a[e] * b[f] + a[e + 1] * b[f + 1];
      total += first + (a[e + 2] * b[f + 2] + a[e + 3] * b[f + 3]);
    }
    for (; e < i + n; e++, f++) {
      total += a[e] * b[f];
    }
    return total;
  }
}
