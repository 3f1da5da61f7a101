package dev.backprop.kernel;

/** The kernels of the functions of {@link Squash}, for n numbers from the given indices. */
abstract class Squashes {
  /** Adds {@code shift} to the exponent. */
  abstract void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n);

  /** tanh or the logistic, to the precision of float32. */
  abstract void sigmoid(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, int n);
}
