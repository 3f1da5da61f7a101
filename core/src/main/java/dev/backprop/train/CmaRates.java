package dev.backprop.train;

/** The constants of CMA-ES for a size and a population, from table 1 of Hansen's tutorial. */
final class CmaRates {
  /** The better half. */
  final int parents;

  /** The weight of each rank: the parents' add up to 1, and the others' are negative. */
  final double[] weights;

  final double weightSum;
  final double effectiveParents;

  /** The learning rates of the two paths, and of the two updates of the covariance. */
  final double stepPath;

  final double shapePath;
  final double rankOne;
  final double rankMu;

  /** Slows the changes of sigma. */
  final double damping;

  /** The expected length of a standard normal vector. */
  final double expectedLength;

  /** The generations between factorisations: C changes little in between. */
  final int factorInterval;

  CmaRates(int size, int population, boolean diagonal) {
    double n = size;
    parents = population / 2;
    weights = new double[population];
    double[] sums = new double[2];
    double[] squares = new double[2];
    for (int rank = 0; rank < population; rank++) {
      weights[rank] = StrictMath.log((population + 1) / (2.0 * (rank + 1)));
      sums[rank < parents ? 0 : 1] += Math.abs(weights[rank]);
      squares[rank < parents ? 0 : 1] += weights[rank] * weights[rank];
    }
    double mu = sums[0] * sums[0] / squares[0];
    effectiveParents = mu;
    stepPath = (mu + 2) / (n + mu + 5);
    shapePath = (4 + mu / n) / (n + 4 + 2 * mu / n);
    damping = 1 + stepPath + 2 * Math.max(0, Math.sqrt((mu - 1) / (n + 1)) - 1);
    expectedLength = Math.sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    // A diagonal has fewer numbers to learn, so it learns faster (Ros and Hansen, 2008).
    double haste = diagonal ? (n + 2) / 3 : 1;
    rankOne = haste * 2 / ((n + 1.3) * (n + 1.3) + mu);
    rankMu = Math.min(1 - rankOne, haste * 2 * (mu - 1.75 + 1 / mu) / ((n + 2) * (n + 2) + mu));
    factorInterval = diagonal ? 1 : (int) Math.max(1, 0.1 / (n * (rankOne + rankMu)));

    double worseMu = sums[1] * sums[1] / squares[1];
    double negative =
        Math.min(
            Math.min(1 + rankOne / rankMu, 1 + 2 * worseMu / (mu + 2)),
            (1 - rankOne - rankMu) / (n * rankMu));
    for (int rank = 0; rank < population; rank++) {
      weights[rank] *= rank < parents ? 1 / sums[0] : negative / sums[1];
    }
    weightSum = 1 - negative;
  }
}
