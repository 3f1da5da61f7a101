package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import java.util.Arrays;

/** Values that flow through a pass, with their past, and the derivatives of the loss by them. */
final class Signal {
  /** The values below a row of ones. */
  PanelMatrix withOnes;

  PanelMatrix values;
  final PanelMatrix gradient;

  /** The distinct delays above zero with which it is read, in rising order. */
  final int[] delays;

  /** Whether the gradient is a sum of parts, which must start from zero. */
  final boolean summed;

  /**
   * A signal of zeros.
   *
   * @param readers the delay of each link that reads it
   * @param differentiated whether the gradient is wanted
   */
  Signal(Layout layout, int size, int[] readers, boolean differentiated) {
    delays = positiveAndDistinct(readers);
    summed = readers.length != 1 || delays.length > 0;
    withOnes = layout.withOnes(size, depth());
    values = withOnes.rows(1, size);
    gradient =
        differentiated
            ? layout.matrix(size, depth())
            : PanelMatrix.panels(layout.precision(), layout.narrow(), size, 0, 1).repeated();
  }

  private static int[] positiveAndDistinct(int[] readers) {
    int[] sorted = readers.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (int delay : sorted) {
      if (delay > (count == 0 ? 0 : sorted[count - 1])) {
        sorted[count++] = delay;
      }
    }
    return Arrays.copyOf(sorted, count);
  }

  /** How many steps of its past are kept. */
  int depth() {
    return delays.length == 0 ? 0 : delays[delays.length - 1];
  }

  void clearPast() {
    for (int panel = -depth(); panel < 0; panel++) {
      values.clear(panel);
    }
  }

  /** Makes what came before panel {@code steps} the past of panel 0. */
  void roll(int steps) {
    for (int panel = -depth(); panel < 0; panel++) {
      values.copy(panel, values, panel + steps);
    }
  }
}
