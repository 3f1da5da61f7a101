package dev.backprop.net;

import java.util.List;

/**
 * Where one matrix of a layer lies in the network's flat vector of weights. It is stored
 * [from][to]: the bias row, if any, and then a row for each value that its links carry.
 *
 * @param layer the layer that owns it
 * @param links its sources; those of a GRU or an LSTM include the layer's own last output
 * @param offset the index of its first weight
 * @param fanIn the number of values that the links carry
 * @param width the number of sums
 */
public record Block(int layer, List<Link> links, boolean bias, int offset, int fanIn, int width) {
  /** The rows of the matrix, with the bias. */
  public int rows() {
    return fanIn + (bias ? 1 : 0);
  }

  /** The index of the bias of sum {@code to}. */
  public int biasIndex(int to) {
    return offset + to;
  }

  /** The index of the weight from value {@code from}, counted over all links, to sum {@code to}. */
  public int weightIndex(int from, int to) {
    return offset + (from + (bias ? 1 : 0)) * width + to;
  }

  /** The index after its last weight. */
  public int end() {
    return offset + rows() * width;
  }
}
