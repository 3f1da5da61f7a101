package dev.backprop.train;

import dev.backprop.net.Block;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import java.util.Arrays;

/**
 * A network's loss on some cases, wherever they are held. Trainers take their priors, penalties and
 * rates from its wiring.
 */
public interface NetworkLoss extends LeastSquares {
  Network network();

  Loss loss();

  @Override
  default int size() {
    return network().weightCount();
  }

  @Override
  default boolean isLikelihood() {
    return loss().isCrossEntropy();
  }

  /** For {@link Training#penalty}: this strength on every weight, and none on the biases. */
  default double[] penaltyOnWeights(double strength) {
    double[] penalty = new double[size()];
    for (Block block : network().blocks()) {
      Arrays.fill(penalty, block.weightIndex(0, 0), block.end(), strength);
    }
    return penalty;
  }
}
