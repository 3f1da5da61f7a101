package dev.backprop.train;

import dev.backprop.util.Vectors;

/** The weights that a run would return if it ended now, with their epoch and scores. */
final class Best {
  final double[] weights;
  int epoch;
  double loss = Double.NaN;
  double validationLoss = Double.NaN;

  Best(double[] start) {
    weights = start.clone();
  }

  /** Takes these weights, unless one of them has overflowed. */
  boolean take(double[] candidate, int epoch, double loss, double validationLoss) {
    if (!Vectors.isFinite(candidate)) {
      return false;
    }
    Vectors.copy(candidate, weights);
    this.epoch = epoch;
    this.loss = loss;
    this.validationLoss = validationLoss;
    return true;
  }

  void exchange(State state) {
    state.array(Snapshot.WEIGHTS, weights);
    epoch = state.count("best.epoch", epoch);
    loss = state.number("best.loss", loss);
    validationLoss = state.number("best.validation", validationLoss);
  }
}
