package dev.backprop.train;

import dev.backprop.net.Block;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.Arrays;

/** Which of a network's weights share a prior in Bayesian regularisation. */
public enum Priors {
  /** One prior for all weights and biases. */
  SINGLE,

  /** For each layer, one for its biases, one for its weights from inputs and one for the rest. */
  LAYERS,

  /**
   * As {@link #LAYERS}, but the weights from each input to the first layer have a prior of their
   * own, so an input that does not help is switched off: automatic relevance determination. Group
   * {@code i} is that of the first layer's {@code i}th value.
   */
  INPUTS;

  /** The group of each weight, for {@link Training#priorGroups}. Some groups may be empty. */
  public int[] groups(Network network) {
    int[] groups = new int[network.weightCount()];
    if (this == SINGLE) {
      return groups;
    }
    int shared = this == INPUTS ? network.blocks().get(0).fanIn() : 0;
    for (Block block : network.blocks()) {
      Arrays.fill(groups, block.offset(), block.weightIndex(0, 0), shared);
      int from = 0;
      for (Link link : block.links()) {
        for (int end = from + network.size(link); from < end; from++) {
          int group =
              this == INPUTS && block.offset() == 0 ? from : shared + (link.fromInput() ? 1 : 2);
          Arrays.fill(groups, block.weightIndex(from, 0), block.weightIndex(from + 1, 0), group);
        }
      }
      shared += 3;
    }
    return groups;
  }
}
