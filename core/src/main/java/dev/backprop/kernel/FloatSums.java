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
    int e = 0;
    for (; e < n - 3; e += 4) {
      total += sumOfFour(a, i + e);
    }
    for (; e < n; e++) {
      total += a[i + e];
    }
    return total;
  }

  // The order of reduceLanes is unspecified, and changes when the method is compiled.
  @Override
  void addLanes(PanelMatrix c, int at, PanelMatrix vectors, int from, int count, boolean add) {
    float[] a = vectors.floats;
    float[] out = c.floats;
    for (int row = 0; row < count; row++) {
      int i = from + row * LANES;
      float sum = LANES == 2 ? a[i] + a[i + 1] : sumOfFour(a, i);
      sum = LANES > 4 ? sum + sumOfFour(a, i + 4) : sum;
      sum = LANES > 8 ? sum + (sumOfFour(a, i + 8) + sumOfFour(a, i + 12)) : sum;
      int to = at + row * c.lanes;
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
    int e = 0;
    for (; e < n - 3; e += 4) {
      float first = a[i + e] * b[j + e] + a[i + e + 1] * b[j + e + 1];
      total += first + (a[i + e + 2] * b[j + e + 2] + a[i + e + 3] * b[j + e + 3]);
    }
    for (; e < n; e++) {
      total += a[i + e] * b[j + e];
    }
    return total;
  }
}
