package dev.backprop.model;

import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.net.Samples;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Progress;
import dev.backprop.train.Result;
import dev.backprop.train.Schedule;
import dev.backprop.train.Snapshot;
import dev.backprop.train.Training;
import dev.backprop.util.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The run of one recipe as the user watches it: with progress, checkpoints and resumption. */
final class SingleFit {
  /** In a checkpoint's settings, the fingerprint of the rows. */
  private static final String DATA = "data";

  private final Task task;
  private final Settings settings;
  private final Recipe recipe;
  private final Encoded data;
  private final Samples cases;
  private final Samples held;
  private final double lossUnit;
  private final List<String> notesOnTheData;
  private @Nullable String fingerprint;
  private long lastCheckpoint = System.nanoTime();

  SingleFit(Task task, Recipe recipe, Encoded data, Splits.Split split) {
    this.task = task;
    this.settings = task.settings;
    this.recipe = recipe;
    this.data = data;
    notesOnTheData = List.copyOf(task.notes);
    cases = data.cases(split.train(), recipe.network());
    Table other = settings.validationTable;
    held =
        other == null
            ? data.cases(split.heldOut(), recipe.network())
            : Encoded.of(
                    task.prepare(other), data.encoding(), data.decoding(), recipe.precision(), null)
                .cases(Splits.all(other.rowCount()), recipe.network());
    lossUnit = Choices.lossUnit(data.decoding(), recipe.loss());
  }

  Result run() {
    Training training =
        recipe
            .training(cases, held, settings.threads)
            .seed(settings.seed)
            .cancelWhen(settings.cancelled)
            .listener(this::observe);
    Result result =
        settings.resumes && settings.start != null
            ? resume(training, settings.start.provenance())
            : training.run(recipe.firstWeights(settings.seed));
    recipe.caution(result, settings.seed, this::lossOf).ifPresent(task::note);
    return result;
  }

  private Result resume(Training training, Provenance before) {
    if (!fingerprint().equals(before.settings().get(DATA))) {
      throw new BadInputException(
          "the checkpoint is from a run on other rows; resume with the same data, validation and"
              + " seed, or start a new run from its weights with --from");
    }
    var trainer = recipe.trainer();
    if (trainer.find(Parameter.SCHEDULE).orElse(Schedule.CONSTANT) != Schedule.CONSTANT
        && trainer.find(Parameter.SPAN).isEmpty()
        && !trainer.get(Parameter.EPOCHS).toString().equals(before.settings().get("epochs"))) {
      task.note("the rate's schedule now spans the new number of epochs, unlike in the first part");
    }
    return training.resume(before.snapshot().orElseThrow());
  }

  private double lossOf(double[] weights) {
    return new NetworkObjective(recipe.network(), cases, recipe.loss(), settings.threads)
        .value(weights);
  }

  private void observe(Progress progress) {
    settings.listener.accept(new ScaledProgress(progress, lossUnit));
    if (settings.checkpoints != null
        && progress.epoch() > 0
        && (System.nanoTime() - lastCheckpoint) / 1e9 >= settings.checkpointSeconds) {
      Snapshot snapshot = progress.snapshot();
      Model best = task.model(List.of(data.member(recipe.network(), snapshot.weights())));
      settings.checkpoints.accept(best.withProvenance(resumable(provenance(), snapshot)));
      lastCheckpoint = System.nanoTime();
    }
  }

  Curves curves(Result result) {
    return Curves.of(result.history(), result.bestEpoch(), result.stop(), lossUnit);
  }

  /** The settings and the notes so far. */
  Provenance provenance() {
    Map<String, String> record = new LinkedHashMap<>();
    record.put("trainer", recipe.trainer().name());
    record.put("loss", recipe.loss().name());
    record.putAll(recipe.trainer().settings());
    record.put("goal", settings.parameters.getOrDefault("goal", Double.toString(goal())));
    record.putAll(task.record());
    return Provenance.NONE.withSettings(record).withNotes(task.notes);
  }

  private double goal() {
    return recipe.trainer().get(Parameter.GOAL) * lossUnit;
  }

  Provenance resumable(Provenance provenance, Snapshot snapshot) {
    return provenance
        .withSettings(Map.of(DATA, fingerprint()))
        .withNotes(
            notesOnTheData) // What was said of this part of the run may not hold of the whole.
        .withSnapshot(snapshot);
  }

  private String fingerprint() {
    if (fingerprint == null) {
      fingerprint = Long.toHexString(31 * Encoded.fingerprint(cases) + Encoded.fingerprint(held));
    }
    return fingerprint;
  }
}
