package dev.backprop.model;

import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Kind;
import dev.backprop.data.Scaling;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Progress;
import dev.backprop.train.Trainer;
import dev.backprop.util.BadInputException;
import dev.backprop.util.JsonFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a fit; null or empty is left to us. Only {@link Backprop} changes one, and
 * only a fresh copy. Its collections are replaced, never modified.
 */
final class Settings implements Cloneable {
  List<String> targets = List.of();
  List<String> inputs = List.of();
  List<String> ignored = List.of();
  Map<String, Kind> kinds = Map.of();
  @Nullable Scaling scaling;

  @Nullable List<Integer> hidden;
  List<Activation> activations = List.of();
  boolean cascade;
  @Nullable Init init;
  @Nullable Loss loss;
  @Nullable Precision precision;

  @Nullable Trainer<? super LeastSquares> trainer;

  /** The trainer's parameters, as text. The goal is in the user's units. */
  Map<String, String> parameters = Map.of();

  @Nullable Double validationShare;
  @Nullable Table validationTable;
  @Nullable String groupColumn;
  @Nullable String timeColumn;

  /** Whether rows are split at random even if their dates are in order. */
  boolean shuffled;

  @Nullable String weightColumn;
  Map<String, Double> classWeights = Map.of();
  boolean balanced;

  /** The model to train further. */
  @Nullable Model start;

  /** Whether the run of {@link #start} goes on from its snapshot, as opposed to a new run. */
  boolean resumes;

  @Nullable Effort effort;
  boolean small;

  long seed = 1;
  int threads = Runtime.getRuntime().availableProcessors();
  Consumer<Progress> listener = progress -> {};
  ObjDoubleConsumer<String> stages = (stage, done) -> {};
  Consumer<String> notes = note -> {};
  BooleanSupplier cancelled = () -> false;
  @Nullable Consumer<Model> checkpoints;
  double checkpointSeconds;

  Settings copy() {
    try {
      return (Settings) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  Effort effort() {
    return effort == null ? Effort.NORMAL : effort;
  }

  /** Whether a setting has a meaning only for one network and its run. */
  boolean describesOneRun() {
    boolean network =
        hidden != null || !activations.isEmpty() || cascade || init != null || scaling != null;
    boolean run = trainer != null || !parameters.isEmpty() || loss != null || precision != null;
    boolean validated = validationShare != null || validationTable != null;
    return network || run || validated || start != null || checkpoints != null;
  }

  /** A copy of a map, in which a key is set and comes last. */
  static <V> Map<String, V> plus(Map<String, V> map, String key, V value) {
    Map<String, V> copy = new LinkedHashMap<>(map);
    copy.remove(key);
    copy.put(key, value);
    return copy;
  }

  /** The user's part of {@link Task#record}. */
  Map<String, String> record() {
    Map<String, String> record = new LinkedHashMap<>();
    record.put("seed", Long.toString(seed));
    if (validationShare != null) {
      record.put("validation", validationShare.toString());
    }
    if (groupColumn != null) {
      record.put("groups", groupColumn);
    }
    if (weightColumn != null) {
      record.put("weights", weightColumn);
    }
    if (balanced || !classWeights.isEmpty()) {
      record.put("classWeights", balanced ? "balanced" : JsonWriter.string(classWeights));
    }
    return record;
  }

  /** The settings of the run that a checkpoint is from. */
  static Settings resuming(Model checkpoint) {
    Map<String, String> record = checkpoint.provenance().settings();
    Trainer<? super LeastSquares> trainer =
        Trainer.named(
            checkpoint
                .provenance()
                .snapshot()
                .orElseThrow(
                    () ->
                        new BadInputException(
                            "this model is not a checkpoint, so its run cannot be resumed; train it"
                                + " further with --from, and use --checkpoint next time"))
                .trainer());
    Settings settings = new Settings();
    settings.start = checkpoint;
    settings.resumes = true;
    settings.trainer = trainer;
    settings.precision = checkpoint.members().get(0).precision();
    settings.parameters = new LinkedHashMap<>(record);
    settings.parameters.keySet().retainAll(trainer.settings().keySet());
    settings.seed = Long.parseLong(record.getOrDefault("seed", "1"));
    settings.validationShare =
        record.containsKey("validation") ? Double.valueOf(record.get("validation")) : null;
    settings.groupColumn = record.get("groups");
    settings.timeColumn = record.get(Provenance.TIME);
    settings.shuffled = settings.timeColumn == null;
    settings.weightColumn = record.get("weights");
    String classWeights = record.getOrDefault("classWeights", "{}");
    settings.balanced = classWeights.equals("balanced");
    if (!settings.balanced) {
      JsonFields weights = JsonFields.parse(classWeights);
      settings.classWeights = new TreeMap<>();
      for (String label : weights.names()) {
        settings.classWeights.put(label, weights.number(label));
      }
    }
    for (Loss loss : List.of(Loss.SQUARED_ERROR, Loss.CROSS_ENTROPY)) {
      settings.loss = loss.name().equals(record.get("loss")) ? loss : settings.loss;
    }
    return settings;
  }
}
