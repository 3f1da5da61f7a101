package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.train.LeastSquares;
import dev.backprop.train.Progress;
import dev.backprop.train.Trainer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of a fit; null leaves a choice to the data. A builder changes only a fresh
 * copy, before anyone else sees it.
 */
final class Plan {
  Roles roles;
  int horizon = 1;
  int holdout;
  double goal;
  @Nullable Lags lags;
  @Nullable Lags inputLags;
  @Nullable Integer hidden;
  @Nullable Integer networks;
  @Nullable List<Double> seasons;
  @Nullable Transform transform;
  @Nullable Trainer<? super LeastSquares> trainer;
  Wiring wiring = Wiring.GRU;
  List<Integer> layers = List.of(16);
  int truncation;
  double validation = 0.15;
  Consumer<Progress> listener = progress -> {};
  long seed = 1;
  int threads = Runtime.getRuntime().availableProcessors();

  Plan(Roles roles) {
    this.roles = roles;
  }

  Plan copy() {
    Plan copy = new Plan(roles);
    copy.horizon = horizon;
    copy.holdout = holdout;
    copy.goal = goal;
    copy.lags = lags;
    copy.inputLags = inputLags;
    copy.hidden = hidden;
    copy.networks = networks;
    copy.seasons = seasons;
    copy.transform = transform;
    copy.trainer = trainer;
    copy.wiring = wiring;
    copy.layers = layers;
    copy.truncation = truncation;
    copy.validation = validation;
    copy.listener = listener;
    copy.seed = seed;
    copy.threads = threads;
    return copy;
  }

  static int checkedHidden(int units) {
    require(units >= 0, "the number of hidden units must not be negative", units);
    return units;
  }

  static int checkedNetworks(int count) {
    require(count >= 1 && count <= 1000, "the number of networks must be from 1 to 1,000", count);
    return count;
  }

  static int checkedThreads(int threads) {
    require(threads > 0, "there must be at least one thread", threads);
    return threads;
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
