package dev.backprop.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.rand;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.model.Curves;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.model.Recipe;
import dev.backprop.train.Progress;
import dev.backprop.train.Result;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Training;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One fit: surveys the rows, caches them encoded, and runs an ordinary trainer on the driver. */
final class ClusterFit implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterFit.class);

  /** Fewer rows than this are not worth a partition of their own in mini-batch training. */
  private static final int ROWS_PER_WORKER = 10_000;

  private final BackpropEstimator<?> settings;
  private final List<String> notes = new ArrayList<>();
  private final List<Shards> cached = new ArrayList<>();
  private final Preparation prepared;
  private final Recipe recipe;
  private final Member first;
  private final Broadcast<Shipped> shipped;

  ClusterFit(BackpropEstimator<?> settings, Dataset<?> data) {
    this.settings = settings;
    Roles roles = settings.roles(data.schema());
    prepared = Preparation.of(data, roles, settings.kinds(data.schema(), roles), notes::add);
    Encoding encoding = prepared.encoding(settings.scalingMethod());
    Decoding decoding = prepared.decoding(settings.scalingMethod());
    long rows = prepared.survey().rows;
    recipe = settings.choices(rows).recipe(encoding.width(), decoding, rows);
    double[] weights = recipe.firstWeights(settings.getSeed());
    first = Member.of(encoding, recipe.network(), weights, recipe.precision(), decoding);
    shipped = new Shipped(Model.of(first)).broadcast(data);
    if (prepared.survey().vectorBits == 0) {
      notes.add(
          "an executor has no vector kernels, so training is several times slower; start its JVM"
              + " with --add-modules=jdk.incubator.vector");
    }
    notes.forEach(LOG::warn);
  }

  /** Caches the training rows, and gives their loss. */
  ClusterObjective objective() {
    return cache(arranged(prepared.source().training()), "training");
  }

  private ClusterObjective cache(Dataset<Row> rows, String purpose) {
    Shards shards =
        Shards.of(rows.javaRDD(), prepared.source().layout(), shipped, prepared.meanWeight());
    cached.add(shards);
    if (shards.mostRows() == 0) {
      throw new BadInputException("the DataFrame has no " + purpose + " row with a target");
    }
    return new ClusterObjective(shards, settings.getAverageEvery());
  }

  /**
   * Sums do not depend on where the rows lie. Averaged weights do: data that is sorted by time or
   * class would teach each partition something else, so those rows are dealt out at random.
   */
  private Dataset<Row> arranged(Dataset<Row> rows) {
    int partitions = settings.getNumPartitions();
    if (recipe.trainer().needs() != Stepwise.class) {
      return partitions == 0 ? rows : rows.repartition(partitions);
    }
    if (partitions == 0) {
      int cores = rows.sparkSession().sparkContext().defaultParallelism();
      partitions = (int) Math.max(1, Math.min(cores, prepared.survey().rows / ROWS_PER_WORKER));
    }
    return rows.withColumn("place", rand(settings.getSeed()))
        .repartition(partitions, col("place"))
        .sortWithinPartitions("place")
        .drop("place");
  }

  Model run(Consumer<Progress> listener) {
    ClusterObjective objective = objective();
    double unit = recipe.lossUnit(first.decoding());
    Training training =
        Training.of(recipe.trainer(), objective)
            .seed(settings.getSeed())
            .listener(p -> LOG.info("epoch {}: loss {}", p.epoch(), p.loss() * unit))
            .listener(listener);
    for (Dataset<Row> held : prepared.source().validation()) {
      training.validation(cache(held, "validation"));
    }
    Result result = training.run(first.weights());
    recipe.caution(result, settings.getSeed(), objective::value).ifPresent(this::note);
    Member trained =
        Member.of(
            first.encoding(),
            first.network(),
            result.weights(),
            first.precision(),
            first.decoding());
    return Model.of(trained)
        .withProvenance(
            Provenance.NONE
                .withSettings(record())
                .withNotes(notes)
                .withCurves(Curves.of(result.history(), result.bestEpoch(), result.stop(), unit)));
  }

  private void note(String note) {
    notes.add(note);
    LOG.warn(note);
  }

  private Map<String, String> record() {
    Map<String, String> record = new LinkedHashMap<>();
    record.put("source", "Spark");
    record.put("rows", Long.toString(prepared.survey().rows));
    record.put("vectorBits", Integer.toString(prepared.survey().vectorBits));
    record.put("trainer", recipe.trainer().name());
    record.put("loss", recipe.loss().name());
    record.putAll(recipe.trainer().settings());
    record.put("seed", Long.toString(settings.getSeed()));
    return record;
  }

  @Override
  public void close() {
    cached.forEach(Shards::close);
    shipped.unpersist(false);
  }
}
