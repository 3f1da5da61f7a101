package dev.backprop.dynamics;

import dev.backprop.kernel.Rng;
import java.util.List;

/** The box that a system's ranges span. It measures states in widths, so units do not matter. */
final class Region {
  private final double[] low;
  private final double[] width;

  Region(List<Variable> variables) {
    low = variables.stream().mapToDouble(Variable::low).toArray();
    width = variables.stream().mapToDouble(Variable::width).toArray();
  }

  int size() {
    return low.length;
  }

  double width(int variable) {
    return width[variable];
  }

  double[] randomState(Rng random) {
    double[] state = new double[low.length];
    for (int i = 0; i < state.length; i++) {
      state[i] = low[i] + width[i] * random.nextDouble();
    }
    return state;
  }

  /** The largest difference in any variable. */
  double distance(double[] first, double[] second) {
    double largest = 0;
    for (int i = 0; i < low.length; i++) {
      largest = Math.max(largest, Math.abs(first[i] - second[i]) / width[i]);
    }
    return largest;
  }

  /** The largest element of a displacement. */
  double length(double[] displacement) {
    return distance(displacement, new double[low.length]);
  }
}
