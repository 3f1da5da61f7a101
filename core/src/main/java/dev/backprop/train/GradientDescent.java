package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Batch gradient descent, {@code dw = momentum dw - (1 - momentum) rate g}, with or without a rate
 * that adapts: traingd, traingdm, traingda and traingdx.
 */
final class GradientDescent extends GradientSearch {
  private static final int POWER_ITERATIONS = 8;

  private final double momentum;
  private final boolean adaptive;
  private final double increase;
  private final double decrease;
  private final double maxRise;
  private final double[] change;
  private double rate;

  GradientDescent(Problem problem, Trainer<?> trainer) {
    super(problem);
    rate = trainer.find(Parameter.RATE).orElse(Double.NaN);
    momentum = trainer.find(Parameter.MOMENTUM).orElse(0.0);
    adaptive = trainer.has(Parameter.MAX_RISE);
    increase = trainer.find(Parameter.RATE_INCREASE).orElse(1.0);
    decrease = trainer.find(Parameter.RATE_DECREASE).orElse(1.0);
    maxRise = trainer.find(Parameter.MAX_RISE).orElse(1.0);
    change = new double[weights.length];
  }

  @Override
  void begin() {
    evaluate();
    if (Double.isNaN(rate)) {
      // Descent is stable below 2 / curvature, and momentum widens that by (1 + m) / (1 - m). The
      // curvature tends to grow as a network learns, so most of that room is left unused.
      rate = (adaptive ? 1 : 0.5 / (1 - momentum)) / sharpestCurvature();
      Arrays.fill(change, 0);
    } else {
      Vectors.scale(-rate, gradient, change);
    }
  }

  /** The Hessian's largest eigenvalue, by power iteration on differences of gradients. */
  private double sharpestCurvature() {
    double distance = 1e-3 * Math.max(1, Vectors.norm(weights));
    double curvature = gradientNorm;
    Vectors.copy(gradient, change);
    for (int i = 0; i < POWER_ITERATIONS && curvature > 0; i++) {
      tryStep(distance / Vectors.norm(change), change);
      Vectors.addScaled(trialGradient, -1, gradient, change);
      curvature = Vectors.norm(change) / distance;
    }
    // On a plateau there is no curvature to go by, so the first step is kept below length 1.
    return curvature > gradientNorm ? curvature : gradientNorm > 0 ? gradientNorm : 1;
  }

  @Override
  void step(int epoch) {
    for (int i = 0; i < change.length; i++) {
      change[i] = momentum * change[i] - (1 - momentum) * rate * gradient[i];
    }
    double trialLoss = tryStep(1, change);
    // The rise is measured against |loss|, since a user's function may be negative.
    if (adaptive && !(trialLoss - loss <= (maxRise - 1) * Math.abs(loss))) {
      rate *= decrease;
      Vectors.scale(-rate, gradient, change);
      return;
    }
    if (trialLoss < loss) {
      rate *= increase;
    }
    accept(trialLoss);
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    double saved = state.number("rate", rate);
    if (adaptive || Double.isNaN(rate)) { // A fixed rate is the user's to change on resuming.
      rate = saved;
    }
    state.array("change", change);
  }

  @Override
  List<String> details() {
    return List.of("rate");
  }

  @Override
  double detail(int index) {
    return rate;
  }
}
