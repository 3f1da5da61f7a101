package dev.backprop.model;

import dev.backprop.data.Decoding;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Result;
import dev.backprop.train.Stop;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.Figures;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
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
        "training a " + network + " network of " + Figures.count(network.weightCount(), "weight"),
        "use smaller layers");
  }

  public double[] firstWeights(long seed) {
    return init.draw(network, seed);
  }

  /** What turns the loss on scaled targets into the user's units, where one factor can. */
  public double lossUnit(Decoding decoding) {
    return Choices.lossUnit(decoding, loss);
  }

  /**
   * What the user should hear of a run that diverged or never improved. One that diverged before it
   * had learned anything is refused.
   *
   * @param lossOf the training loss of some weights
   */
  public Optional<String> caution(Result result, long seed, ToDoubleFunction<double[]> lossOf) {
    if (result.stop() != Stop.DIVERGED) {
      return result.bestEpoch() == 0 && result.epochs() > 0
          ? Optional.of("no epoch did better than the first weights, so those are kept")
          : Optional.empty();
    }
    if (!(lossOf.applyAsDouble(result.weights()) < lossOf.applyAsDouble(firstWeights(seed)))) {
      throw new BadInputException(
          "training diverged at epoch %s, before it had learned anything; try a lower rate"
              .formatted(result.epochs()));
    }
    return Optional.of(
        "the loss diverged at epoch %s, so the weights of epoch %s are kept; try a lower rate"
            .formatted(result.epochs(), result.bestEpoch()));
  }

  /** The loop, ready to run on some cases, with others, if there are any, to choose the epoch. */
  Training training(Samples cases, @Nullable Samples held, int threads) {
    Training training = Training.of(trainer, new NetworkObjective(network, cases, loss, threads));
    return held == null || held.count() == 0
        ? training
        : training.validation(new NetworkObjective(network, held, loss, threads));
  }
}
