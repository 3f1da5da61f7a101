package dev.backprop.series;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Score;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A recurrent network that reads each sequence of a table from a state of zeros. It is immutable,
 * so threads may share it. {@link Sequences} fits one.
 */
public final class SequenceModel {
  /** The model's section that describes one. */
  public static final String SECTION = "sequences";

  private final Model model;
  private final Roles roles;
  private final boolean whole;

  private SequenceModel(Model model, Roles roles, boolean whole) {
    this.model = model;
    this.roles = roles;
    this.whole = whole;
  }

  /** The one that a model holds. */
  public static SequenceModel of(Model model) {
    return model
        .section(SECTION, section -> read(model, section))
        .orElseThrow(
            () -> new BadInputException("the model is not of sequences; fit one with 'sequences'"));
  }

  private static SequenceModel read(Model model, JsonObject section) {
    return new SequenceModel(model, Roles.fromJson(section, model), section.getBoolean("whole"));
  }

  public static SequenceModel load(Path file) {
    return of(Model.load(file));
  }

  public void save(Path file) {
    model.save(file);
  }

  public Model model() {
    return model;
  }

  /** The same model, for tables whose times are in another column, or {@code none}. */
  public SequenceModel withTime(String column) {
    return new SequenceModel(model, roles.withTime(column), whole);
  }

  /** The same model, for tables whose sequences this column tells apart. */
  public SequenceModel withRuns(String column) {
    return new SequenceModel(model, roles.withRuns(column), whole);
  }

  /** Whether it gives one answer for a whole sequence, rather than one for each step. */
  public boolean answersWholeSequences() {
    return whole;
  }

  /** The column that tells the sequences apart, if there are several. */
  public Optional<String> runColumn() {
    return Optional.ofNullable(roles.runs());
  }

  /** The output at every row of a table. */
  public Predictions predict(Table table) {
    return model.predictor().predictSequences(table, sequences(table));
  }

  /** The rows whose outputs are its answers: the last of each sequence, or else all of them. */
  public int[] answerRows(Table table) {
    List<int[]> sequences = sequences(table);
    return whole
        ? sequences.stream().mapToInt(rows -> rows[rows.length - 1]).toArray()
        : sequences.stream().flatMapToInt(Arrays::stream).sorted().toArray();
  }

  /** The score of each target, on a table that holds the targets too. */
  public List<Score> evaluate(Table table) {
    List<int[]> sequences = sequences(table);
    Table labelled = whole ? Sequences.withTargetsLast(table, roles.targets(), sequences) : table;
    return model.predictor().predictSequences(labelled, sequences).scores(answerRows(table));
  }

  private List<int[]> sequences(Table table) {
    return Sequences.rowsOf(SeriesReader.read(table, roles.inAnother(table).withoutTargets()));
  }
}
