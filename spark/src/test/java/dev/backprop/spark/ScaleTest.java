package dev.backprop.spark;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Table;
import dev.backprop.kernel.Backend;
import dev.backprop.model.Curves;
import dev.backprop.train.History;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.RDDInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What only a cluster meets: lost executors, full memory, and weights that must be averaged. */
@ExtendWith(Cluster.class)
class ScaleTest {
  @Test
  void aFitSurvivesTheDeathOfAnExecutorWithTheSameBits() {
    Table table = Data.messy(2000);
    Dataset<Row> data = Data.frame(table, 4, row -> row % 4);
    BackpropClassifier classifier =
        new BackpropClassifier().setInputCols(Data.INPUTS).setLabelCol("grade").setMaxIter(8);
    BackpropModel calm = classifier.fit(data);

    Set<Long> executors = Cluster.executorProcesses();
    ProcessHandle victim =
        ProcessHandle.current()
            .children()
            .filter(child -> executors.contains(child.pid()))
            .findFirst()
            .orElseThrow();
    BackpropModel shaken =
        classifier.fit(
            data,
            progress -> {
              if (progress.epoch() == 3) {
                assertThat(victim.destroyForcibly()).isTrue();
              }
            });

    assertThat(victim.isAlive()).isFalse();
    assertThat(shaken.model().provenance().curves().orElseThrow().epochs()).isEqualTo(8);
    assertThat(Data.weights(shaken)).containsExactly(Data.weights(calm));
    assertThat(calm.model().provenance().settings())
        .containsEntry("vectorBits", Integer.toString(Backend.vectorBits()));
  }

  @Test
  void moreDataThanTheExecutorsHeapsTrains() {
    int rows = 330_000;
    int levels = 250;
    assertThat(8L * rows * levels)
        .isGreaterThan(1024L * 1024 * Cluster.EXECUTORS * Cluster.HEAP_MB);
    Dataset<Row> data =
        Cluster.spark()
            .range(0, rows, 1, 2)
            .selectExpr("concat('k', id % 250) as key", "id % 250 % 7 as label");
    AtomicLong onDisk = new AtomicLong();
    BackpropModel model =
        new BackpropRegressor()
            .setInputCols("key")
            .setHidden(0)
            .setTrainer("traingd")
            .setTrainerSettings("rate=0.4")
            .setMaxIter(1)
            .fit(
                data,
                progress ->
                    onDisk.set(
                        Arrays.stream(Cluster.spark().sparkContext().getRDDStorageInfo())
                            .mapToLong(RDDInfo::diskSize)
                            .sum()));
    double[] losses = curves(model).column(History.LOSS);
    assertThat(losses[1]).isLessThan(losses[0]);
    assertThat(onDisk.get()).isPositive();
    assertThat(Cluster.context().getPersistentRDDs()).isEmpty();
  }

  @Test
  void averagedMiniBatchesLearnFromRowsSortedByClass() {
    // A ring around a disc, with each class in a partition of its own.
    Dataset<Row> data =
        Cluster.spark()
            .range(0, 20_000, 1, 2)
            .selectExpr("id >= 10000 as label", "if(id >= 10000, 2, 0.5) + rand(1) as r", "id")
            .withColumn("features", expr("array(r * cos(id), r * sin(id))"))
            .withColumn("held", expr("id % 10 = 0"));
    BackpropModel model =
        new BackpropClassifier()
            .setTrainer("adam")
            .setTrainerSettings("batch=32", "rate=0.02", "schedule=cosine")
            .setHidden(16)
            .setValidationIndicatorCol("held")
            .setNumPartitions(2)
            .setAverageEvery(100)
            .setMaxIter(2)
            .fit(data);
    assertThat(model.model().provenance().settings()).containsEntry("rows", "18000");
    assertThat(curves(model).column(History.VALIDATION)[2]).isLessThan(0.05);
    assertThat(model.transform(data).filter("predictedLabel != string(label)").count())
        .isLessThan(100);
  }

  private static Curves curves(BackpropModel model) {
    return model.model().provenance().curves().orElseThrow();
  }
}
