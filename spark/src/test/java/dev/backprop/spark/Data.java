package dev.backprop.spark;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.testing.Outside;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Tables, and the same rows as DataFrames. */
final class Data {
  static final String[] INPUTS = {"a", "b", "colour"};

  private Data() {}

  static Table example(String name) {
    return Tables.read(Outside.project("examples/" + name));
  }

  /** Inputs with gaps of every sort, two numbers and a class to predict, and weights. */
  static Table messy(int rows) {
    Random random = new Random(7);
    double[][] numbers = new double[5][rows];
    String[][] texts = new String[2][rows];
    for (int row = 0; row < rows; row++) {
      double a = random.nextGaussian();
      double b = 50 + 10 * random.nextGaussian();
      int colour = random.nextInt(3);
      double y = Math.sin(a) + b / 20 + colour + 0.1 * random.nextGaussian();
      numbers[0][row] = row % 17 == 0 ? Double.NaN : a;
      numbers[1][row] = row % 101 == 0 ? Double.POSITIVE_INFINITY : b;
      numbers[2][row] = row % 23 == 0 ? Double.NaN : y;
      numbers[3][row] = row % 5 == 0 ? Double.NaN : a * b;
      numbers[4][row] = row % 7 * 0.5;
      texts[0][row] = row % 29 == 0 ? null : List.of("red", "green", "blue").get(colour);
      texts[1][row] = row % 31 == 0 ? null : y < 3 ? "low" : y < 4 ? "mid" : "high";
    }
    return Table.of(
        Column.numbers("a", numbers[0]),
        Column.numbers("b", numbers[1]),
        Column.categories("colour", texts[0]),
        Column.numbers("y", numbers[2]),
        Column.numbers("z", numbers[3]),
        Column.categories("grade", texts[1]),
        Column.numbers("w", numbers[4]));
  }

  /** The rows in order, in two partitions. */
  static Dataset<Row> frame(Table table) {
    return frame(table, 2, row -> 2 * row / table.rowCount());
  }

  /**
   * Each row in the partition given. A missing number is null in odd rows, and NaN in even ones.
   */
  static Dataset<Row> frame(Table table, int partitions, IntUnaryOperator partitionOfRow) {
    StructType schema = new StructType();
    for (Column column : table.columns()) {
      schema =
          schema.add(
              column.name(),
              column.kind() == Kind.NUMBER ? DataTypes.DoubleType : DataTypes.StringType);
    }
    List<List<Row>> parts = new ArrayList<>();
    IntStream.range(0, partitions).forEach(part -> parts.add(new ArrayList<>()));
    for (int row = 0; row < table.rowCount(); row++) {
      int at = row;
      Object[] values = table.columns().stream().map(column -> cell(column, at)).toArray();
      parts.get(partitionOfRow.applyAsInt(row)).add(RowFactory.create(values));
    }
    return Cluster.spark()
        .createDataFrame(
            Cluster.context().parallelize(parts, partitions).flatMap(List::iterator), schema);
  }

  private static Object cell(Column column, int row) {
    if (column.kind() != Kind.NUMBER || (column.isMissing(row) && row % 2 == 1)) {
      return column.text(row);
    }
    return column.number(row);
  }

  /** The rows as a DataFrame that Spark evaluates on the driver, which is quick. */
  static Dataset<Row> local(StructType schema, Object[]... rows) {
    return Cluster.spark()
        .createDataFrame(Arrays.stream(rows).map(RowFactory::create).toList(), schema);
  }

  static double[] doubles(Dataset<Row> frame, String column) {
    return frame.select(column).collectAsList().stream()
        .mapToDouble(row -> row.getDouble(0))
        .toArray();
  }

  static double[] weights(BackpropModel model) {
    return model.model().members().get(0).weights();
  }
}
