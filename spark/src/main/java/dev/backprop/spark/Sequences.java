package dev.backprop.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.struct;

import dev.backprop.data.Table;
import dev.backprop.series.Forecast;
import dev.backprop.series.Forecaster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A DataFrame as sequences, for models whose answers depend on earlier rows. One task takes each.
 *
 * @param key tells the sequences apart
 * @param order sorts each
 */
record Sequences(Dataset<?> data, Column key, Column order) {
  /** The rows, each with its {@link Scorer#answer} in a last column. */
  Dataset<Row> scored(Broadcast<Shipped> model, Column inputs, String features, String answer) {
    StructType result = data.schema().add(answer, SQLDataTypes.VectorType());
    return each(
        struct(struct(col("*")), inputs),
        result,
        (key, steps) -> {
          Scorer scorer = new Scorer(model.value().model(), features);
          return StreamSupport.stream(
                  Spliterators.spliteratorUnknownSize(steps, Spliterator.ORDERED), false)
              .map(step -> withAnswer(step.getStruct(2), scorer))
              .iterator();
        });
  }

  private static Row withAnswer(Row step, Scorer scorer) {
    List<Object> values = new ArrayList<>(CollectionConverters.asJava(step.getStruct(0).toSeq()));
    values.add(scorer.answer(step.get(1)));
    return RowFactory.create(values.toArray());
  }

  /** A row for each sequence, target and step ahead. */
  Dataset<Row> forecast(Broadcast<Shipped> model, int horizon, String keyName, String prediction) {
    String[] names = data.columns();
    Column[] texts =
        Arrays.stream(names).map(n -> Frames.named(n).cast("string")).toArray(Column[]::new);
    StructType result =
        new StructType()
            .add(keyName, data.select(key).schema().apply(0).dataType())
            .add("target", DataTypes.StringType)
            .add("step", DataTypes.IntegerType)
            .add("time", DataTypes.StringType)
            .add(prediction, DataTypes.DoubleType)
            .add(prediction + "_low", DataTypes.DoubleType)
            .add(prediction + "_high", DataTypes.DoubleType);
    return each(
        struct(texts),
        result,
        (key, steps) -> {
          Forecast forecast =
              Forecaster.of(model.value().model()).forecast(table(names, steps), horizon);
          List<Row> rows = new ArrayList<>();
          for (Forecast.Outlook outlook : forecast.outlooks()) {
            int ahead = 0;
            for (Forecast.Step step : outlook.steps()) {
              rows.add(
                  RowFactory.create(
                      key.get(0),
                      outlook.target(),
                      ++ahead,
                      step.time(),
                      step.value(),
                      step.low(),
                      step.high()));
            }
          }
          return rows.iterator();
        });
  }

  /** A history, as if it were read from a file. */
  private static Table table(String[] names, Iterator<Row> steps) {
    List<Row> rows = new ArrayList<>();
    steps.forEachRemaining(step -> rows.add(step.getStruct(2)));
    List<dev.backprop.data.Column> columns = new ArrayList<>();
    for (String name : names) {
      int at = columns.size();
      String[] cells = rows.stream().map(row -> row.getString(at)).toArray(String[]::new);
      columns.add(dev.backprop.data.Column.parse(name, cells));
    }
    return Table.of(columns);
  }

  /** Gives a job each sequence's rows in order, as (key, order, value). */
  private Dataset<Row> each(
      Column value, StructType result, FlatMapGroupsFunction<Row, Row, Row> job) {
    Column known =
        coalesce(order, raise_error(lit("orderCol is null in a row, which so has no place")));
    Dataset<Row> steps = data.select(key.as("key"), known.as("order"), value.as("value"));
    return steps
        .groupBy("key")
        .as(
            Encoders.row(new StructType().add(steps.schema().apply(0))),
            Encoders.row(steps.schema()))
        .flatMapSortedGroups(new Column[] {col("order")}, job, Encoders.row(result));
  }
}
