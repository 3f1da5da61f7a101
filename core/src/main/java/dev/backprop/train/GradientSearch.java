package dev.backprop.train;

import dev.backprop.util.Vectors;

/** A search that keeps the gradient at its weights, and tries points before it moves to them. */
abstract class GradientSearch extends Search {
  final double[] gradient;
  final double[] trial;
  final double[] trialGradient;

  GradientSearch(Problem problem) {
    super(problem);
    gradient = new double[weights.length];
    trial = new double[weights.length];
    trialGradient = new double[weights.length];
  }

  @Override
  void begin() {
    evaluate();
  }

  /** Brings the loss and the gradient up to date with the weights. */
  final void evaluate() {
    loss = problem.gradient(weights, gradient);
    gradientNorm = Vectors.norm(gradient);
  }

  /** Returns the loss, and finds the trial gradient, at {@code weights + length direction}. */
  final double tryStep(double length, double[] direction) {
    Vectors.addScaled(weights, length, direction, trial);
    return problem.gradient(trial, trialGradient);
  }

  /** Moves to the point last tried. */
  final void accept(double trialLoss) {
    Vectors.copy(trial, weights);
    Vectors.copy(trialGradient, gradient);
    loss = trialLoss;
    gradientNorm = Vectors.norm(gradient);
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("gradient", gradient);
  }
}
