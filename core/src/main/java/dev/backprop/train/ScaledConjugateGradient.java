package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Conjugate gradient with no line search (Moller, 1993): the step is the minimum of a damped
 * parabola, whose curvature comes from one more gradient. A rejected step uses up an epoch.
 */
final class ScaledConjugateGradient extends GradientSearch {
  /** Epochs in a row with no fall, which each raise the damping, before no step is left to try. */
  private static final int MAX_IDLE = 60;

  private final double sigma;
  private final double[] direction;
  private double lambda;

  /** The part of lambda that {@link #curvature} already holds. */
  private double included;

  private double curvature;
  private boolean rejected;
  private int idle;

  ScaledConjugateGradient(Problem problem, Trainer<?> trainer) {
    super(problem);
    sigma = trainer.get(Parameter.SIGMA);
    lambda = trainer.get(Parameter.LAMBDA);
    direction = new double[weights.length];
  }

  @Override
  void begin() {
    evaluate();
    Vectors.scale(-1, gradient, direction);
  }

  @Override
  void step(int epoch) {
    double square = Vectors.dot(direction, direction);
    if (!rejected) {
      double distance = sigma / Math.sqrt(square);
      tryStep(distance, direction);
      Vectors.addScaled(trialGradient, -1, gradient, trialGradient);
      curvature = Vectors.dot(direction, trialGradient) / distance;
    }
    curvature += (lambda - included) * square;
    if (curvature <= 0) {
      double raised = 2 * (lambda - curvature / square);
      curvature = lambda * square - curvature;
      lambda = raised;
    }
    double fall = -Vectors.dot(direction, gradient);
    double trialLoss = tryStep(fall / curvature, direction);
    // The actual fall over the parabola's. An overflow counts as a plain failure.
    double agreement = 2 * curvature * (loss - trialLoss) / (fall * fall);
    if (!Double.isFinite(agreement)) {
      agreement = -3;
    }
    if (agreement >= 0) {
      double overlap = Vectors.dot(trialGradient, gradient);
      double beta = (Vectors.dot(trialGradient, trialGradient) - overlap) / fall;
      boolean moved = trialLoss < loss;
      accept(trialLoss);
      Vectors.scale(epoch % weights.length == 0 ? 0 : beta, direction, direction);
      Vectors.addScaled(direction, -1, gradient, direction);
      square = Vectors.dot(direction, direction);
      included = 0;
      rejected = false;
      idle = moved ? 0 : idle + 1;
      lambda *= agreement >= 0.75 ? 0.25 : 1;
    } else {
      included = lambda;
      rejected = true;
      idle++;
    }
    if (agreement < 0.25 && square > 0) {
      lambda += curvature * (1 - agreement) / square;
    }
  }

  @Override
  @Nullable Stop stall() {
    return idle >= MAX_IDLE ? Stop.STEP : null;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("direction", direction);
    lambda = state.number("lambda", lambda);
    included = state.number("lambda.included", included);
    curvature = state.number("curvature", curvature);
    rejected = state.flag("rejected", rejected);
    idle = state.count("idle", idle);
  }

  @Override
  List<String> details() {
    return List.of("lambda");
  }

  @Override
  double detail(int index) {
    return lambda;
  }
}
