package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rng;
import dev.backprop.util.Checks;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;

/** A way to draw a network's first weights. */
@FunctionalInterface
public interface Init {
  /** Uniform with variance 2 / (fan-in + fan-out), and zero biases (Glorot and Bengio, 2010). */
  Init GLOROT =
      (network, random) ->
          withZeroBiases(
              network,
              random,
              (block, source) ->
                  (2 * source.nextDouble() - 1) * Math.sqrt(6.0 / (block.fanIn() + block.width())));

  /** Normal with variance 2 / fan-in, and zero biases (He et al., 2015). Suits ReLU. */
  Init HE =
      (network, random) ->
          withZeroBiases(
              network,
              random,
              (block, source) -> source.nextGaussian() * Math.sqrt(2.0 / block.fanIn()));

  /** Normal with variance 1 / fan-in, and zero biases (LeCun et al., 1998). Suits SELU. */
  Init LECUN =
      (network, random) ->
          withZeroBiases(
              network, random, (block, source) -> source.nextGaussian() / Math.sqrt(block.fanIn()));

  /** Every weight and bias normal around 0. */
  static Init gaussian(double deviation) {
    require(
        deviation >= 0 && Double.isFinite(deviation),
        "the deviation of the first weights must be finite and not negative",
        deviation);
    return (network, random) -> {
      double[] weights = zeros(network);
      for (int i = 0; i < weights.length; i++) {
        weights[i] = deviation * random.nextGaussian();
      }
      return weights;
    };
  }

  /** Draws a flat vector of weights. */
  double[] draw(Network network, RandomGenerator random);

  /** Draws the weights that belong to a seed. */
  default double[] draw(Network network, long seed) {
    return draw(network, new Rng(seed));
  }

  private static double[] withZeroBiases(
      Network network, RandomGenerator random, ToDoubleBiFunction<Block, RandomGenerator> weight) {
    double[] weights = zeros(network);
    for (Block block : network.blocks()) {
      for (int i = block.weightIndex(0, 0); i < block.end(); i++) {
        weights[i] = weight.applyAsDouble(block, random);
      }
    }
    return weights;
  }

  private static double[] zeros(Network network) {
    Checks.requireMemory(
        8.0 * network.weightCount(),
        "a " + network + " network of " + network.weightCount() + " weights",
        "use smaller layers");
    return new double[network.weightCount()];
  }
}
