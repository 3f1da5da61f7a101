package dev.backprop.train;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.util.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each epoch solves {@code (A + D + mu I) dw = -(b + D w)}, with {@code A = J'J / N}, {@code b =
 * J'e / N} and the penalties on the diagonal of D, raising mu until the step lowers the loss.
 */
class LevenbergMarquardt extends Search {
  private static final double MIN_MU = 1e-20;
  private static final int USUAL_EPOCHS = 100;

  final NormalEquations equations;

  /** Strengths of a further penalty, which the loss leaves out: trainbr's priors. */
  final double[] prior;

  /** Scratch: what is added to the diagonal of A, half the gradient, and a step or a point. */
  final double[] diagonal;

  final double[] halfGradient;
  final double[] trial;
  final boolean relative;

  /** What mu is measured in. */
  double unit = 1;

  double mu;

  private final boolean followsGain;
  private final double decrease;
  private final double increase;
  private final double maxMu;
  private final int epochs;
  private boolean linearized;

  LevenbergMarquardt(Problem problem, Trainer<?> trainer) {
    super(problem);
    int size = weights.length;
    Limits.requireSquare(
        trainer, size, NormalEquations.MAX_SIZE, 3.5, "use lbfgs, trainscg or adam");
    equations = new NormalEquations(size, ((LeastSquares) problem.objective).threads());
    prior = new double[size];
    diagonal = new double[size];
    halfGradient = new double[size];
    trial = new double[size];
    relative = trainer.get(Parameter.RELATIVE);
    mu = trainer.get(Parameter.MU);
    followsGain = trainer.get(Parameter.GAIN_RATIO);
    decrease = trainer.get(Parameter.MU_DECREASE);
    increase = trainer.get(Parameter.MU_INCREASE);
    maxMu = trainer.get(Parameter.MU_MAX);
    epochs = trainer.get(Parameter.EPOCHS);
  }

  @Override
  void begin() {
    loss = problem.linearize(weights, equations);
    linearized = true;
    findGradient();
    if (relative) {
      unit = meanCurvature();
    }
  }

  /** The mean of the diagonal of A, or 1 if that is all zeros. */
  final double meanCurvature() {
    double trace = 0;
    for (int i = 0; i < weights.length; i++) {
      trace += equations.get(i, i);
    }
    return trace > 0 ? trace / weights.length : 1;
  }

  @Override
  void step(int epoch) {
    findGradient();
    double firstMu = mu;
    double before = loss + priorAt(weights);
    for (; mu <= maxMu; mu *= increase) {
      if (solve(mu * unit)) {
        double promised = Vectors.dot(trial, halfGradient) + mu * unit * Vectors.dot(trial, trial);
        Vectors.addScaled(weights, -1, trial, trial);
        dropVanishedWeights();
        double trialLoss = problem.value(trial);
        double fall = before - (trialLoss + priorAt(trial));
        if (fall > 0) {
          Vectors.copy(trial, weights);
          loss = trialLoss;
          mu = Math.max(MIN_MU, mu * relief(fall / promised));
          linearized = false;
          break;
        }
      }
    }
    finishStep(epoch + 1, firstMu);
  }

  /**
   * A penalty shrinks the weights of an unused unit without end, and once their products are
   * denormal every epoch takes several times as long.
   */
  private void dropVanishedWeights() {
    double negligible = 1e-20 * Vectors.norm(trial);
    for (int i = 0; i < trial.length; i++) {
      if (Math.abs(trial[i]) < negligible && problem.penalty(i) + prior[i] > 0) {
        trial[i] = 0;
      }
    }
  }

  /**
   * What multiplies the damping after a step that gave this share of the fall that the linear model
   * promised. Following the share (Nielsen, 1999) wastes far fewer solves on steps that fail.
   */
  private double relief(double gain) {
    double excess = 2 * gain - 1;
    return followsGain && gain > 0 ? Math.max(decrease, 1 - excess * excess * excess) : decrease;
  }

  /** Finds the gradient after this many epochs, the last of which began with this damping. */
  void finishStep(int done, double firstMu) {
    if (done < epochs) {
      findGradient();
    } else { // No step follows, so J'J, which is most of an epoch's work, is not needed.
      problem.gradient(weights, trial);
      gradientNorm = Vectors.norm(trial);
    }
  }

  /** Brings the equations, the half gradient and its norm up to date. */
  final void findGradient() {
    if (!linearized) {
      problem.linearize(weights, equations);
      linearized = true;
    }
    equations.halfGradient(halfGradient);
    for (int i = 0; i < weights.length; i++) {
      halfGradient[i] += (problem.penalty(i) + prior[i]) * weights[i];
    }
    gradientNorm = 2 * Vectors.norm(halfGradient);
  }

  /** Writes the step, negated, to the trial; false if the damped matrix cannot be factored. */
  final boolean solve(double damping) {
    for (int i = 0; i < weights.length; i++) {
      diagonal[i] = problem.penalty(i) + prior[i] + damping;
    }
    return equations.solve(diagonal, halfGradient, trial);
  }

  final double priorAt(double[] point) {
    double sum = 0;
    for (int i = 0; i < point.length; i++) {
      sum += prior[i] * point[i] * point[i];
    }
    return sum;
  }

  @Override
  double expectedPasses(int epochs) {
    return Math.min(epochs, USUAL_EPOCHS) * (weights.length / 2.0);
  }

  @Override
  @Nullable Stop stall() {
    return mu > maxMu ? Stop.DAMPING : null;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    mu = state.number("mu", mu);
    unit = state.number("mu.unit", unit);
  }

  @Override
  List<String> details() {
    return List.of("mu");
  }

  @Override
  double detail(int index) {
    return mu;
  }
}
