package dev.backprop.kernel;

/**
 * Adds four numbers among themselves before it adds them to the total, which shortens its chain.
 */
final class FloatSums extends Sums {
  @Override
  double sum(PanelMatrix x, int i, int n) {
    float[] a = x.floats;
    double total = 0;
    int e = 0;
    for (; e < n - 3; e += 4) {
      total += (a[i + e] + a[i + e + 1]) + (a[i + e + 2] + a[i + e + 3]);
    }
    for (; e < n; e++) {
      total += a[i + e];
    }
    return total;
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
