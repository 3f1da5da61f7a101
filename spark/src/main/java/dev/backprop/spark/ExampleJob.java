package dev.backprop.spark;

import static org.apache.spark.sql.functions.rand;

import dev.backprop.data.Kind;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.evaluation.RegressionEvaluator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * An example for {@code spark-submit}: learns one column of a Parquet table from all the others,
 * scores a tenth of the rows that it held back, and saves the model.
 */
public final class ExampleJob {
  private static final String USAGE =
      "usage: spark-submit backprop-spark.jar regress|classify PARQUET TARGET NEW-FOLDER [TRAINER [EPOCHS]]";

  private ExampleJob() {}

  public static void main(String[] args) throws IOException {
    if (args.length < 4
        || args.length > 6
        || (args.length == 6 && !args[5].matches("\\d{1,9}"))
        || !List.of("regress", "classify").contains(args[0])) {
      System.err.println(USAGE);
      System.exit(2);
    }
    try (SparkSession spark = SparkSession.builder().appName("Backprop example").getOrCreate()) {
      String trainer = args.length > 4 ? args[4] : "lbfgs";
      int epochs = args.length > 5 ? Integer.parseInt(args[5]) : 100;
      System.out.println(
          run(spark, args[0].equals("classify"), args[1], args[2], args[3], trainer, epochs));
    } catch (BadInputException e) {
      System.err.println("backprop: " + e.getMessage());
      System.exit(1);
    }
  }

  static String run(
      SparkSession spark,
      boolean classify,
      String parquet,
      String column,
      String folder,
      String trainer,
      int epochs)
      throws IOException {
    if (ModelFiles.exists(spark, folder)) {
      throw new BadInputException(folder + " already exists; name a new folder for the model");
    }
    Dataset<Row> table = spark.read().parquet(parquet);
    String target = Frames.field(table.schema(), column).name();
    String[] inputs =
        Arrays.stream(table.columns()).filter(name -> !name.equals(target)).toArray(String[]::new);
    Dataset<Row> marked = table.withColumn("_test", rand(1).lt(0.1));

    BackpropEstimator<?> estimator = classify ? new BackpropClassifier() : new BackpropRegressor();
    estimator.setInputCols(inputs).setLabelCol(target).setTrainer(trainer).setMaxIter(epochs);
    BackpropModel model = estimator.fit(marked.filter("not _test"));
    model.save(folder);

    Dataset<Row> scored =
        model.transform(marked.filter("_test").filter(Frames.named(target).isNotNull()));
    String score =
        classify ? "accuracy " + accuracy(scored, target) : "RMSE " + rmse(scored, target);
    return "%s: %s on held-out rows; saved as %s/%s"
        .formatted(model.model(), score, folder, BackpropModel.FILE);
  }

  private static Object accuracy(Dataset<Row> scored, String target) {
    boolean numbers = Frames.givesNumbers(scored.schema().apply(target), Kind.CATEGORY);
    var truth = numbers ? Frames.named(target) : Frames.named(target).cast("string");
    var right = scored.col(numbers ? "prediction" : "predictedLabel").equalTo(truth);
    return scored.select(functions.avg(right.cast("double"))).first().get(0);
  }

  private static double rmse(Dataset<Row> scored, String target) {
    return new RegressionEvaluator()
        .evaluate(
            scored
                .select(Frames.named(target).cast("double").as("label"), scored.col("prediction"))
                .na()
                .drop());
  }
}
