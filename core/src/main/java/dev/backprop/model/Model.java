package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.MissingWords;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.util.AtomicFile;
import dev.backprop.util.BadInputException;
import dev.backprop.util.FileErrors;
import dev.backprop.util.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One or more trained networks that take and return the user's own columns, labels and units. It is
 * immutable, so threads may share it. {@link Backprop} fits one, and {@link #of} assembles one.
 *
 * <p>Each member encodes the inputs, runs its network and decodes the outputs. For a class, a
 * member's probabilities are its outputs, with negative ones set to 0, divided by their sum. The
 * members' numbers and probabilities are then {@linkplain Combination combined} and {@linkplain
 * Calibration calibrated}.
 */
public final class Model {
  /** How the members' numbers become one. Probabilities are always averaged. */
  public enum Combination {
    /** The mean, weighted by the members' shares. */
    MEAN,
    /** The median, which one wild member cannot move. */
    MEDIAN
  }

  private static final String READING = "reading";

  private final List<Member> members;
  private final Schema schema;
  private final Combination combination;
  private final Calibration calibration;
  private final Provenance provenance;
  private final Map<String, String> sections;

  private Model(
      List<Member> members,
      Schema schema,
      Combination combination,
      Calibration calibration,
      Provenance provenance,
      Map<String, String> sections) {
    this.members = members;
    this.schema = schema;
    this.combination = combination;
    this.calibration = calibration;
    this.provenance = provenance;
    this.sections = sections;
  }

  /** A model of a {@linkplain Member#of(Network, double[], Precision) bare network}. */
  public static Model of(Network network, double[] weights, Precision precision) {
    return of(Member.of(network, weights, precision));
  }

  public static Model of(Member member) {
    return of(List.of(member));
  }

  /**
   * An ensemble. Its members may differ in shape, scaling, bins and precision, but must read the
   * same columns with the same categories, and predict the same targets with the same labels.
   */
  public static Model of(List<Member> members) {
    require(!members.isEmpty(), "a model must have a member", "given none");
    Member first = members.get(0);
    List<Object> contract = members.size() == 1 ? List.of() : first.contract();
    for (Member member : members.subList(1, members.size())) {
      if (!member.contract().equals(contract)) {
        throw new BadInputException(
            "the members of a model must have the same columns, categories, targets and labels");
      }
    }
    Schema schema = Schema.of(first.encoding(), first.decoding());
    return new Model(
        List.copyOf(members),
        schema,
        Combination.MEAN,
        Calibration.NONE,
        Provenance.NONE,
        Map.of());
  }

  /**
   * Reads a model file. Loading never runs code.
   *
   * @param own the {@linkplain Activation#custom activations of your own} that it uses, if any
   */
  public static Model load(Path file, Activation... own) {
    try (InputStream in = Files.newInputStream(file)) {
      return ModelFile.read(in, file.toString(), List.of(own));
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** Reads a model file to the end of a stream, such as a resource, and leaves it open. */
  public static Model read(InputStream in, Activation... own) throws IOException {
    return ModelFile.read(in, "the stream", List.of(own));
  }

  /** Writes the model file whole or not at all. */
  public void save(Path file) {
    AtomicFile.write(file, this::write);
  }

  /** Writes the model file to a stream, and leaves it open. */
  public void write(OutputStream out) throws IOException {
    ModelFile.write(this, out);
  }

  /** Predicts one case. Every input needs a key; null or NaN says that its value is missing. */
  public Prediction predict(Map<String, ? extends @Nullable Object> values) {
    return predictor().predict(values);
  }

  /** Predicts every row, on all cores. */
  public Predictions predict(Table table) {
    return predict(table, Runtime.getRuntime().availableProcessors());
  }

  /**
   * Predicts every row. Columns match by name or, without a header, by position. For a recurrent
   * model the rows are the steps of one sequence, from a state of zeros.
   */
  public Predictions predict(Table table, int threads) {
    return Predictions.of(this, prepare(table), threads);
  }

  Table prepare(Table table) {
    return new MissingWords(missingWords()).blank(schema.align(table));
  }

  /** The further words and numbers, such as -200, that it takes for a missing value. */
  public List<String> missingWords() {
    return sections.containsKey(READING)
        ? section(READING, json -> json.getArray("missing").stream().map(String::valueOf).toList())
            .orElseThrow()
        : List.of();
  }

  /**
   * The same model, which also takes these words and numbers for a missing value wherever it runs.
   */
  public Model withMissingWords(List<String> words) {
    return withSection(
        READING,
        Map.of(
            "missing", Stream.concat(missingWords().stream(), words.stream()).distinct().toList()));
  }

  /** The score of each target, on a table that holds the targets too. */
  public List<Score> evaluate(Table table) {
    return predict(table).scores();
  }

  /** Scratch space and recurrent state for one thread, to predict without allocating. */
  public Predictor predictor() {
    return new Predictor(this);
  }

  public List<Member> members() {
    return members;
  }

  /** The columns of the table that it learned from, unused ones too. */
  public Schema schema() {
    return schema;
  }

  /** The first member's encoders. Their columns, categories and raw rows are every member's. */
  public Encoding encoding() {
    return members.get(0).encoding();
  }

  /** The first member's decoders. Their columns and labels are every member's. */
  public Decoding decoding() {
    return members.get(0).decoding();
  }

  /** The names of the columns that it reads. */
  public List<String> inputs() {
    return encoding().columns();
  }

  /** The names of the columns that it predicts. */
  public List<String> targets() {
    return decoding().columns();
  }

  /** Whether a prediction depends on the rows before it. */
  public boolean isRecurrent() {
    return members.stream().anyMatch(member -> member.network().memory() > 0);
  }

  public Combination combination() {
    return combination;
  }

  public Calibration calibration() {
    return calibration;
  }

  /** How it was made. */
  public Provenance provenance() {
    return provenance;
  }

  /** A copy of what another package keeps in the model, such as a series' time step and season. */
  public Optional<JsonObject> section(String name) {
    return Optional.ofNullable(sections.get(name)).map(json -> JsonFields.parse(json).toJson());
  }

  /** A section as its reader makes it out. One that trips the reader up is refused as damaged. */
  public <T> Optional<T> section(String name, Function<JsonObject, T> reader) {
    try {
      return section(name).map(reader);
    } catch (RuntimeException e) {
      throw new BadInputException(
          "the model's section '" + name + "' is damaged; train the model again", e);
    }
  }

  public List<String> sectionNames() {
    return List.copyOf(sections.keySet());
  }

  public Model withSchema(Schema schema) {
    return new Model(members, schema, combination, calibration, provenance, sections);
  }

  public Model withCombination(Combination combination) {
    return new Model(members, schema, combination, calibration, provenance, sections);
  }

  public Model withCalibration(Calibration calibration) {
    for (String target : calibration.temperatures().keySet()) {
      require(hasTarget(target, LabelDecoder.class), "a temperature must be of a class", target);
    }
    for (String target : calibration.intervals().keySet()) {
      require(hasTarget(target, NumberDecoder.class), "an interval must be of a number", target);
    }
    return new Model(members, schema, combination, calibration, provenance, sections);
  }

  private boolean hasTarget(String name, Class<? extends Decoder> type) {
    return decoding().decoders().stream()
        .anyMatch(decoder -> decoder.column().equals(name) && type.isInstance(decoder));
  }

  public Model withProvenance(Provenance provenance) {
    return new Model(members, schema, combination, calibration, provenance, sections);
  }

  /** This model with a {@link #section} of maps, lists, text and finite numbers. It is saved. */
  public Model withSection(String name, Map<String, ?> content) {
    Map<String, String> changed = new TreeMap<>(sections);
    String json = JsonWriter.string(content);
    JsonFields.parse(json); // Refuses a NaN now, which could be saved but never loaded.
    changed.put(name, json);
    return new Model(members, schema, combination, calibration, provenance, changed);
  }

  /** Such as {@code 8-10-1 network for strength}. */
  @Override
  public String toString() {
    Object networks = members.size() == 1 ? members.get(0).network() : members.size();
    return networks
        + (members.size() == 1 ? " network for " : " networks for ")
        + String.join(", ", targets());
  }
}
