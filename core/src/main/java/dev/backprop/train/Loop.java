package dev.backprop.train;

import dev.backprop.kernel.Warmup;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one training loop: it owns stopping, validation, the best weights and the history. */
final class Loop implements Progress {
  private static final int CALM_EPOCHS = 10;

  /** A mini-batch loss this many times the first epoch's has diverged, though it is finite. */
  private static final double EXPLOSION = 1e6;

  private final String trainerName;
  private final Problem problem;
  private final Search search;
  private final @Nullable Objective validation;
  private final @Nullable BooleanSupplier cancelled;
  private final List<Consumer<Progress>> listeners;
  private final History history;
  private final Best best;
  private final int epochs;
  private final int patience;
  private final double goal;
  private final double timeLimit;
  private final double evaluationLimit;
  private final double minGradient;
  private final double tolerance;

  private long startNanos = System.nanoTime();
  private double seconds;
  private int epoch;
  private double validationLoss = Double.NaN;
  private int failures;
  private double firstLoss = Double.NaN;
  private double calmLoss = Double.NaN;
  private int calmSince;
  private boolean diverged;

  Loop(Training training, double[] weights, long seed) {
    Trainer<?> trainer = training.trainer;
    trainerName = trainer.name();
    validation = training.validation;
    cancelled = training.cancelled;
    listeners = List.copyOf(training.listeners);
    epochs = trainer.get(Parameter.EPOCHS);
    patience = trainer.get(Parameter.PATIENCE);
    goal = trainer.get(Parameter.GOAL);
    timeLimit = trainer.get(Parameter.TIME);
    tolerance = trainer.get(Parameter.TOLERANCE);
    evaluationLimit = trainer.find(Parameter.EVALUATIONS).orElse(Double.POSITIVE_INFINITY);
    minGradient = trainer.find(Parameter.MIN_GRADIENT).orElse(0.0);
    best = new Best(weights);
    problem = new Problem(training, weights, seed);
    search = trainer.method.start(problem, trainer);
    history = new History(search.details());
    if (training.objective instanceof NetworkObjective network) {
      Warmup.expect(network.residualCount() * weights.length * search.expectedPasses(epochs));
    }
  }

  Result start() {
    search.begin();
    observe();
    return run();
  }

  Result resume(Snapshot snapshot) {
    exchange(State.restoring(snapshot));
    startNanos = System.nanoTime() - (long) (seconds * 1e9);
    return run();
  }

  private Result run() {
    Stop stop = reasonToStop();
    while (stop == null) {
      search.step(epoch++);
      observe();
      stop = reasonToStop();
    }
    if (!keepLatest()) {
      stop = Stop.DIVERGED;
    }
    if (Double.isNaN(best.loss)) {
      best.loss = problem.objective.value(best.weights);
    }
    return new Result(this, best, stop);
  }

  private void observe() {
    double loss = search.loss;
    if (epoch == 1) {
      firstLoss = loss;
    }
    diverged =
        search.hasDiverged(epoch)
            || (!search.knowsItsLoss() && firstLoss > 0 && loss > EXPLOSION * firstLoss);
    if (diverged) {
      validationLoss = Double.NaN;
    } else if (validation != null) {
      validate(validation);
    } else if (isWorthKeeping()) {
      diverged = !best.take(search.weights(), epoch, loss, Double.NaN);
    }
    if (!(Math.abs(loss - calmLoss) < tolerance * Math.abs(calmLoss))) {
      calmLoss = loss;
      calmSince = epoch;
    }
    seconds = (System.nanoTime() - startNanos) * 1e-9;
    history.add(epoch, seconds, validationLoss, failures, search);
    for (int i = 0; i < listeners.size(); i++) {
      listeners.get(i).accept(this);
    }
  }

  private void validate(Objective score) {
    validationLoss = score.value(search.weights());
    if (epoch == 0 || isLower(validationLoss, best.validationLoss)) {
      diverged = !best.take(search.weights(), epoch, search.loss, validationLoss);
      failures = 0;
    } else if (validationLoss != best.validationLoss) {
      failures++; // A tie is a rejected step, or a generation with no new champion.
    }
  }

  private boolean isWorthKeeping() {
    // Reading weights out of the engine costs as much as a short epoch. They are needed only to
    // fall back on after a divergence, so epochs 2, 4, 8 and so on, and each 256th, will do.
    boolean due =
        search.knowsItsLoss() || (epoch > 1 && (Integer.bitCount(epoch) == 1 || epoch % 256 == 0));
    return due && isLower(search.loss, best.loss);
  }

  private static boolean isLower(double value, double than) {
    return value < than || (Double.isNaN(than) && !Double.isNaN(value));
  }

  /** Makes the present weights the best, where nothing else judges; false if they overflowed. */
  private boolean keepLatest() {
    return diverged
        || validation != null
        || !search.prefersLatest()
        || best.take(search.weights(), epoch, search.loss, Double.NaN);
  }

  /** Where several reasons hold, the order is that of MATLAB's toolbox. */
  private @Nullable Stop reasonToStop() {
    if (diverged) {
      return Stop.DIVERGED;
    } else if (search.loss <= goal) {
      return Stop.GOAL;
    } else if (epoch >= epochs) {
      return Stop.EPOCHS;
    } else if (problem.evaluations >= evaluationLimit) {
      return Stop.EVALUATIONS;
    } else if (seconds >= timeLimit) {
      return Stop.TIME;
    } else if (search.gradientNorm <= minGradient) {
      return Stop.GRADIENT;
    } else if (search.stall() != null) {
      return search.stall();
    } else if (patience > 0 && failures >= patience) {
      return Stop.VALIDATION;
    } else if (epoch - calmSince >= CALM_EPOCHS) {
      return Stop.CONVERGED;
    }
    return cancelled != null && cancelled.getAsBoolean() ? Stop.CANCELLED : null;
  }

  private void exchange(State state) {
    epoch = state.count(Snapshot.EPOCH, epoch);
    seconds = state.number("seconds", seconds);
    validationLoss = state.number("validation", validationLoss);
    failures = state.count("failures", failures);
    firstLoss = state.number("first.loss", firstLoss);
    calmLoss = state.number("calm.loss", calmLoss);
    calmSince = state.count("calm.since", calmSince);
    diverged = state.flag("diverged", diverged);
    problem.exchange(state);
    history.exchange(state);
    search.exchange(state);
    best.exchange(state);
  }

  @Override
  public Snapshot snapshot() {
    State state = State.saving();
    exchange(state);
    if (validation == null && search.prefersLatest() && !diverged) {
      // What the snapshot offers as its weights must be what a run that ended here would return.
      Best latest = new Best(best.weights);
      if (latest.take(search.weights(), epoch, search.loss, Double.NaN)) {
        latest.exchange(state);
      }
    }
    return state.snapshot(trainerName);
  }

  Optional<Evidence> evidence() {
    return search.evidence();
  }

  @Override
  public int epoch() {
    return epoch;
  }

  @Override
  public int epochs() {
    return epochs;
  }

  @Override
  public double loss() {
    return search.loss;
  }

  @Override
  public double validationLoss() {
    return validationLoss;
  }

  @Override
  public double seconds() {
    return seconds;
  }

  @Override
  public long evaluations() {
    return problem.evaluations;
  }

  @Override
  public double[] weights() {
    return search.weights().clone();
  }

  @Override
  public History history() {
    return history;
  }
}
