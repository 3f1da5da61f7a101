package dev.backprop.train;

import static dev.backprop.util.Checks.require;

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
 */
final class BayesianRegularisation extends LevenbergMarquardt {
  /** The range of a group's prior variance, against the mean square of all the weights. */
  private static final double TIGHTEST = 1e-8;

  /** The weakest penalty, against the mean curvature. It keeps the Hessian invertible. */
  private static final double WEAKEST = 1e-13;

  private static final double FIRST = 1e-2;
  private static final double RISE = 1.5;
  private static final double HYPER = 0;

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
    likelihood = objective.isLikelihood();
    interval = trainer.get(Parameter.REESTIMATE);
    groups = groups(problem, trainer.get(Parameter.PRIORS));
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

  private static int[] groups(Problem problem, Priors priors) {
    if (problem.priorGroups != null) {
      return problem.priorGroups;
    }
    if (problem.objective instanceof NetworkObjective objective) {
      return priors.groups(objective.network());
    }
    require(priors == Priors.SINGLE, "priors must be single where there is no network", priors);
    return new int[problem.size()];
  }

  @Override
  void begin() {
    super.begin();
    gamma = weights.length;
    if (relative) {
      // Priors estimated from an untrained network take its signal for noise, and can shrink it to
      // a constant for good. So they start weak, and tighten slowly while it learns.
      Arrays.fill(strengths, FIRST * unit / count);
      estimateBeta();
    } else {
      beta = likelihood || count <= gamma || loss == 0 ? 1 : (count - gamma) / (2 * count * loss);
      double square = Vectors.dot(weights, weights);
      Arrays.fill(strengths, (square > 0 ? gamma / (2 * square) : 1) / (beta * count));
    }
    applyPriors();
  }

  @Override
  void finishStep(int done) {
    findGradient();
    if (done % interval == 0 && stall() == null && countDetermined()) {
      gamma = sum(determined);
      estimateBeta();
      estimateStrengths();
      applyPriors();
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

  /** {@code beta = (N - gamma) / (2 sum(e^2))}. */
  private void estimateBeta() {
    if (!likelihood) {
      double freedom = Math.max(count - gamma, Math.min(1, count / 2));
      beta = freedom / (2 * count * Math.max(dataLoss(), 1e-200));
    }
  }

  private double dataLoss() {
    return loss - problem.penaltyAt(weights);
  }

  /** {@code alpha = gamma / (2 sum(w^2))}, group by group. */
  private void estimateStrengths() {
    double meanSquare = sum(squares) / weights.length;
    double curvature = meanCurvature();
    for (int group = 0; group < sizes.length; group++) {
      double variance = (squares[group] + HYPER * meanSquare) / (determined[group] + HYPER);
      if (variance >= 0 && meanSquare > 0) {
        double strength = 1 / (2 * Math.max(variance, TIGHTEST * meanSquare) * beta * count);
        if (relative) {
          strength = Math.min(strength, strengths[group] * StrictMath.pow(RISE, interval));
        }
        strengths[group] = Math.max(strength, WEAKEST * curvature);
      }
    }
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
      effective = sum(determined);
      // ln p = -F - ln det(A + D) / 2 + ln det(D) / 2 + N ln(beta / pi) / 2
      logEvidence = -beta * count * (loss + priorAt(weights)) - equations.logDeterminant() / 2;
      for (double penalty : diagonal) {
        logEvidence += StrictMath.log(penalty) / 2;
      }
      logEvidence += likelihood ? 0 : count * StrictMath.log(beta / Math.PI) / 2;
    }
    List<Double> variances = new ArrayList<>();
    for (int group = 0; group < sizes.length; group++) {
      variances.add(sizes[group] == 0 ? 0 : 1 / (2 * strengths[group] * beta * count));
    }
    double noise = likelihood ? Double.NaN : 1 / (2 * beta);
    return Optional.of(new Evidence(effective, logEvidence, noise, variances));
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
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
