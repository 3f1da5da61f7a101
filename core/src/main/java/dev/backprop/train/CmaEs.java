package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.Arrays;

/**
 * The covariance matrix adaptation evolution strategy, with negative weights for the worse half
 * (Hansen, "The CMA evolution strategy: a tutorial", 2016) and restarts with a growing population.
 *
 * <p>A Cholesky factor takes the place of the covariance's symmetric root, so no eigenvectors are
 * needed (Krause, Arbones and Igel, 2016).
 */
final class CmaEs extends PopulationSearch {
  private static final int MAX_FULL = 500;
  private static final int MAX_WEIGHTS = 20_000;
  private static final int MAX_GROWTH = 16;

  private final int size;
  private final boolean diagonal;
  private final int firstPopulation;
  private final double growth;
  private final Covariance covariance;
  private final double[] mean;
  private final double[] stepPath;
  private final double[] shapePath;
  private final double[] shift;
  private final double[] shaped;

  /** The standard normal draw behind each member. */
  private double[][] draws = {};

  private CmaRates rates;
  private double sigma;
  private boolean factored;

  CmaEs(Problem problem, Trainer<?> trainer) {
    super(problem, trainer);
    size = weights.length;
    diagonal = trainer.find(Parameter.DIAGONAL).orElse(size > MAX_FULL);
    if (!diagonal) {
      Limits.requireSquare(trainer, size, MAX_WEIGHTS, 1, "set diagonal=true");
    }
    firstPopulation = trainer.find(Parameter.POPULATION).orElse(4 + (int) (3 * Math.log(size)));
    growth = trainer.get(Parameter.GROWTH);
    covariance = new Covariance(size, diagonal);
    mean = new double[size];
    stepPath = new double[size];
    shapePath = new double[size];
    shift = new double[size];
    shaped = new double[size];
    rates = new CmaRates(size, firstPopulation, diagonal);
  }

  @Override
  void breed() {
    int population = (int) (firstPopulation * Math.min(MAX_GROWTH, Math.pow(growth, restarts)));
    if (population != draws.length) {
      resize(population);
      draws = new double[population][size];
      rates = new CmaRates(size, population, diagonal);
    }
    if (age == 0) {
      Vectors.copy(origin, mean);
      Arrays.fill(stepPath, 0);
      Arrays.fill(shapePath, 0);
      covariance.setIdentity();
      sigma = spread;
    }
    for (int member = 0; member < population; member++) {
      for (int i = 0; i < size; i++) {
        draws[member][i] = random.nextGaussian();
      }
      covariance.shape(draws[member], shaped);
      Vectors.addScaled(mean, sigma, shaped, members[member]);
    }
    problem.values(members, values);
    rank();
    adapt();
  }

  private void adapt() {
    Arrays.fill(shift, 0);
    for (int rank = 0; rank < rates.parents; rank++) {
      Vectors.addScaled(shift, rates.weights[rank], draws[ranking[rank]], shift);
    }
    covariance.shape(shift, shaped);

    extend(stepPath, rates.stepPath, shift);
    double pathLength = Vectors.norm(stepPath) / rates.expectedLength;
    // While sigma is far too small the path is long, and would stretch C along it too fast.
    double filled = Math.sqrt(1 - Math.pow(1 - rates.stepPath, 2.0 * (age + 1)));
    double kept = 1 - rates.rankOne - rates.rankMu * rates.weightSum;
    if (pathLength / filled < 1.4 + 2.0 / (size + 1)) {
      extend(shapePath, rates.shapePath, shaped);
    } else {
      Vectors.scale(1 - rates.shapePath, shapePath, shapePath);
      kept += rates.rankOne * rates.shapePath * (2 - rates.shapePath);
    }

    covariance.scale(kept);
    covariance.add(rates.rankOne, shapePath);
    for (int rank = 0; rank < ranking.length; rank++) {
      double[] draw = draws[ranking[rank]];
      double weight = rates.weights[rank];
      // A negative weight is scaled to a draw of typical length, which keeps C positive definite.
      weight *= weight < 0 ? size / Vectors.dot(draw, draw) : 1;
      Vectors.addScaled(members[ranking[rank]], -1, mean, shift);
      covariance.add(rates.rankMu * weight / (sigma * sigma), shift);
    }
    factored = age % rates.factorInterval != 0 || covariance.refactor();

    Vectors.addScaled(mean, sigma, shaped, mean);
    sigma *= Math.exp(Math.min(1, rates.stepPath / rates.damping * (pathLength - 1)));
  }

  /** Fades a path and adds a step, scaled so that under no selection its variance stays 1. */
  private void extend(double[] path, double rate, double[] step) {
    Vectors.scale(1 - rate, path, path);
    Vectors.addScaled(path, Math.sqrt(rate * (2 - rate) * rates.effectiveParents), step, path);
  }

  @Override
  boolean isSpent() {
    double reach = sigma * covariance.largestDeviation() / spread;
    return !(factored && reach > 1e-13 && reach < 1e13);
  }

  @Override
  int defaultPatience() {
    return 10 + 30 * size / members.length;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("mean", mean);
    state.array("path.step", stepPath);
    state.array("path.shape", shapePath);
    sigma = state.number("sigma", sigma);
    covariance.exchange(state);
  }
}
