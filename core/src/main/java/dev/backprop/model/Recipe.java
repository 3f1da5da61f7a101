package dev.backprop.model;

import dev.backprop.data.Decoding;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import dev.backprop.util.Checks;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Internal: everything about the fit of one network but its rows and its seed. A fit is {@code
 * recipe.training(rows, held, threads).seed(seed).run(recipe.firstWeights(seed))}.
 */
public record Recipe(
    Network network,
    Init init,
    Trainer<? super LeastSquares> trainer,
    Loss loss,
    Precision precision) {
  /**
   * The first, present and best weights as doubles, and the engine's weights, slopes and moments.
   */
  private static final double BYTES_PER_WEIGHT = 3 * Double.BYTES + 6 * Float.BYTES;

  public Recipe {
    Checks.requireMemory(
        BYTES_PER_WEIGHT * network.weightCount(),
        String.format(
            Locale.ROOT, "training a %s network of %,d weights", network, network.weightCount()),
        "use smaller layers");
  }

  public double[] firstWeights(long seed) {
    return init.draw(network, seed);
  }

  /** What turns the loss on scaled targets into the user's units, where one factor can. */
  public double lossUnit(Decoding decoding) {
    return Choices.lossUnit(decoding, loss);
  }

  /** The loop, ready to run on some cases, with others, if there are any, to choose the epoch. */
  Training training(Samples cases, @Nullable Samples held, int threads) {
    Training training = Training.of(trainer, new NetworkObjective(network, cases, loss, threads));
    return held == null || held.count() == 0
        ? training
        : training.validation(new NetworkObjective(network, held, loss, threads));
  }
}
