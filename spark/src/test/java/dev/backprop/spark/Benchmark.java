package dev.backprop.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Rng;
import dev.backprop.net.Init;
import dev.ludovic.netlib.blas.BLAS;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.ml.Transformer;
import org.apache.spark.ml.classification.MultilayerPerceptronClassifier;
import org.apache.spark.ml.evaluation.MulticlassClassificationEvaluator;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** What {@code bench/spark} runs. Its settings are system properties. */
final class Benchmark {
  private static final int ROWS = Integer.getInteger("rows", 1_000_000);
  private static final int ITERATIONS = Integer.getInteger("iterations", 20);
  private static final int[] LAYERS = numbers("layers", "20,32,16,4");
  private static final int[] BLOCK_SIZES = numbers("blockSizes", "1024");

  private final SparkSession spark =
      SparkSession.builder().config("spark.ui.enabled", false).getOrCreate();
  private final int cores = spark.sparkContext().defaultParallelism();

  private Benchmark() {}

  public static void main(String[] args) {
    Benchmark benchmark = new Benchmark();
    for (String part : args) {
      switch (part) {
        case "backprop" -> benchmark.ours();
        case "mlp" -> benchmark.theirs();
        case "cost" -> benchmark.cost();
        case "squares" -> benchmark.squares();
        default ->
            throw new IllegalArgumentException(
                "the parts are backprop, mlp, cost and squares, not " + part);
      }
    }
    benchmark.spark.stop();
  }

  private static int[] numbers(String property, String usual) {
    return Arrays.stream(System.getProperty(property, usual).split(",", -1))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  private void ours() {
    for (String activation : System.getProperty("activations", "logistic").split(",", -1)) {
      race(
          "backprop, " + activation,
          (data, iterations) ->
              new BackpropClassifier()
                  .setHidden(Arrays.copyOfRange(LAYERS, 1, LAYERS.length - 1))
                  .setActivation(activation)
                  .setMaxIter(iterations)
                  .fit(data));
    }
  }

  private void theirs() {
    for (int blockSize : BLOCK_SIZES) {
      race(
          "mlp, " + BLAS.getInstance().getClass().getSimpleName() + ", blocks of " + blockSize,
          (data, iterations) ->
              new MultilayerPerceptronClassifier()
                  .setLayers(LAYERS)
                  .setBlockSize(blockSize)
                  .setSeed(1)
                  .setTol(0)
                  .setMaxIter(iterations)
                  .fit(data));
    }
  }

  private interface Learner {
    Transformer fit(Dataset<Row> data, int iterations);
  }

  /** Times two whole fits, of which the first also warms the JIT, and the scoring of every row. */
  private void race(String name, Learner learner) {
    Dataset<Row> data = data(ROWS, cores);
    double first = median(1, () -> learner.fit(data, ITERATIONS));
    long start = System.nanoTime();
    Transformer model = learner.fit(data, ITERATIONS);
    double second = (System.nanoTime() - start) / 1e9;
    double loss =
        new MulticlassClassificationEvaluator()
            .setMetricName("logLoss")
            .evaluate(model.transform(data));
    double scoring = median(3, () -> model.transform(data).select(sum(col("prediction"))).first());
    print(
        "%s: first fit %.2f s, second %.2f s, loss %.4f, scoring %.3f s",
        name, first, second, loss, scoring);
  }

  /** Normal inputs, whose class is the largest of some noisy, bent projections. Spark caches it. */
  private Dataset<Row> data(int rows, int partitions) {
    StructType schema =
        new StructType().add("features", SQLDataTypes.VectorType()).add("label", "double");
    String name = "rows_" + rows + "_in_" + partitions;
    if (!spark.catalog().tableExists(name)) {
      spark
          .range(0, rows, 1, partitions)
          .map((MapFunction<Long, Row>) Benchmark::row, Encoders.row(schema))
          .createOrReplaceTempView(name);
      spark.table(name).cache().count();
    }
    return spark.table(name);
  }

  private static Row row(long index) {
    Rng random = new Rng(Rng.derive(1, index));
    double[] inputs = new double[LAYERS[0]];
    Arrays.setAll(inputs, i -> random.nextGaussian());
    Rng teacher = new Rng(2);
    double label = 0;
    double best = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < LAYERS[LAYERS.length - 1]; k++) {
      double straight = 0;
      double bent = 0;
      for (double input : inputs) {
        straight += input * (teacher.nextDouble() - 0.5);
        bent += input * (teacher.nextDouble() - 0.5);
      }
      double score = straight + Math.abs(bent) + 0.3 * random.nextGaussian();
      label = score > best ? k : label;
      best = Math.max(best, score);
    }
    return RowFactory.create(Vectors.dense(inputs), label);
  }

  /** The seconds of one pass, against rows, weights and tasks. */
  private void cost() {
    for (int[] shape :
        new int[][] {
          {ROWS, cores, 32, 16},
          {ROWS / 4, cores, 32, 16},
          {ROWS / 4, 1, 32, 16},
          {ROWS / 4, cores, 128, 64},
          {1000, cores, 32, 16},
          {1000, 32, 32, 16}
        }) {
      pass("gradient", shape);
    }
  }

  /** The seconds of one pass for J'J. */
  private void squares() {
    for (int[] shape : new int[][] {{ROWS / 4, cores, 8}, {ROWS / 4, cores, 16}}) {
      pass("J'J", shape);
    }
  }

  /** Times a pass at a shape: rows, partitions and hidden layers. */
  private void pass(String kind, int[] shape) {
    int[] hidden = Arrays.copyOfRange(shape, 2, shape.length);
    boolean gradient = kind.equals("gradient");
    BackpropEstimator<?> estimator = gradient ? new BackpropClassifier() : new BackpropRegressor();
    estimator.setPrecision(gradient ? "float32" : "float64");
    Dataset<Row> data = data(shape[0], shape[1]);
    long start = System.nanoTime();
    try (ClusterFit fit = new ClusterFit(estimator.setHidden(hidden), data)) {
      ClusterObjective objective = fit.objective();
      double preparing = (System.nanoTime() - start) / 1e9;
      double[] weights = Init.GLOROT.draw(objective.network(), 1);
      double[] slopes = new double[weights.length];
      NormalEquations equations = new NormalEquations(gradient ? 1 : weights.length, 1);
      double seconds =
          median(
              3,
              () ->
                  gradient
                      ? objective.gradient(weights, slopes)
                      : objective.linearize(weights, equations));
      print(
          "%s: %,d rows, %d tasks, %,d weights: %.3f s, after %.2f s to prepare",
          kind, shape[0], shape[1], weights.length, seconds, preparing);
    }
  }

  private static double median(int runs, Supplier<?> job) {
    double[] seconds = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      Object unused = job.get();
      seconds[run] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return seconds[runs / 2];
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
