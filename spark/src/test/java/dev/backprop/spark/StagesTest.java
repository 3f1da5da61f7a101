package dev.backprop.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.cli.Main;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.model.Model;
import dev.backprop.testing.Outside;
import dev.backprop.util.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The estimators among Spark's own stages, on good data and bad. */
@ExtendWith(Cluster.class)
class StagesTest {
  private static final StructType VECTORS =
      new StructType().add("features", SQLDataTypes.VectorType()).add("label", "double");

  @TempDir Path scratch;

  @Test
  void aPipelineIsCrossValidatedSavedAndLoaded() throws Exception {
    Table iris = Data.example("iris.csv");
    // The classes are 0, 1 and 3, so Spark's log-loss finds a probability only at its own label.
    Dataset<Row> data =
        Data.frame(iris)
            .withColumn(
                "label", functions.expr("decode(species, 'setosa', 0d, 'versicolor', 1d, 3d)"));
    List<String> measures = iris.names().subList(0, 4);
    BackpropClassifier classifier = new BackpropClassifier().setHidden(3).setTrainer("trainlm");
    PipelineStage assembler =
        new VectorAssembler()
            .setInputCols(measures.toArray(new String[0]))
            .setOutputCol("features");
    String unfitted = scratch.resolve("unfitted").toString();
    classifier.save(unfitted);
    classifier = BackpropClassifier.load(unfitted);
    CrossValidatorModel best =
        new CrossValidator()
            .setEstimator(new Pipeline().setStages(new PipelineStage[] {assembler, classifier}))
            .setEstimatorParamMaps(
                new ParamGridBuilder().addGrid(classifier.maxIter(), new int[] {0, 6}).build())
            .setEvaluator(new MulticlassClassificationEvaluator().setMetricName("logLoss"))
            .setNumFolds(2)
            .fit(data);
    assertThat(best.avgMetrics()[0]).isGreaterThan(0.6);
    assertThat(best.avgMetrics()[1]).isLessThan(0.4);

    String fitted = scratch.resolve("fitted").toString();
    ((PipelineModel) best.bestModel()).save(fitted);
    PipelineModel loaded = PipelineModel.load(fitted);
    Model model = ((BackpropModel) loaded.stages()[1]).model();
    assertThat(model.inputs()).isEqualTo(measures);
    assertThat(model.members().get(0).network().layers().get(0).size()).isEqualTo(3);
    Row last = loaded.transform(data).collectAsList().get(149);
    assertThat(last.<Double>getAs("prediction")).isEqualTo(3);
    assertThat(last.<Vector>getAs("probability").apply(3))
        .isCloseTo(model.predict(iris).probability(149, 0, 2), within(1e-12));
  }

  @Test
  void theExampleJobsModelPredictsTheSameOnTheCommandLine() throws Exception {
    Path csv = Outside.project("examples/concrete.csv");
    Dataset<Row> data = Data.frame(Tables.read(csv));
    String parquet = scratch.resolve("concrete.parquet").toString();
    data.write().parquet(parquet);
    Path folder = scratch.resolve("model");
    assertThat(
            ExampleJob.run(
                Cluster.spark(), false, parquet, "Strength", folder.toString(), "trainlm", 5))
        .containsPattern("for strength: RMSE \\d\\.");

    String printed =
        Outside.run(
            scratch,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "predict",
            folder.resolve(BackpropModel.FILE).toString(),
            csv.toString());
    Table predicted = Tables.read(Files.writeString(scratch.resolve("predicted.csv"), printed));
    assertThat(Data.doubles(BackpropModel.load(folder.toString()).transform(data), "prediction"))
        .containsExactly(predicted.column("strength").toNumbers(), within(1e-9));
  }

  @Test
  void textAndTimesAreReadAsAFileOfThemWouldBe() {
    Dataset<Row> data =
        Cluster.spark()
            .range(0, 40, 1, 1)
            .selectExpr(
                "if(id = 3, 'NA', string(id / 8)) as `size.cm`",
                "string(id % 3) as zip",
                "id % 2 = 0 as even",
                "timestamp'2024-03-01 09:30:00' + make_interval(0, 0, 0, int(id)) as seen",
                "id as label");
    BackpropModel model =
        new BackpropRegressor()
            .setInputCols("size.cm", "zip", "even", "seen")
            .setCategoryCols("zip")
            .setMaxIter(1)
            .fit(data);
    assertThat(model.model().encoding().encoders())
        .extracting(encoder -> encoder.kind())
        .containsExactly(Kind.NUMBER, Kind.CATEGORY, Kind.BOOLEAN, Kind.DATE);
    var fourth = Map.of("size.cm", Double.NaN, "zip", 0, "even", false, "seen", "2024-03-04 09:30");
    assertThat(Data.doubles(model.transform(data), "prediction")[3])
        .isCloseTo(model.model().predict(fourth).number(), within(1e-12));
  }

  @Test
  void nullAndSparseVectorsTrain() {
    Dataset<Row> data =
        Data.local(
            VECTORS,
            new Object[] {null, 1.0},
            new Object[] {Vectors.dense(1, Double.NaN), 2.0},
            new Object[] {Vectors.sparse(2, new int[] {1}, new double[] {4}), 3.0});
    BackpropModel model =
        new BackpropRegressor().setHidden(0).setTrainer("trainlm").setMaxIter(6).fit(data);
    assertThat(model.model().encoding().inputNames())
        .containsExactly("features_0", "features_0 missing", "features_1", "features_1 missing");
    assertThat(Data.doubles(model.transform(data), "prediction"))
        .containsExactly(new double[] {1, 2, 3}, within(0.01));
  }

  @Test
  void badDataGetsOneClearMessage() {
    Object[] first = {Vectors.dense(1, 2), 1.0};
    Dataset<Row> ragged = Data.local(VECTORS, first, new Object[] {Vectors.dense(1, 2, 3), 0.0});
    refused(
        () -> new BackpropRegressor().fit(ragged),
        "'features' has a vector of 3 numbers, but every one must have 2");
    Dataset<Row> one = Data.local(VECTORS, first);
    refused(() -> new BackpropClassifier().fit(one), "is '1' in every row");
    refused(() -> new BackpropRegressor().fit(one.limit(0)), "no row with a value of 'features'");
    refused(
        () -> new BackpropRegressor().fit(Data.local(VECTORS, new Object[] {first[0], null})),
        "no training row with a value of label");
    refused(
        () -> new BackpropRegressor().setWeightCol("w").fit(one.withColumn("w", functions.lit(-1))),
        "a weight must be finite and not negative");
  }

  @Test
  void badSettingsAreRefusedBeforeAnyJob() {
    refused(
        new BackpropRegressor().setLabelCol("price"),
        "no column 'price'; its columns are features, label");
    refused(new BackpropRegressor().setInputCols("features"), "a vector goes in featuresCol");
    refused(new BackpropRegressor().setFeaturesCol("label"), "single values go in inputCols");
    refused(new BackpropRegressor().setInputCols("label"), "'label' is named twice");
    refused(new BackpropRegressor().setPredictionCol("LABEL"), "already has a column 'label'");
    refused(new BackpropRegressor().setTrainer("fast"), "unknown trainer 'fast'");
    refused(new BackpropRegressor().setTrainerSettings("rate"), "must be name=value");
    refused(new BackpropRegressor().setScaling("log"), "the scaling must be");
    refused(new BackpropRegressor().setValidationIndicatorCol("label"), "must hold booleans");
  }

  private static void refused(BackpropRegressor regressor, String message) {
    refused(() -> regressor.transformSchema(VECTORS), message);
  }

  private static void refused(ThrowingCallable call, String message) {
    assertThatThrownBy(call).isInstanceOf(BadInputException.class).hasMessageContaining(message);
  }
}
