package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sets up and runs the training loop. The trainer holds the stopping rules.
 *
 * <pre>{@code
 * Result result = Training.of(Trainer.LM.epochs(200), objective).validation(held).run(weights);
 * }</pre>
 */
public final class Training {
  final Trainer<?> trainer;
  final Objective objective;
  final List<Consumer<Progress>> listeners = new ArrayList<>();
  @Nullable Objective validation;
  @Nullable BooleanSupplier cancelled;
  double @Nullable [] penalty;
  int @Nullable [] priorGroups;
  long seed;

  private Training(Trainer<?> trainer, Objective objective) {
    require(objective.size() > 0, "there must be at least one weight", objective.size());
    this.trainer = trainer;
    this.objective = objective;
  }

  public static <O extends Objective> Training of(Trainer<? super O> trainer, O objective) {
    return new Training(trainer, objective);
  }

  /**
   * Scores the weights after each epoch. The run ends when its patience does, and however it ends,
   * it returns the weights with the lowest score.
   */
  public Training validation(Objective score) {
    requireOneForEachWeight("validation weights", score.size());
    validation = score;
    return this;
  }

  /** Fixes the shuffles, the dropout and the populations. The default is 0. */
  public Training seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Adds {@code sum(strengths[i] w[i]^2)} to the training loss, which is a mean. */
  public Training penalty(double[] strengths) {
    if (!trainer.has(Parameter.L2)) {
      throw new BadInputException(trainer + " takes no penalty; set its decay instead");
    }
    requireOneForEachWeight("penalties", strengths.length);
    for (double strength : strengths) {
      require(
          strength >= 0 && Double.isFinite(strength),
          "a penalty must be finite and at least 0",
          strength);
    }
    penalty = strengths.clone();
    return this;
  }

  /** For trainbr: the number, from 0, of each weight's prior. Overrides {@link Priors}. */
  public Training priorGroups(int[] groups) {
    require(trainer.has(Parameter.PRIORS), "only trainbr has priors", trainer);
    requireOneForEachWeight("group numbers", groups.length);
    int lowest = Arrays.stream(groups).min().orElse(0);
    require(lowest >= 0, "a group's number must be at least 0", lowest);
    priorGroups = groups.clone();
    return this;
  }

  /** Adds a listener, which is called before the first epoch and after each one. */
  public Training listener(Consumer<Progress> listener) {
    listeners.add(listener);
    return this;
  }

  /** Ends the run, with its best weights, after an epoch at whose end this is true. */
  public Training cancelWhen(BooleanSupplier condition) {
    cancelled = condition;
    return this;
  }

  /** Trains from these weights, which are left as they are. */
  public Result run(double[] weights) {
    requireOneForEachWeight("first weights", weights.length);
    require(Vectors.isFinite(weights), "the first weights must be finite", "given NaN or infinity");
    return new Loop(this, weights, seed).start();
  }

  /**
   * Goes on from a snapshot, with the snapshot's seed, until the trainer's epochs have been run in
   * all. With the same objective and settings, it ends with the bits of an unbroken run.
   */
  public Result resume(Snapshot snapshot) {
    require(
        snapshot.trainer().equals(trainer.name()),
        "a run of " + snapshot.trainer() + " must be resumed by the same trainer",
        trainer);
    double[] weights = snapshot.weights();
    requireOneForEachWeight("weights in the checkpoint", weights.length);
    return new Loop(this, weights, snapshot.seed()).resume(snapshot);
  }

  private void requireOneForEachWeight(String what, int count) {
    if (count != objective.size()) {
      require(false, "there must be " + objective.size() + " " + what, count);
    }
  }
}
