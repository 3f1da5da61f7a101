package dev.backprop.model;

import dev.backprop.train.History;
import dev.backprop.train.Progress;
import dev.backprop.train.Snapshot;

/** A run whose present losses are in the user's units. */
record ScaledProgress(Progress run, double lossUnit) implements Progress {
  @Override
  public double loss() {
    return run.loss() * lossUnit;
  }

  @Override
  public double validationLoss() {
    return run.validationLoss() * lossUnit;
  }

  @Override
  public int epoch() {
    return run.epoch();
  }

  @Override
  public int epochs() {
    return run.epochs();
  }

  @Override
  public double seconds() {
    return run.seconds();
  }

  @Override
  public long evaluations() {
    return run.evaluations();
  }

  @Override
  public double[] weights() {
    return run.weights();
  }

  @Override
  public History history() {
    return run.history();
  }

  @Override
  public Snapshot snapshot() {
    return run.snapshot();
  }
}
