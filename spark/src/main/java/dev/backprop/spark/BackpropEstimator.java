package dev.backprop.spark;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Kind;
import dev.backprop.data.Scaling;
import dev.backprop.data.Words;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Backprop;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Progress;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Trainer;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.IntArrayParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Trains one network on a DataFrame, whose rows stay on the cluster. What is left out is chosen as
 * {@link Backprop} chooses it for one network, except that the trainer is L-BFGS.
 *
 * @param <E> the estimator, which the setters return
 */
public abstract sealed class BackpropEstimator<E extends BackpropEstimator<E>>
    extends Estimator<BackpropModel> implements ColumnParams<E>, DefaultParamsWritable
    permits BackpropRegressor, BackpropClassifier {
  private static final long serialVersionUID = 1;

  /** Each epoch of a batch trainer is a pass over a cluster, so it gets fewer than at home. */
  private static final int BATCH_EPOCHS = 100;

  /**
   * From this many rows L-BFGS computes in float32, at twice the speed and half the cache. Runs of
   * rows are still added in float64, so their rounding errors average out of the loss.
   */
  private static final int MANY_ROWS = 100_000;

  private final String uid;

  BackpropEstimator(String uid) {
    this.uid = uid;
    ColumnParams.setDefaults(this);
    setDefault(labelCol(), "label");
    setDefault(categoryCols(), new String[0]);
    setDefault(trainer(), "lbfgs");
    setDefault(trainerSettings(), new String[0]);
    setDefault(scaling(), "standard");
    setDefault(seed(), 1L);
    setDefault(numPartitions(), 0);
    setDefault(averageEvery(), 500);
  }

  @Override
  public final String uid() {
    return uid;
  }

  /** The target. The default is {@code label}. Rows without one are left out. */
  public final Param<String> labelCol() {
    return new Param<>(this, "labelCol", "the column to predict");
  }

  /** The input columns that are labels, though they are numbers or look like them. */
  public final StringArrayParam categoryCols() {
    return new StringArrayParam(this, "categoryCols", "the inputCols that are categories");
  }

  /** How much each row counts. */
  public final Param<String> weightCol() {
    return new Param<>(this, "weightCol", "the column of row weights");
  }

  /** True in the rows that do not train, but choose the epoch and stop the run. */
  public final Param<String> validationIndicatorCol() {
    return new Param<>(this, "validationIndicatorCol", "the column that marks validation rows");
  }

  /** The sizes of the hidden layers. None, or a single 0, makes a linear model. */
  public final IntArrayParam hidden() {
    return new IntArrayParam(this, "hidden", "the sizes of the hidden layers");
  }

  /** The hidden layers' activation, such as {@code tanh} or {@code relu}. */
  public final Param<String> activation() {
    return new Param<>(this, "activation", "the activation of the hidden layers");
  }

  /** Any trainer's name, such as {@code trainlm} or {@code adam}. The default is {@code lbfgs}. */
  public final Param<String> trainer() {
    return new Param<>(this, "trainer", "the name of the trainer");
  }

  /** Any of the trainer's parameters, each as {@code name=value}. */
  public final StringArrayParam trainerSettings() {
    return new StringArrayParam(this, "trainerSettings", "the trainer's parameters, as name=value");
  }

  /** The most epochs. For a batch trainer the default is 100. */
  public final IntParam maxIter() {
    return new IntParam(this, "maxIter", "the most epochs", ParamValidators.gtEq(0));
  }

  /** {@code standard}, which is the default, {@code minmax}, {@code robust} or {@code none}. */
  public final Param<String> scaling() {
    return new Param<>(this, "scaling", "standard, minmax, robust or none");
  }

  /**
   * By default {@code float32} for mini-batch trainers and for L-BFGS on 100,000 rows or more, and
   * otherwise {@code float64}.
   */
  public final Param<String> precision() {
    return new Param<>(this, "precision", "float32 or float64");
  }

  /** Fixes every random choice. The default is 1. */
  public final LongParam seed() {
    return new LongParam(this, "seed", "the seed of every random choice");
  }

  /**
   * The tasks of each pass. With 0, the default, batch trainers keep the DataFrame's partitions,
   * and mini-batch trainers take one for each core.
   */
  public final IntParam numPartitions() {
    return new IntParam(this, "numPartitions", "the tasks of each pass", ParamValidators.gtEq(0));
  }

  /** The most steps that a mini-batch trainer takes between two averagings. The default is 500. */
  public final IntParam averageEvery() {
    return new IntParam(
        this, "averageEvery", "the steps between averagings", ParamValidators.gt(0));
  }

  public E setLabelCol(String name) {
    return with(labelCol(), name);
  }

  public E setCategoryCols(String... names) {
    return with(categoryCols(), names.clone());
  }

  public E setWeightCol(String name) {
    return with(weightCol(), name);
  }

  public E setValidationIndicatorCol(String name) {
    return with(validationIndicatorCol(), name);
  }

  public E setHidden(int... sizes) {
    return with(hidden(), sizes.clone());
  }

  public E setActivation(String name) {
    return with(activation(), name);
  }

  public E setTrainer(String name) {
    return with(trainer(), name);
  }

  public E setTrainerSettings(String... settings) {
    return with(trainerSettings(), settings.clone());
  }

  public E setMaxIter(int epochs) {
    return with(maxIter(), epochs);
  }

  public E setScaling(String name) {
    return with(scaling(), name);
  }

  public E setPrecision(String name) {
    return with(precision(), name);
  }

  public E setSeed(long seed) {
    return with(seed(), seed);
  }

  public E setNumPartitions(int count) {
    return with(numPartitions(), count);
  }

  public E setAverageEvery(int steps) {
    return with(averageEvery(), steps);
  }

  public long getSeed() {
    return (Long) getOrDefault(seed());
  }

  public int getNumPartitions() {
    return (Integer) getOrDefault(numPartitions());
  }

  public int getAverageEvery() {
    return (Integer) getOrDefault(averageEvery());
  }

  @Override
  public BackpropModel fit(Dataset<?> data) {
    return fit(data, progress -> {});
  }

  /** Fits, and calls a listener on the driver after each epoch, with the loss on scaled targets. */
  public BackpropModel fit(Dataset<?> data, Consumer<Progress> listener) {
    transformSchema(data.schema());
    Model model;
    try (ClusterFit fit = new ClusterFit(this, data)) {
      model = fit.run(listener);
    } catch (Exception e) { // Scala throws SparkException without declaring it.
      for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
        if (cause instanceof BadInputException bad) {
          throw bad;
        }
      }
      throw e;
    }
    BackpropModel fitted = copyValues(new BackpropModel(uid, model), ParamMap.empty());
    if (getInputCols().isEmpty()) {
      fitted.setFeaturesCol(getOrDefault(featuresCol()));
    }
    return fitted.setParent(this);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    Roles roles = roles(schema);
    kinds(schema, roles);
    scalingMethod();
    choices(0);
    List<Outputs.Target> targets =
        roles.targets().stream()
            .map(t -> new Outputs.Target(t.name(), classifies(), false))
            .toList();
    return Outputs.appended(schema, Outputs.of(this, targets));
  }

  @Override
  public E copy(ParamMap extra) {
    return this.<E>defaultCopy(extra);
  }

  abstract boolean classifies();

  List<String> targetNames() {
    return List.of(getOrDefault(labelCol()));
  }

  final Roles roles(StructType schema) {
    StructField features = null;
    if (getInputCols().isEmpty()) {
      features = Frames.field(schema, getOrDefault(featuresCol()));
      Frames.vectors(features);
    }
    StructField heldOut = optional(schema, validationIndicatorCol());
    if (heldOut != null && !heldOut.dataType().equals(DataTypes.BooleanType)) {
      throw Frames.wrongType(heldOut, "booleans");
    }
    Roles roles =
        new Roles(
            features,
            Frames.scalars(schema, getInputCols()),
            Frames.scalars(schema, targetNames()),
            optional(schema, weightCol()),
            heldOut);
    Set<String> seen = new HashSet<>();
    for (StructField field : roles.scalars()) {
      if (!seen.add(field.name())) {
        throw new BadInputException(
            "column %s is named twice among the inputs, the targets and the weight"
                .formatted(Words.quote(field.name())));
      }
    }
    return roles;
  }

  private @Nullable StructField optional(StructType schema, Param<String> param) {
    return isSet(param) && !getOrDefault(param).isEmpty()
        ? Frames.scalar(Frames.field(schema, getOrDefault(param)))
        : null;
  }

  /** The kinds that the settings fix. */
  final Map<String, Kind> kinds(StructType schema, Roles roles) {
    Map<String, Kind> kinds = new HashMap<>();
    for (StructField field : Frames.scalars(schema, List.of(getOrDefault(categoryCols())))) {
      require(roles.inputs().contains(field), "categoryCols must be among inputCols", field.name());
      kinds.put(field.name(), Kind.CATEGORY);
    }
    roles.targets().forEach(t -> kinds.put(t.name(), classifies() ? Kind.CATEGORY : Kind.NUMBER));
    if (roles.weight() != null) {
      kinds.put(roles.weight().name(), Kind.NUMBER);
    }
    return kinds;
  }

  final Scaling scalingMethod() {
    return new Scaling(
        Naming.choice("the scaling", getOrDefault(scaling()), Scaling.Method.values()), 0);
  }

  /** The settings of the network and its trainer, for so many training rows. */
  final Backprop choices(long rows) {
    Trainer<? super LeastSquares> method = Trainer.named(getOrDefault(trainer()));
    Backprop choices = Backprop.predicting().trainer(method);
    boolean linear = false;
    if (isSet(hidden())) {
      choices = choices.hidden(getOrDefault(hidden()));
      linear = Arrays.stream(getOrDefault(hidden())).sum() == 0;
    }
    if (isSet(activation()) && !linear) {
      choices = choices.activation(Activation.named(getOrDefault(activation())));
    }
    if (isSet(precision())) {
      choices =
          choices.precision(
              Naming.choice("the precision", getOrDefault(precision()), Precision.values()));
    } else if (rows >= MANY_ROWS && method.equals(Trainer.LBFGS)) {
      choices = choices.precision(Precision.FLOAT32);
    }
    if (isSet(maxIter())) {
      choices = choices.epochs((Integer) getOrDefault(maxIter()));
    } else if (method.needs() != Stepwise.class) {
      choices = choices.epochs(BATCH_EPOCHS);
    }
    for (String setting : getOrDefault(trainerSettings())) {
      String[] parts = setting.split("=", 2);
      require(parts.length == 2, "a trainer's setting must be name=value", setting);
      choices = choices.set(parts[0].strip(), parts[1].strip());
    }
    return choices;
  }
}
