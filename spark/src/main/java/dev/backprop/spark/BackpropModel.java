package dev.backprop.spark;

import static dev.backprop.util.Checks.require;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;

import dev.backprop.data.Encoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Words;
import dev.backprop.model.Model;
import dev.backprop.series.Forecaster;
import dev.backprop.spark.Outputs.Output;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Scores DataFrames with any {@link Model}, wherever it was trained.
 *
 * <p>The inputs are {@link #inputCols}, in the model's order, if that is set; or else the vectors
 * of {@link #featuresCol}, if that is set; or else the columns that have the model's own names.
 * Without those, a column named {@code features} serves.
 */
public final class BackpropModel extends org.apache.spark.ml.Model<BackpropModel>
    implements ColumnParams<BackpropModel>, MLWritable {
  /** In the folder that {@code save} writes, the ordinary model file. */
  public static final String FILE = "backprop.model";

  private static final long serialVersionUID = 1;

  private final String uid;
  private @Nullable Shipped shipped;

  /** Internal: for Spark's reader, which gives it its model afterwards. */
  public BackpropModel(String uid) {
    this.uid = uid;
    ColumnParams.setDefaults(this);
  }

  BackpropModel(String uid, Model model) {
    this(uid);
    shipped = new Shipped(model);
  }

  public static BackpropModel of(Model model) {
    return new BackpropModel(Identifiable.randomUID("backpropModel"), model);
  }

  /** The ordinary model, to save, inspect or export. */
  public Model model() {
    return shipped().model();
  }

  private Shipped shipped() {
    return Objects.requireNonNull(shipped, "a BackpropModel comes from fit, of or load");
  }

  @Override
  public String uid() {
    return uid;
  }

  /** For a recurrent model or a forecaster: the column that puts a sequence's rows in order. */
  public Param<String> orderCol() {
    return new Param<>(this, "orderCol", "the column that orders the steps of a sequence");
  }

  /** The column that tells sequences apart. Without it, all the rows are one. */
  public Param<String> sequenceCol() {
    return new Param<>(this, "sequenceCol", "the column that tells sequences apart");
  }

  public BackpropModel setOrderCol(String name) {
    return with(orderCol(), name);
  }

  public BackpropModel setSequenceCol(String name) {
    return with(sequenceCol(), name);
  }

  @Override
  public Dataset<Row> transform(Dataset<?> data) {
    transformSchema(data.schema());
    Column inputs = inputs(data.schema());
    Broadcast<Shipped> model = shipped().broadcast(data);
    String features = getOrDefault(featuresCol());
    String answer = Identifiable.randomUID("answer");
    Dataset<Row> answered =
        model().isRecurrent()
            ? sequences(data).scored(model, inputs, features, answer)
            : data.withColumn(
                answer,
                udf(new RowScoring(model, features), SQLDataTypes.VectorType())
                    .withName("backprop")
                    .apply(inputs));
    List<Column> columns = new ArrayList<>(List.of(col("*")));
    outputs().forEach(output -> columns.add(Answers.column(model(), output, col(answer))));
    return answered.select(columns.toArray(new Column[0])).drop(answer);
  }

  /**
   * For a forecaster: continues each sequence, which must fit in one task's memory.
   *
   * @return for each sequence, {@code target} and {@code step} ahead: the {@code time}, and the
   *     prediction with its band
   */
  public Dataset<Row> forecast(Dataset<?> histories, int horizon) {
    Frames.scalars(histories.schema(), Forecaster.of(model()).targets());
    require(horizon > 0, "the horizon must be at least 1", horizon);
    String key = isSet(sequenceCol()) ? getOrDefault(sequenceCol()) : "sequence";
    return sequences(histories)
        .forecast(shipped().broadcast(histories), horizon, key, getOrDefault(predictionCol()));
  }

  private Sequences sequences(Dataset<?> data) {
    if (!isSet(orderCol())) {
      throw new BadInputException(
          "this model's answers depend on earlier rows, but a DataFrame has no order; name the"
              + " column of times with setOrderCol, and any that tells sequences apart with"
              + " setSequenceCol");
    }
    Column key = isSet(sequenceCol()) ? Frames.named(field(data, sequenceCol()).name()) : lit("");
    return new Sequences(data, key, Frames.times(field(data, orderCol())));
  }

  private StructField field(Dataset<?> data, Param<String> param) {
    return Frames.field(data.schema(), getOrDefault(param));
  }

  @Override
  public StructType transformSchema(StructType schema) {
    if (model().section(Forecaster.SECTION).isPresent()) {
      throw new BadInputException("this model is a forecaster; call forecast, not transform");
    }
    inputs(schema);
    return Outputs.appended(schema, outputs());
  }

  private List<Output> outputs() {
    Model model = model();
    return Outputs.of(
        this,
        model.decoding().decoders().stream()
            .map(
                decoder ->
                    new Outputs.Target(
                        decoder.column(),
                        decoder instanceof LabelDecoder,
                        model.calibration().intervals().containsKey(decoder.column())))
            .toList());
  }

  /** What a {@link Scorer} is given for each row. */
  private Column inputs(StructType schema) {
    List<Encoder> encoders = model().encoding().encoders();
    if (getInputCols().isEmpty() && readsVectors(schema)) {
      return vectors(Frames.field(schema, getOrDefault(featuresCol())), encoders);
    }
    List<String> names = getInputCols().isEmpty() ? model().inputs() : getInputCols();
    require(
        names.size() == encoders.size(),
        "the number of inputCols must be the model's " + encoders.size(),
        names.size());
    List<StructField> fields = Frames.scalars(schema, names);
    return struct(
        IntStream.range(0, fields.size())
            .mapToObj(i -> Frames.values(fields.get(i), encoders.get(i).kind()).as("c" + i))
            .toArray(Column[]::new));
  }

  private boolean readsVectors(StructType schema) {
    return isSet(featuresCol())
        || (Frames.find(schema, getOrDefault(featuresCol())).isPresent()
            && Frames.find(schema, model().inputs().get(0)).isEmpty());
  }

  private static Column vectors(StructField field, List<Encoder> encoders) {
    Column vectors = Frames.vectors(field);
    for (Encoder encoder : encoders) {
      if (!(encoder instanceof NumberEncoder)) {
        throw new BadInputException(
            "the model reads text in %s, which a vector cannot hold; give it its named columns"
                .formatted(Words.quote(encoder.column())));
      }
    }
    if (field.dataType().equals(SQLDataTypes.VectorType())) {
      requireMatch(AttributeGroup.fromStructField(field), encoders);
    }
    return vectors;
  }

  /** Refuses vectors whose metadata shows another size, or the model's inputs in another order. */
  private static void requireMatch(AttributeGroup group, List<Encoder> encoders) {
    String vectors = "the vectors of column " + Words.quote(group.name());
    require(
        group.size() < 0 || group.size() == encoders.size(),
        "the size of " + vectors + " must be the model's " + encoders.size(),
        group.size());
    for (int i = 0; group.attributes().isDefined() && i < encoders.size(); i++) {
      String name = encoders.get(i).column();
      if (group.hasAttr(name) && group.indexOf(name) != i) {
        throw new BadInputException(
            "%s have %s at index %s, but the model reads it at %s; assemble them in its order"
                .formatted(vectors, Words.quote(name), group.indexOf(name), i));
      }
    }
  }

  @Override
  public BackpropModel copy(ParamMap extra) {
    BackpropModel copy = new BackpropModel(uid);
    copy.shipped = shipped;
    return copyValues(copy, extra).setParent(parent());
  }

  @Override
  public MLWriter write() {
    return new MLWriter() {
      @Override
      public void saveImpl(String path) {
        new DefaultParamsWriter(BackpropModel.this).session(sparkSession()).saveImpl(path);
        ModelFiles.write(sparkSession(), model(), path + "/" + FILE);
      }
    };
  }

  public static MLReader<BackpropModel> read() {
    return new MLReader<>() {
      @Override
      public BackpropModel load(String path) {
        if (ModelFiles.isFile(sparkSession(), path)) {
          return of(ModelFiles.read(sparkSession(), path));
        }
        BackpropModel stage =
            new DefaultParamsReader<BackpropModel>().session(sparkSession()).load(path);
        stage.shipped = new Shipped(ModelFiles.read(sparkSession(), path + "/" + FILE));
        return stage;
      }
    };
  }

  /**
   * Reads a folder that {@code save} wrote, or any model file, from any of Spark's file systems.
   */
  public static BackpropModel load(String path) {
    return read().load(path);
  }
}
