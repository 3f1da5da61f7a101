package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Levenberg-Marquardt on {@code F = beta sum(e^2) + sum(alpha w^2)}, with beta and each group's
 * alpha set to make the data most probable (MacKay, 1992; Foresee and Hagan, 1997).
 *
 * <p>The steps are taken on {@code F / (beta N)}, the mean loss with a penalty of {@code alpha /
 * (beta N)}. A cross-entropy is a negative log-likelihood already, so its beta stays 1.
 *
 * <p>The textbook estimates have two ruinous fixed points, which {@link Parameter#CAUTIOUS} avoids.
 * An untrained network's signal passes for noise, so the priors can shrink it to a constant for
 * good. And with about as many weights as targets, the noise can pass for signal, so that the
 * priors vanish and the network interpolates.
 */
final class BayesianRegularisation extends LevenbergMarquardt {
  /** The least variance of a prior, against the typical one. */
  private static final double TIGHTEST = 1e-8;

  /**
   * The greatest. Unbounded, one layer's prior widens as the one before it narrows, which leaves
   * the function much the same, but ill-conditioned and quick to extrapolate wildly.
   */
  private static final double LOOSEST = 10;

  /** The most by which that bound divides a variance, so that a large true weight is not shrunk. */
  private static final double RESTRAINT = 16;

  /** The weakest penalty, against the mean curvature. It keeps the Hessian invertible. */
  private static final double WEAKEST = 1e-13;

  /** The strongest that a cautious prior starts, as the weight of so many targets. */
  private static final double FIRST = 0.1;

  /** The most that a cautious prior tightens in an epoch. */
  private static final double RISE = 1.5;

  /** Priors that change by less than this fraction have settled. */
  private static final double SETTLED = 1e-6;

  private final boolean cautious;
  private final double count;
  private final boolean likelihood;
  private final int interval;
  private final int[] groups;
  private final double[] sizes;

  /** Each group's penalty, {@code alpha / (beta N)}. */
  private final double[] strengths;

  /** Scratch: each group's effective parameters, and its sum of squared weights. */
  private final double[] determined;

  private final double[] squares;
  private double gamma;
  private double beta = 1;

  BayesianRegularisation(Problem problem, Trainer<?> trainer) {
    super(problem, trainer);
    LeastSquares objective = (LeastSquares) problem.objective;
    count = objective.residualCount();
    cautious = trainer.get(Parameter.CAUTIOUS);
    likelihood = objective.isLikelihood();
    interval = trainer.get(Parameter.REESTIMATE);
    groups = groups(problem, trainer.find(Parameter.PRIORS));
    int last = Arrays.stream(groups).max().orElse(0);
    require(last < 4 * groups.length + 4, "groups must be numbered from 0, with few gaps", last);
    sizes = new double[last + 1];
    for (int group : groups) {
      sizes[group]++;
    }
    strengths = new double[sizes.length];
    determined = new double[sizes.length];
    squares = new double[sizes.length];
  }

  private static int[] groups(Problem problem, Optional<Priors> chosen) {
    if (problem.priorGroups != null) {
      return problem.priorGroups;
    }
    if (problem.objective instanceof NetworkLoss objective) {
      return chosen.orElse(Priors.INPUTS).groups(objective.network());
    }
    Priors priors = chosen.orElse(Priors.SINGLE);
    require(priors == Priors.SINGLE, "priors must be single where there is no network", priors);
    return new int[problem.size()];
  }

  @Override
  void begin() {
    super.begin();
    gamma = weights.length;
    beta = likelihood || count <= gamma || loss == 0 ? 1 : (count - gamma) / (2 * count * loss);
    double square = Vectors.dot(weights, weights);
    double strength = (square > 0 ? gamma / (2 * square) : 1) / (beta * count);
    if (cautious) {
      // Weights that already fit well call for a weaker start still, or it would spoil them.
      double fitted = (likelihood ? 0.5 : loss) * gamma / square;
      double ceiling = FIRST * meanCurvature();
      strength = (fitted < ceiling ? fitted : ceiling) / count;
      gamma = Math.min(gamma, count / 2);
      estimateBeta();
    }
    Arrays.fill(strengths, strength);
    applyPriors();
  }

  @Override
  void finishStep(int done, double firstMu) {
    findGradient();
    boolean stuck = stall() != null;
    if ((stuck || done % interval == 0) && countDetermined()) {
      gamma = Vectors.sum(determined);
      estimateBeta();
      double change = estimateStrengths();
      applyPriors();
      if (stuck && cautious && change > SETTLED) {
        mu = Math.min(firstMu, 1); // The minimum that was reached has now moved.
      }
    }
  }

  /** A weight's share of gamma is {@code 1 - penalty inverse(A + D)} on the diagonal. */
  private boolean countDetermined() {
    if (!solve(0)) {
      return false;
    }
    equations.inverseDiagonal(trial);
    Arrays.fill(determined, 0);
    Arrays.fill(squares, 0);
    for (int i = 0; i < weights.length; i++) {
      determined[groups[i]] += Math.max(0, 1 - diagonal[i] * trial[i]);
      squares[groups[i]] += weights[i] * weights[i];
    }
    return true;
  }

  /**
   * The noise variance {@code 1 / (2 beta)} is {@code mse / (1 - gamma / N)}. A cautious estimate
   * divides twice, which is generalised cross-validation's, and so stays above 0 as gamma nears N.
   */
  private void estimateBeta() {
    if (!likelihood) {
      double free = Math.max(1 - gamma / count, 1e-6);
      double meanSquare = Math.max(loss - problem.penaltyAt(weights), 1e-200);
      beta = (cautious ? free * free : free) / (2 * meanSquare);
    }
  }

  /** {@code alpha = gamma / (2 sum(w^2))} for each group. Returns the largest relative change. */
  private double estimateStrengths() {
    double typical = typicalVariance();
    double weakest = WEAKEST * meanCurvature();
    double rise = Math.pow(RISE, interval);
    double change = 0;
    for (int group = 0; group < sizes.length; group++) {
      double old = strengths[group];
      double variance = Math.max(squares[group] / determined[group], TIGHTEST * typical);
      variance = Math.max(Math.min(variance, LOOSEST * typical), variance / RESTRAINT);
      double strength = 1 / (2 * variance * beta * count);
      // Of a group that the data say nothing about, nothing is learned.
      if (determined[group] > 0 && Double.isFinite(strength)) {
        strengths[group] = Math.max(weakest, cautious ? Math.min(strength, rise * old) : strength);
        change = Math.max(change, Math.abs(strengths[group] / old - 1));
      }
    }
    return change;
  }

  /** The geometric mean of the groups' variances, each counted by its effective parameters. */
  private double typicalVariance() {
    double logarithm = 0;
    for (int group = 0; group < sizes.length; group++) {
      if (determined[group] > 0 && squares[group] > 0) {
        logarithm += determined[group] / gamma * Math.log(squares[group] / determined[group]);
      }
    }
    return Math.exp(logarithm);
  }

  private void applyPriors() {
    for (int i = 0; i < weights.length; i++) {
      prior[i] = strengths[groups[i]];
    }
    if (!relative) {
      unit = 1 / (beta * count); // The toolbox adds mu to the Hessian of F.
    }
    findGradient();
  }

  @Override
  Optional<Evidence> evidence() {
    findGradient();
    double effective = gamma;
    double logEvidence = Double.NEGATIVE_INFINITY;
    if (countDetermined()) {
      effective = Vectors.sum(determined);
      // ln p = -F - ln det(A + D) / 2 + ln det(D) / 2 + N ln(beta / pi) / 2
      logEvidence = -beta * count * (loss + priorAt(weights)) - equations.logDeterminant() / 2;
      for (double penalty : diagonal) {
        logEvidence += Math.log(penalty) / 2;
      }
      logEvidence += likelihood ? 0 : count * Math.log(beta / Math.PI) / 2;
    }
    List<Double> variances = new ArrayList<>();
    for (int group = 0; group < sizes.length; group++) {
      variances.add(sizes[group] == 0 ? 0 : 1 / (2 * strengths[group] * beta * count));
    }
    double noise = likelihood ? Double.NaN : 1 / (2 * beta);
    return Optional.of(new Evidence(effective, logEvidence, noise, variances));
  }

  @Override
  boolean prefersLatest() {
    return true;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("prior", prior);
    state.array("strengths", strengths);
    gamma = state.number("gamma", gamma);
    beta = state.number("beta", beta);
  }

  @Override
  List<String> details() {
    return List.of("mu", "gamma");
  }

  @Override
  double detail(int index) {
    return index == 0 ? super.detail(index) : gamma;
  }
}
