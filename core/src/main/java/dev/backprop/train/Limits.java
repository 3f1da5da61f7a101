package dev.backprop.train;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.Locale;

/** Refuses, before anything is allocated, a problem that is too large for a trainer. */
final class Limits {
  private Limits() {}

  /** For a trainer that holds a few matrices of weights by weights. */
  static void requireSquare(
      Trainer<?> trainer, int weights, int maxWeights, double matrices, String remedy) {
    if (weights > maxWeights) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%,d weights are too many for %s, which would need %,.1f GB for its matrices and"
                  + " takes at most %,d; %s",
              weights,
              trainer,
              8e-9 * matrices * weights * weights,
              maxWeights,
              remedy));
    }
    requireVectors(trainer, weights, matrices * weights, remedy);
  }

  /** For a trainer that holds many vectors of weights. */
  static void requireVectors(Trainer<?> trainer, int weights, double vectors, String remedy) {
    double bytes = 8 * vectors * weights;
    if (bytes > 1e6) {
      Checks.requireMemory(bytes, trainer + " on " + weights + " weights", remedy);
    }
  }
}
