package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

/**
 * One number of a system's state.
 *
 * @param start its value at time 0
 * @param low with {@code high}, the range of interest: where searches start, what grids cover, and
 *     the scale of every tolerance. The state is free to leave it.
 */
public record Variable(String name, double start, double low, double high) {
  public Variable {
    require(Double.isFinite(start), "the start of " + name + " must be finite", start);
    require(
        low < high && Double.isFinite(high - low),
        "the range of " + name + " must run from a lower to a higher finite number",
        low + " to " + high);
  }

  /** The size of the range. */
  public double width() {
    return high - low;
  }
}
