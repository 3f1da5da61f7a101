package dev.backprop.model;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.data.Decoding;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Parameter;
import dev.backprop.train.Progress;
import dev.backprop.train.Schedule;
import dev.backprop.train.Trainer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/**
 * Fits a {@link Model} to a table, and chooses whatever is left out. It is immutable: each setting
 * returns a new one. Columns are given by name, by number from 1, or as a range such as "3-7".
 *
 * <p>With no setting of the network, its training or its validation, the fit is automatic: it
 * compares recipes by cross-validation and keeps a calibrated ensemble. With one, it fits one
 * network.
 *
 * <pre>{@code
 * Model model = Backprop.predicting("strength").hidden(12).trainer(Trainer.LM).fit(table);
 * }</pre>
 */
public final class Backprop {
  private final Settings settings;

  private Backprop(Settings settings) {
    this.settings = settings;
  }

  /** Predicts these columns. With none, those that the file marks as targets, as FANN's do. */
  public static Backprop predicting(String... targets) {
    return new Backprop(new Settings()).with(s -> s.targets = List.of(targets));
  }

  /**
   * Trains a model further, in a new run from its weights. Its columns, scaling and layers stay, so
   * a setting that contradicts them is refused.
   */
  public static Backprop continuing(Model model) {
    return new Backprop(new Settings()).with(s -> s.start = model);
  }

  /**
   * Goes on with the run that a {@linkplain #checkpoints checkpoint} is from, with its settings. On
   * the same table it ends with the bits of an unbroken run. {@link #epochs} counts both parts.
   */
  public static Backprop resuming(Model checkpoint) {
    return new Backprop(Settings.resuming(checkpoint));
  }

  private Backprop with(Consumer<Settings> change) {
    Settings changed = settings.copy();
    change.accept(changed);
    return new Backprop(changed);
  }

  /** Reads only these columns. By default it reads all but the targets. */
  public Backprop inputs(String... columns) {
    return with(s -> s.inputs = List.of(columns));
  }

  public Backprop ignoring(String... columns) {
    return with(s -> s.ignored = List.of(columns));
  }

  /** Takes a column as this kind: whole numbers as a {@link Kind#CATEGORY}, for instance. */
  public Backprop kind(String column, Kind kind) {
    return with(s -> s.kinds = Settings.plus(s.kinds, column, kind));
  }

  /** How hard the automatic fit tries. The default is {@link Effort#NORMAL}. */
  public Backprop effort(Effort effort) {
    return with(s -> s.effort = effort);
  }

  /** Has the automatic fit keep one small network, which can be written as an equation. */
  public Backprop small() {
    return with(s -> s.small = true);
  }

  /** How numbers are scaled. With {@link Scaling#NONE}, targets too stay as they are. */
  public Backprop scaling(Scaling scaling) {
    return with(s -> s.scaling = scaling);
  }

  /** The sizes of the hidden layers. None, or a single 0, makes a linear model. */
  public Backprop hidden(int... sizes) {
    List<Integer> layers =
        Arrays.equals(sizes, new int[] {0}) ? List.of() : Arrays.stream(sizes).boxed().toList();
    layers.forEach(size -> require(size > 0, "a hidden layer must have at least 1 unit", size));
    return with(s -> s.hidden = layers);
  }

  /** One for all the hidden layers, one for each, or one for each and then the output layer's. */
  public Backprop activation(Activation... activations) {
    return with(s -> s.activations = List.of(activations));
  }

  /** Lets each layer see the inputs and every layer before it. */
  public Backprop cascade() {
    return with(s -> s.cascade = true);
  }

  /** How the first weights are drawn. */
  public Backprop init(Init init) {
    return with(s -> s.init = init);
  }

  /** By default, cross-entropy for classes and the squared error for numbers. */
  public Backprop loss(Loss loss) {
    return with(s -> s.loss = loss);
  }

  /** By default, float32 for mini-batch trainers and float64 for the others. */
  public Backprop precision(Precision precision) {
    return with(s -> s.precision = precision);
  }

  /** The trainer, with any parameters that were set on it. */
  public Backprop trainer(Trainer<? super LeastSquares> trainer) {
    return with(s -> s.trainer = trainer);
  }

  /** The trainer with this name, such as {@code trainlm} or {@code adam}. */
  public Backprop trainer(String name) {
    return trainer(Trainer.named(name));
  }

  /** Sets any parameter of the trainer. */
  public <T> Backprop set(Parameter<T> parameter, T value) {
    return set(parameter.name(), String.valueOf(value));
  }

  /** Sets any parameter of the trainer, by its name and its value as text. */
  public Backprop set(String name, String value) {
    return with(s -> s.parameters = Settings.plus(s.parameters, name, value));
  }

  /** The most epochs. */
  public Backprop epochs(int epochs) {
    return set(Parameter.EPOCHS, epochs);
  }

  /**
   * Stops once the training loss is this low. For one numeric target that is the mean squared error
   * in its own units; for several, the mean over the scaled targets.
   */
  public Backprop goal(double loss) {
    return set(Parameter.GOAL, loss);
  }

  /** The rows in each step. */
  public Backprop batch(int rows) {
    return set(Parameter.BATCH, rows);
  }

  /** The learning rate. */
  public Backprop rate(double rate) {
    return set(Parameter.RATE, rate);
  }

  /** How the rate changes over the run. */
  public Backprop schedule(Schedule schedule) {
    return set(Parameter.SCHEDULE, schedule);
  }

  /** The chance that a hidden unit is left out of a case. */
  public Backprop dropout(double chance) {
    return set(Parameter.DROPOUT, chance);
  }

  /** {@link Parameter#DECAY} for a mini-batch trainer, and {@link Parameter#L2} for the others. */
  public Backprop weightDecay(double strength) {
    return set(Parameter.DECAY, strength);
  }

  /** The share of the rows that is held out to choose the epoch. With 0, every row trains. */
  public Backprop validation(double share) {
    require(share >= 0 && share < 1, "the validation share must be at least 0 and below 1", share);
    return with(s -> s.validationShare = share);
  }

  /** Chooses the epoch on this table, so that every row of the other one trains. */
  public Backprop validation(Table table) {
    return with(s -> s.validationTable = table);
  }

  /** Keeps the rows that share a value of this column on one side of the split. It is no input. */
  public Backprop groups(String column) {
    return with(s -> s.groupColumn = column);
  }

  /**
   * Holds out only rows that are later, by this column of dates or numbers, than those that train.
   * By default that is done if a column of dates runs in order down the rows.
   */
  public Backprop inOrderOf(String column) {
    return with(s -> s.timeColumn = column);
  }

  /** Holds out rows at random, even if their dates run in order. */
  public Backprop shuffled() {
    return with(s -> s.shuffled = true);
  }

  /** Counts each row as much as this column says. It is no input. */
  public Backprop rowWeights(String column) {
    return with(s -> s.weightColumn = column);
  }

  /** Counts each row by the weight of its class. A class that is not named weighs 1. */
  public Backprop classWeights(Map<String, Double> weightOfLabel) {
    return with(
        s -> {
          s.classWeights = new TreeMap<>(weightOfLabel);
          s.balanced = false;
        });
  }

  /** Makes every class count the same in all, however few rows it has. */
  public Backprop balancingClasses() {
    return with(s -> s.balanced = true);
  }

  /** Fixes every random choice. The default is 1. */
  public Backprop seed(long seed) {
    return with(s -> s.seed = seed);
  }

  /** The default is every core. It never changes the result. */
  public Backprop threads(int threads) {
    requireThreads(threads);
    return with(s -> s.threads = threads);
  }

  /** Adds a listener, called after each epoch. Its losses are in the units of {@link #goal}. */
  public Backprop listener(Consumer<Progress> listener) {
    return with(s -> s.listener = s.listener.andThen(listener));
  }

  /** Hears what an automatic fit is doing, and the share of it that is done. It has no epochs. */
  public Backprop stages(ObjDoubleConsumer<String> listener) {
    return with(s -> s.stages = listener);
  }

  /** Hears each {@linkplain Provenance#notes note} as it arises, most of them before training. */
  public Backprop notes(Consumer<String> listener) {
    return with(s -> s.notes = s.notes.andThen(listener));
  }

  /** Ends after an epoch at whose end this is true. The best model so far is a checkpoint too. */
  public Backprop cancelWhen(BooleanSupplier condition) {
    return with(s -> s.cancelled = condition);
  }

  /** Hands over, so often and at the end, the best model so far with the state to resume from. */
  public Backprop checkpoints(Duration interval, Consumer<Model> receiver) {
    return with(
        s -> {
          s.checkpoints = receiver;
          s.checkpointSeconds = interval.getSeconds() + interval.getNano() / 1e9;
        });
  }

  /** What a fit would do with each column. Read a test file {@code expecting} it. */
  public Schema schema(Table table) {
    return Task.of(with(s -> s.notes = note -> {}).settings, table).schema();
  }

  /**
   * Internal, for rows that no table holds: the network and trainer that a fit would choose.
   *
   * @param decoding of one class, or of numbers
   */
  public Recipe recipe(int inputs, Decoding decoding, long rows) {
    boolean classifies = decoding.decoders().get(0) instanceof LabelDecoder;
    Activation output =
        Choices.output(settings, classifies ? Activation.SOFTMAX : Activation.LINEAR);
    return new Choices(settings, decoding, rows, classifies).recipe(inputs, output);
  }

  public Model fit(Table table) {
    return run(table).model();
  }

  /** Fits a model, and keeps what a report needs: which rows trained, and their predictions. */
  public Fit run(Table table) {
    return AutoFitter.fit(Task.of(settings, table));
  }

  /**
   * Fits a model without each fold in turn, and scores it there. Folds keep classes, groups and the
   * order of time.
   */
  public CrossValidation crossValidate(Table table, int folds) {
    require(!settings.resumes, "a run that is resumed must keep its rows", "given folds");
    return CrossValidation.of(Task.of(with(s -> s.notes = note -> {}).settings, table), folds);
  }
}
