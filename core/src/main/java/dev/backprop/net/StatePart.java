package dev.backprop.net;

/**
 * A run of numbers in the state of a {@link Runner}.
 *
 * @param source the group of inputs, or the layer
 * @param delay how many steps before the next one the values were current
 */
public record StatePart(Kind kind, int source, int delay, int size) {
  /** What the numbers are. */
  public enum Kind {
    INPUT,
    OUTPUT,
    /** The {@code s} of a leaky layer. */
    POTENTIAL,
    /** The {@code c} of an LSTM. */
    CELL
  }
}
