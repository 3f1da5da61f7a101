package dev.backprop.series;

import dev.backprop.train.LeastSquares;
import dev.backprop.train.Trainer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a fit; null leaves a choice to the data. A builder changes only a fresh
 * copy, before anyone else sees it.
 */
final class Plan {
  Roles roles;
  int horizon = 1;
  int holdout;
  @Nullable Lags lags;
  @Nullable Lags inputLags;
  @Nullable Integer hidden;
  @Nullable Integer networks;
  @Nullable List<Double> seasons;
  @Nullable Transform transform;
  @Nullable Trainer<? super LeastSquares> trainer;
  long seed = 1;
  int threads = Runtime.getRuntime().availableProcessors();

  Plan(Roles roles) {
    this.roles = roles;
  }

  Plan copy() {
    Plan copy = new Plan(roles);
    copy.horizon = horizon;
    copy.holdout = holdout;
    copy.lags = lags;
    copy.inputLags = inputLags;
    copy.hidden = hidden;
    copy.networks = networks;
    copy.seasons = seasons;
    copy.transform = transform;
    copy.trainer = trainer;
    copy.seed = seed;
    copy.threads = threads;
    return copy;
  }

  boolean isOnline() {
    return trainer != null && trainer.name().equals(Trainer.ONLINE.name());
  }

  /** Whether a family takes part. What the user asks for is not outvoted by what they did not. */
  boolean allows(Family family) {
    boolean linear = hidden != null && hidden == 0;
    if (family == Family.SMOOTHER) {
      return lags == null && hidden == null && trainer == null;
    }
    if (isOnline() && family.readsChanges()) {
      return false;
    }
    return (hidden == null && trainer == null) || family.isLinear() == linear;
  }
}
