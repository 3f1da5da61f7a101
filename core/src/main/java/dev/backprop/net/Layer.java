package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import java.util.List;

/**
 * A layer of units and the links that feed it.
 *
 * @param activation what is applied to the sums; always tanh in a GRU or an LSTM
 * @param bias whether the units have a bias
 * @param links the sources, in the order of their weights; a GRU or an LSTM also sees its own last
 *     output, with no link
 */
public record Layer(Cell cell, int size, Activation activation, boolean bias, List<Link> links) {
  /** The most units in a layer. */
  public static final int MAX_SIZE = 1 << 24;

  public Layer {
    require(size > 0 && size <= MAX_SIZE, "a layer must have 1 to " + MAX_SIZE + " units", size);
    require(!links.isEmpty(), "a layer must have a link", "given none");
    require(
        cell.gates() == 1 || activation.equals(Activation.TANH),
        "the activation of a gated layer must be tanh",
        activation);
    links = List.copyOf(links);
  }

  /** An ordinary layer, with a bias. */
  public static Layer dense(int size, Activation activation, Link... links) {
    return new Layer(Cell.DENSE, size, activation, true, List.of(links));
  }

  /** A continuous-time layer; see {@link Cell#LEAKY}. */
  public static Layer leaky(int size, Activation activation, Link... links) {
    return new Layer(Cell.LEAKY, size, activation, true, List.of(links));
  }

  public static Layer gru(int size, Link... links) {
    return new Layer(Cell.GRU, size, Activation.TANH, true, List.of(links));
  }

  public static Layer lstm(int size, Link... links) {
    return new Layer(Cell.LSTM, size, Activation.TANH, true, List.of(links));
  }

  public Layer withoutBias() {
    return new Layer(cell, size, activation, false, links);
  }
}
