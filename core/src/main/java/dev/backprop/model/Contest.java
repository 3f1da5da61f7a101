package dev.backprop.model;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Runs recipes on the same folds, one run to a core. The first folds choose among them. The others
 * hold out rows that score the choice.
 */
final class Contest {
  /** With more rows than this, a few folds hold out enough of them. */
  private static final int MANY_ROWS = 25_000;

  final int folds;
  final int choosingFolds;

  private final Task task;
  private final List<Splits.Split> splits;
  private final Decoding decoding;
  private final double[] weights;
  private final Map<Scaling, Encoding> encodings = new HashMap<>();
  private final Map<List<Object>, Encoded> encoded = new HashMap<>();
  private int entered;

  Contest(Task task) {
    this.task = task;
    Effort effort = task.settings.effort();
    boolean many = task.rows.length > MANY_ROWS;
    int parts = Math.min(many ? 2 * effort.folds : effort.folds, task.splits().unitCount());
    folds = Math.min(parts, many ? (effort.folds + 1) / 2 : parts);
    int first = task.time == null ? 0 : parts - folds;
    splits = task.splits().folds(parts, task.settings.seed).subList(first, first + folds);
    choosingFolds = Math.max(1, (int) Math.round(0.4 * folds));
    decoding = task.decoding(task.rows, task.naturalOutput());
    double[] given = task.weights(task.rows);
    weights = given == null ? new double[0] : given;
  }

  /** How many rows train in a run; in order of time, in the last and largest. */
  int trainingRows() {
    return splits.get(task.time == null ? 0 : folds - 1).train().length;
  }

  int outputs() {
    return decoding.width();
  }

  /** The members of a model must agree on their categories, so all the rows set the scales. */
  Encoding encoding(Scaling scaling) {
    return encodings.computeIfAbsent(
        scaling, key -> Encoding.fit(task.table, task.inputs, task.rows, scaling));
  }

  Entrant enter(String name, Learner learner) {
    Encoding encoding = encoding(learner.scaling());
    Encoded data =
        encoded.computeIfAbsent(
            List.of(encoding, learner.precision()),
            key ->
                Encoded.of(
                    task.table,
                    encoding,
                    decoding,
                    learner.precision(),
                    weights.length == 0 ? null : weights));
    long seed = Rng.derive(task.settings.seed, entered++);
    return new Entrant(name, learner, data, task.naturalOutput(), seed);
  }

  /** Runs what the entrants lack of the first folds, and returns those that then have them all. */
  List<Entrant> run(List<Entrant> entrants, int count, BooleanSupplier cancelled, Stage stage) {
    List<Runnable> jobs = new ArrayList<>();
    for (Entrant entrant : entrants) {
      for (int index = 0; index < count; index++) {
        int fold = index;
        Splits.Split split = splits.get(fold);
        if (!entrant.hasRun(fold)) {
          jobs.add(
              () -> {
                if (!cancelled.getAsBoolean()) {
                  entrant.run(fold, split.train(), split.heldOut(), cancelled);
                }
              });
        }
      }
    }
    perform(jobs, stage);
    for (Entrant entrant : entrants) {
      if (entrant.hasDiverged()) {
        task.note("the recipe '" + entrant.name + "' diverged, and is left out");
      }
    }
    return entrants.stream().filter(entrant -> entrant.hasFinished(count)).toList();
  }

  /** A step of the fit, and about how much of the whole is done before and after it. */
  record Stage(String name, double from, double to) {}

  void perform(List<Runnable> jobs, Stage stage) {
    int[] done = {0};
    Parallel.forEach(
        jobs.size(),
        task.settings.threads,
        job -> {
          jobs.get(job).run();
          synchronized (done) {
            double share = stage.from + (stage.to - stage.from) * ++done[0] / jobs.size();
            task.settings.stages.accept(stage.name, share);
          }
        });
  }

  /** The rows that the folds from {@code first} up to {@code end} hold out, in order. */
  int[] heldOut(int first, int end) {
    return splits.subList(first, end).stream()
        .flatMapToInt(split -> Arrays.stream(split.heldOut()))
        .sorted()
        .toArray();
  }
}
