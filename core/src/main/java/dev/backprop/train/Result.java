package dev.backprop.train;

import java.util.Optional;

/**
 * How a run ended. It keeps the run's state, and so its objective, for {@link #snapshot}: to hold
 * many fits, hold their weights.
 */
public final class Result {
  private final Loop loop;
  private final Best best;
  private final Stop stop;

  Result(Loop loop, Best best, Stop stop) {
    this.loop = loop;
    this.best = best;
    this.stop = stop;
  }

  /**
   * The weights to use, which are always finite. With validation they are those that scored best.
   * Without, they are those with the lowest loss; for mini-batch trainers and trainbr, the last.
   */
  public double[] weights() {
    return best.weights.clone();
  }

  /** The weights at the last epoch, best or not. After a divergence, {@link #weights}. */
  public double[] lastWeights() {
    return stop == Stop.DIVERGED ? weights() : loop.weights();
  }

  public Stop stop() {
    return stop;
  }

  /** The epochs done. */
  public int epochs() {
    return loop.epoch();
  }

  /** The epoch of {@link #weights}. */
  public int bestEpoch() {
    return best.epoch;
  }

  /** The {@linkplain Progress#loss training loss} at the best epoch. */
  public double loss() {
    return best.loss;
  }

  /**
   * The validation loss at the best epoch, or NaN without validation. It chose that epoch, so it is
   * no test score.
   */
  public double validationLoss() {
    return best.validationLoss;
  }

  /** How often the objective was evaluated, over all restarts. A mini-batch epoch counts once. */
  public long evaluations() {
    return loop.evaluations();
  }

  public History history() {
    return loop.history();
  }

  /** What trainbr had inferred at the last epoch; empty for other trainers. */
  public Optional<Evidence> evidence() {
    return stop == Stop.DIVERGED ? Optional.empty() : loop.evidence();
  }

  /** The state at the last epoch, from which the run can be resumed. */
  public Snapshot snapshot() {
    return loop.snapshot();
  }
}
