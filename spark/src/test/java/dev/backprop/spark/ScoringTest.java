package dev.backprop.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Backprop;
import dev.backprop.model.Calibration;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.series.Forecast;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Forecasting;
import dev.backprop.series.Lags;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Models of every sort, trained on one machine, give the same answers on DataFrames. */
@ExtendWith(Cluster.class)
class ScoringTest {
  private static final double CLOSE = 1e-10;

  private static Model fit(Table table, long seed, String... targets) {
    return Backprop.predicting(targets)
        .inputs(Data.INPUTS)
        .hidden(3)
        .trainer("lbfgs")
        .epochs(5)
        .seed(seed)
        .validation(0)
        .fit(table);
  }

  @Test
  void anEnsembleWithAClassAndAnInterval(@TempDir Path scratch) {
    Table table = Data.messy(300);
    Model model =
        Model.of(
                List.of(
                    fit(table, 1, "y", "grade").members().get(0),
                    fit(table, 2, "y", "grade").members().get(0)))
            .withCalibration(
                new Calibration(
                    Map.of("grade", 2.0), Map.of("y", new Calibration.Interval(0.9, 0.5, 2))));
    Path file = scratch.resolve("any.model");
    model.save(file);
    Dataset<Row> data = Data.frame(table).withColumnRenamed("colour", "Colour");
    BackpropModel stage = BackpropModel.load(file.toString());
    Dataset<Row> scored = stage.transform(data);
    assertThat(scored.columns()).isEqualTo(stage.transformSchema(data.schema()).fieldNames());
    List<Row> rows = scored.collectAsList();
    Predictions expected = model.predict(table);
    assertThat(rows).hasSize(300);
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      double number = expected.number(i, 0);
      assertThat(row.<Double>getAs("prediction_y")).isCloseTo(number, within(CLOSE));
      assertThat(row.<Double>getAs("prediction_y_low"))
          .isCloseTo(number - expected.reach(i, 0), within(CLOSE));
      assertThat(row.<Double>getAs("prediction_y_high"))
          .isCloseTo(number + expected.reach(i, 0), within(CLOSE));
      assertThat(row.<String>getAs("predictedLabel_grade")).isEqualTo(expected.label(i, 1));
      assertThat(row.<Double>getAs("prediction_grade")).isEqualTo(expected.labelIndex(i, 1));
      assertThat(row.<Vector>getAs("rawPrediction_grade").apply(2))
          .isCloseTo(Math.log(expected.probability(i, 1, 2)), within(CLOSE));
    }
    assertThatThrownBy(() -> stage.transform(data.drop("b")))
        .hasMessageContaining("the DataFrame has no column 'b'");
  }

  @Test
  void vectorsThatDoNotFitAreRefused() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 3, 1);
    BackpropModel stage =
        BackpropModel.of(Model.of(network, Init.GLOROT.draw(network, 1), Precision.FLOAT32));
    Dataset<Row> tooLong =
        Data.local(
            new StructType().add("features", SQLDataTypes.VectorType()),
            new Object[] {Vectors.dense(1, 2, 3)});
    assertThatThrownBy(() -> stage.transform(tooLong).collect())
        .hasRootCauseMessage(
            "column 'features' has a vector of 3 numbers, but every one must have 2");
    Dataset<Row> swapped =
        new VectorAssembler()
            .setInputCols(new String[] {"x2", "x1"})
            .setOutputCol("v")
            .transform(Data.local(StructType.fromDDL("x1 double, x2 double")));
    assertThatThrownBy(() -> stage.setFeaturesCol("v").transform(swapped))
        .hasMessageContaining("'x1' at index 1, but the model reads it at 0");
  }

  @Test
  void theTrainingFilesMarkersOfMissingValuesHold() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 1, 3, 1);
    Model model =
        Model.of(network, Init.GLOROT.draw(network, 1), Precision.FLOAT64)
            .withSection("reading", Map.of("missing", List.of("-200")));
    Dataset<Row> data =
        Data.local(
            StructType.fromDDL("x1 int"),
            new Object[] {-200},
            new Object[] {null},
            new Object[] {-199});
    double[] predictions = Data.doubles(BackpropModel.of(model).transform(data), "prediction");
    assertThat(predictions[0]).isEqualTo(predictions[1]).isNotEqualTo(predictions[2]);
  }

  @Test
  void aRecurrentModelRunsThroughEachSequenceInOrder() {
    Network network =
        new Network(
            List.of(1),
            List.of(
                Layer.dense(3, Activation.TANH, Link.input(0), Link.layer(0).delayed(1)),
                Layer.dense(1, Activation.LINEAR, Link.layer(0))));
    Model model = Model.of(network, Init.gaussian(0.7).draw(network, 1), Precision.FLOAT64);
    Dataset<Row> steps =
        Cluster.spark().range(0, 9, 1, 2).selectExpr("id % 3 as run", "-id as t", "id / 10 as x1");
    BackpropModel stage = BackpropModel.of(model);
    assertThatThrownBy(() -> stage.transform(steps)).hasMessageContaining("setOrderCol");
    assertThatThrownBy(
            () -> stage.setOrderCol("t").transform(steps.withColumn("t", functions.lit("9"))))
        .hasMessageContaining("to put the rows in order");
    Dataset<Row> scored = stage.setOrderCol("t").setSequenceCol("run").transform(steps);
    Table second =
        Table.ofRows(List.of("x1"), new double[] {0.7}, new double[] {0.4}, new double[] {0.1});
    assertThat(Data.doubles(scored.filter("run = 1"), "prediction"))
        .containsExactly(model.predict(second).numbers(0), within(CLOSE));
  }

  @Test
  void aForecasterContinuesEachHistory() {
    Table sunspots = Data.example("sunspots.csv");
    Forecaster forecaster =
        Forecasting.of("sunspots")
            .horizon(3)
            .lags(Lags.parse("1:3"))
            .hidden(2)
            .networks(1)
            .fit(sunspots);
    Dataset<Row> histories =
        Data.frame(sunspots).withColumn("site", functions.expr("explode(array(1, 2))"));
    BackpropModel stage =
        BackpropModel.of(forecaster.model()).setOrderCol("year").setSequenceCol("site");
    assertThatThrownBy(() -> stage.transform(histories)).hasMessageContaining("call forecast");
    List<Row> rows = stage.forecast(histories, 3).collectAsList();
    Forecast.Step third = forecaster.forecast(sunspots, 3).steps().get(2);
    assertThat(rows).hasSize(6).extracting(row -> row.getAs("site")).containsOnly(1, 2);
    assertThat(rows.get(5).<String>getAs("time")).isEqualTo(third.time());
    assertThat(rows.get(5).<Double>getAs("prediction")).isCloseTo(third.value(), within(1e-6));
  }
}
