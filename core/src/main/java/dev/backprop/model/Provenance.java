package dev.backprop.model;

import dev.backprop.train.Snapshot;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a model was made. It holds nothing that differs between two runs with one seed.
 *
 * @param settings what was chosen, by name: the trainer and its parameters, the seed, the source
 * @param notes what the user should know, a line each
 * @param scores each target's score, by the rows that were scored, such as {@link #VALIDATION}
 * @param curves the learning curves, thinned to about 1,000 rows; of an ensemble, one member's
 * @param snapshot in a checkpoint, the state from which the run can be resumed
 */
public record Provenance(
    Map<String, String> settings,
    List<String> notes,
    Map<String, List<Score>> scores,
    Optional<Curves> curves,
    Optional<Snapshot> snapshot) {
  /** The rows that the weights were fitted to. */
  public static final String TRAINING = "training";

  /** Rows that chose the epoch, so that their score is a little too good. */
  public static final String VALIDATION = "validation";

  /** Rows that neither trained nor chose the model. */
  public static final String TEST = "test";

  /** Of an automatic fit: rows that neither trained nor chose the networks that predicted them. */
  public static final String HELD_OUT = "held-out";

  /** A linear model's scores on the {@link #HELD_OUT} rows. */
  public static final String LINEAR = "linear";

  /** The pooled scores of a {@link CrossValidation}. */
  public static final String FOLDS = "k-fold";

  /** Among the settings of an automatic fit, the recipes that it blended, with their shares. */
  public static final String RECIPES = "recipes";

  /** Among the settings, the column by which rows were held out, if they were the latest. */
  public static final String TIME = "timeColumn";

  static final String CAUTION = "the scores may be too good: ";

  public static final Provenance NONE =
      new Provenance(Map.of(), List.of(), Map.of(), Optional.empty(), Optional.empty());

  public Provenance {
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    notes = List.copyOf(notes);
    Map<String, List<Score>> copies = new LinkedHashMap<>();
    scores.forEach((rows, list) -> copies.put(rows, List.copyOf(list)));
    scores = Collections.unmodifiableMap(copies);
    curves = curves.map(Curves::abridged);
  }

  /** The notes that cast doubt on any score of the model, and so belong beside it. */
  public List<String> cautions() {
    return notes.stream().filter(note -> note.startsWith(CAUTION)).toList();
  }

  /** The same, with these settings added or changed. */
  public Provenance withSettings(Map<String, String> more) {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.putAll(more);
    return new Provenance(all, notes, scores, curves, snapshot);
  }

  public Provenance withNotes(List<String> notes) {
    return new Provenance(settings, notes, scores, curves, snapshot);
  }

  /** The same, with the scores on one more set of rows. */
  public Provenance withScores(String rows, List<Score> list) {
    Map<String, List<Score>> all = new LinkedHashMap<>(scores);
    all.put(rows, list);
    return new Provenance(settings, notes, all, curves, snapshot);
  }

  public Provenance withCurves(Curves curves) {
    return new Provenance(settings, notes, scores, Optional.of(curves), snapshot);
  }

  public Provenance withSnapshot(Snapshot snapshot) {
    return new Provenance(settings, notes, scores, curves, Optional.of(snapshot));
  }
}
