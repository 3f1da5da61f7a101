package dev.backprop.train;

/** What a listener sees of a run. It is valid only during the call. */
public interface Progress {
  /** The epochs done; 0 before the first. */
  int epoch();

  /** The most epochs that the run will take. */
  int epochs();

  /**
   * The training loss. For a mini-batch trainer it is the mean that the epoch's batches had before
   * their steps, and NaN at epoch 0.
   */
  double loss();

  /** NaN without validation. */
  double validationLoss();

  double seconds();

  /** How often the objective has been evaluated. A mini-batch epoch counts once. */
  long evaluations();

  /** A copy of the present weights; of a population, the best of this generation. */
  double[] weights();

  History history();

  /** The whole state of the run, from which it can be resumed. */
  Snapshot snapshot();
}
