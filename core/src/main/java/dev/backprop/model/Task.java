package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Feature;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Markers;
import dev.backprop.data.MissingWords;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Numbers;
import dev.backprop.data.Scaling;
import dev.backprop.data.Schema;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.data.Weights;
import dev.backprop.data.Words;
import dev.backprop.net.Activation;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is to be learned from a table: its inputs and targets, and the rows that can teach. */
final class Task {
  /** A smaller table is too small to spare rows for validation. */
  private static final int FEWEST_TO_SPLIT = 30;

  private static final double VALIDATION_SHARE = 0.15;

  /** More rows than this would choose no better epoch. */
  private static final double MOST_VALIDATION_ROWS = 5000;

  /** What a column's description takes while it is written to the model's file. */
  private static final double BYTES_TO_SAVE_A_COLUMN = 3000;

  final Settings settings;
  final Table table;
  final List<String> inputs;
  final List<String> targets;

  /** The rows that have a target. */
  final int[] rows;

  /** Whether the targets are columns of 0 and 1 that together name one class. */
  final boolean oneOfK;

  /** The column by which the latest rows are held out, or null if they are drawn at random. */
  final @Nullable String time;

  final List<String> notes = new ArrayList<>();

  /** The numbers that were found to mean a missing value, and are blank in the table. */
  private final List<String> markers;

  private Task(
      Settings settings,
      Table table,
      List<String> inputs,
      List<String> targets,
      List<String> markers) {
    this.markers = markers;
    this.settings = settings;
    this.table = table;
    this.inputs = inputs;
    this.targets = targets;
    BitSet known = new BitSet();
    for (String target : targets) {
      Arrays.stream(table.completeRows(List.of(target))).forEach(known::set);
    }
    rows = known.stream().toArray();
    oneOfK = Targets.areOneOfK(table.select(targets).columns(), rows);
    time = time(settings, table, targets);
    if (rows.length == 0) {
      throw new BadInputException(
          table.origin().source() + " has no row with a value of " + String.join(", ", targets));
    }
    if (rows.length < table.rowCount()) {
      note("rows that have no target are left out: " + (table.rowCount() - rows.length));
    }
  }

  private Task(Task whole, int[] rows, Settings settings) {
    this.settings = settings;
    this.rows = rows;
    table = whole.table;
    inputs = whole.inputs;
    targets = whole.targets;
    oneOfK = whole.oneOfK;
    time = whole.time;
    markers = whole.markers;
  }

  private static @Nullable String time(Settings settings, Table table, List<String> targets) {
    boolean otherwise = settings.shuffled || settings.groupColumn != null;
    if (settings.timeColumn == null) {
      return otherwise ? null : Timeline.find(table, targets);
    }
    if (otherwise) {
      throw new BadInputException("give only one of --time, --groups and --shuffle");
    }
    return table.resolve(List.of(settings.timeColumn)).get(0);
  }

  /** The same columns and labels, learned from only some of the rows. */
  Task within(int[] rows, Settings settings) {
    return new Task(this, rows, settings);
  }

  static Task of(Settings settings, Table given) {
    Model start = settings.start;
    Table table = start == null ? given : start.prepare(given);
    Set<String> declared = new HashSet<>();
    for (var override : settings.kinds.entrySet()) {
      for (String name : table.resolve(List.of(override.getKey()))) {
        table = table.withKind(name, override.getValue());
        declared.add(name);
      }
    }
    if (start != null) {
      return further(settings, start, table);
    }
    List<String> targets =
        settings.targets.isEmpty() ? table.origin().targets() : table.resolve(settings.targets);
    if (targets.isEmpty()) {
      throw new BadInputException(
          "say which column of " + table.origin().source() + " to predict, with --target");
    }
    Map<Double, List<String>> marked = new TreeMap<>(Markers.certain(table, targets));
    marked.values().removeIf(columns -> !Collections.disjoint(columns, declared));
    List<String> markers = marked.keySet().stream().map(Numbers::format).toList();
    table = new MissingWords(markers).blank(table);
    Column first = table.column(targets.get(0)).requireSettled();
    boolean classes =
        targets.size() == 1
            && first.kind() == Kind.NUMBER
            && !declared.contains(first.name())
            && Targets.areClasses(first);
    if (classes) {
      table = table.withKind(first.name(), Kind.CATEGORY);
    }
    Task task = new Task(settings, table, inputs(settings, table, targets), targets, markers);
    Screening screening = new Screening(task);
    marked.forEach(screening::noteMarker);
    if (!declared.contains(first.name())) {
      screening.requireRecurringLabels(first);
    }
    Checks.requireMemory(
        BYTES_TO_SAVE_A_COLUMN * task.inputs.size(),
        "a model of " + task.inputs.size() + " columns",
        "use fewer --inputs");
    screening.examine();
    if (classes) {
      task.note(
          "the whole numbers in %s are taken as classes; for a quantity, use --kind %1$s=number"
              .formatted(first.name()));
    }
    return task;
  }

  private static Task further(Settings settings, Model start, Table given) {
    Table table = given;
    for (Decoder decoder : start.decoding().decoders()) {
      if (decoder instanceof LabelDecoder labels) {
        table = table.withKind(labels.column(), Kind.CATEGORY);
        int[] classes = labels.classes(table);
        for (int row = 0; row < classes.length; row++) {
          if (classes[row] == LabelDecoder.UNSEEN) {
            throw new BadInputException(
                "%s, row %s: the model has no class '%s', and cannot gain one; train a new model"
                    .formatted(
                        table.origin().source(), row + 1, table.column(labels.column()).text(row)));
          }
        }
      }
    }
    Task task = new Task(settings, table, start.inputs(), start.targets(), start.missingWords());
    if (settings.resumes) {
      task.notes.clear();
      task.notes.addAll(start.provenance().notes());
    }
    return task;
  }

  private static List<String> inputs(Settings settings, Table table, List<String> targets) {
    Set<String> others = new HashSet<>(targets);
    others.addAll(table.resolve(settings.ignored));
    if (settings.inputs.isEmpty()) {
      others.addAll(table.origin().targets());
      for (String role : new @Nullable String[] {settings.groupColumn, settings.weightColumn}) {
        others.addAll(role == null ? List.of() : table.resolve(List.of(role)));
      }
    }
    List<String> inputs =
        new ArrayList<>(settings.inputs.isEmpty() ? table.names() : table.resolve(settings.inputs));
    inputs.removeAll(others);
    if (inputs.isEmpty()) {
      throw new BadInputException(
          table.origin().source()
              + " has no column left to predict from, beside the targets; to predict a series from its own past, use 'forecast'");
    }
    return inputs;
  }

  /** Tells the user, now and in the model. */
  void note(String note) {
    notes.add(note);
    settings.notes.accept(note);
  }

  /** Says so if the held-out rows are the latest, and the user did not ask for that. */
  void noteOrder() {
    if (time != null && settings.timeColumn == null) {
      note(
          "the rows run in order of %s, so the latest are held out; to draw them at random, use --shuffle"
              .formatted(Words.quote(time)));
    }
  }

  /** The choices that decide which rows train and how much each counts, as a model records them. */
  Map<String, String> record() {
    Map<String, String> record = settings.record();
    if (time != null) {
      record.put(Provenance.TIME, time);
    }
    return record;
  }

  /** Another table, with its columns read as this one's are. */
  Table prepare(Table other) {
    return new MissingWords(markers).blank(schema().align(other));
  }

  /** What is done with each column. */
  Schema schema() {
    if (settings.start != null) {
      return settings.start.schema();
    }
    Map<String, Schema.Role> roles = new HashMap<>();
    inputs.forEach(name -> roles.put(name, Schema.Role.INPUT));
    targets.forEach(name -> roles.put(name, Schema.Role.TARGET));
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : table.columns()) {
      Schema.Role role = roles.getOrDefault(column.name(), Schema.Role.UNUSED);
      boolean labels = role == Schema.Role.TARGET && isClass(column.name());
      fields.add(new Schema.Field(column.name(), labels ? Kind.CATEGORY : column.kind(), role));
    }
    return new Schema(fields);
  }

  /** A model of this task. One that was trained further keeps what described it. */
  Model model(List<Member> members) {
    Model model = Model.of(members).withSchema(schema());
    Model start = settings.start;
    if (start == null) {
      return markers.isEmpty() ? model : model.withMissingWords(markers);
    }
    for (String name : start.sectionNames()) {
      model = model.withSection(name, start.section(name).orElseThrow());
    }
    return model.withCombination(start.combination());
  }

  boolean isClass(String target) {
    Kind kind = table.column(target).kind();
    return kind == Kind.BOOLEAN || !kind.isNumeric();
  }

  /** Divides the rows by time, or else with every class in its share and every group whole. */
  Splits splits() {
    Splits splits = Splits.of(rows);
    if (time != null) {
      return splits.inOrderOf(Timeline.moments(table, table.column(time)));
    }
    if (isClass(targets.get(0))) {
      splits = splits.stratifiedBy(table.column(targets.get(0)));
    }
    return settings.groupColumn == null ? splits : splits.groupedBy(column(settings.groupColumn));
  }

  /** The share of the rows to hold out for validation. */
  double validationShare() {
    if (settings.validationTable != null) {
      return 0;
    }
    if (settings.validationShare != null) {
      return settings.validationShare;
    }
    return rows.length < FEWEST_TO_SPLIT
        ? 0
        : Math.min(VALIDATION_SHARE, MOST_VALIDATION_ROWS / rows.length);
  }

  /** How much each row counts, with a mean of 1 over the training rows; null if all are equal. */
  double @Nullable [] weights(int[] training) {
    double[] weights = null;
    if (settings.balanced || !settings.classWeights.isEmpty()) {
      require(
          targets.size() == 1 && isClass(targets.get(0)),
          "class weights need one target, which is a class",
          "given " + String.join(", ", targets));
      Column classes = table.column(targets.get(0));
      weights =
          settings.balanced
              ? Weights.balanced(classes, training)
              : Weights.byLabel(classes, settings.classWeights);
    }
    if (settings.weightColumn != null) {
      double[] own = Weights.of(column(settings.weightColumn));
      weights = weights == null ? own : Weights.product(weights, own);
    }
    if (weights == null) {
      return null;
    }
    double mean = 0;
    for (int row : training) {
      mean += weights[row] / training.length;
    }
    require(mean > 0, "the weight of some training row must be above 0", "0 for all");
    for (int row = 0; row < weights.length; row++) {
      weights[row] /= mean;
    }
    return weights;
  }

  private Column column(String choice) {
    return table.column(table.resolve(List.of(choice)).get(0));
  }

  /** The output layer's activation, where the user does not choose it. */
  Activation naturalOutput() {
    if (oneOfK || targets.stream().allMatch(this::isClass)) {
      return oneOfK || targets.size() == 1 ? Activation.SOFTMAX : Activation.LOGISTIC;
    }
    return Activation.LINEAR;
  }

  /** Decoders whose scales come from the training rows, and suit what the output layer can give. */
  Decoding decoding(int[] training, Activation output) {
    List<Decoder> decoders = new ArrayList<>();
    for (String target : targets) {
      Column column = table.column(target);
      decoders.add(isClass(target) ? labels(column) : numbers(column, training, output));
    }
    return Decoding.of(decoders);
  }

  private LabelDecoder labels(Column column) {
    LabelDecoder labels = LabelDecoder.fit(column, Splits.all(column.size()));
    if (labels.width() < 2) {
      throw new BadInputException(
          "the target %s is '%s' in every row, so there is nothing to learn"
              .formatted(column.name(), labels.labels().get(0)));
    }
    return labels;
  }

  private NumberDecoder numbers(Column column, int[] training, Activation output) {
    if (oneOfK || Scaling.NONE.equals(settings.scaling)) {
      return NumberDecoder.fit(column, training, Scaling.NONE);
    }
    if (output == Activation.LINEAR) {
      return NumberDecoder.fit(column, training, Scaling.STANDARD);
    }
    NumberDecoder signed = NumberDecoder.fit(column, training, Scaling.MIN_MAX);
    if (output != Activation.SOFTMAX && output.value(-2) < -0.5) {
      return signed;
    }
    Feature zeroToOne = Feature.linear(signed.scale().center(), signed.scale().gain() / 2, 0);
    return new NumberDecoder(signed.column(), zeroToOne, signed.min(), signed.max());
  }
}
