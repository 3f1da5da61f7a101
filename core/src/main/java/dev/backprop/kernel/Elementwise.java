package dev.backprop.kernel;

/** The kernel of one {@link Formula}. */
abstract class Elementwise {
  /** Computes n numbers, from the index that follows each matrix on. */
  abstract void run(
      PanelMatrix out,
      int o,
      PanelMatrix x,
      int i,
      PanelMatrix y,
      int j,
      PanelMatrix z,
      int k,
      int n,
      double a,
      double b,
      double c);
}
