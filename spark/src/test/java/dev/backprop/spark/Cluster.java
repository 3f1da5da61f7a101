package dev.backprop.spark;

import dev.backprop.testing.Outside;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The cluster that all the tests share: a master and two workers in this JVM, and an executor
 * process for each worker, on loopback. It stops when the last test has run.
 */
final class Cluster implements BeforeAllCallback {
  static final int EXECUTORS = 2;
  static final int HEAP_MB = 300;

  private static SparkSession spark;

  static SparkSession spark() {
    return spark;
  }

  static JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  /** The processes in which some tasks ran. */
  static Set<Long> executorProcesses() {
    List<Integer> tasks = Collections.nCopies(4 * EXECUTORS, 0);
    return new TreeSet<>(
        context()
            .parallelize(tasks, tasks.size())
            .map(x -> ProcessHandle.current().pid())
            .collect());
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Cluster.class, key -> start());
  }

  private static AutoCloseable start() {
    Path home = Path.of(System.getenv("SPARK_HOME"));
    try {
      Files.createDirectories(home.resolve("jars"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Path quickStart = Outside.project("cli/src/dist/jvm.options");
    spark =
        SparkSession.builder()
            .master("local-cluster[%d,1,%d]".formatted(EXECUTORS, HEAP_MB))
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.executor.memory", HEAP_MB + "m")
            .config("spark.testing.reservedMemory", 100L << 20)
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", "-XX:+UseSerialGC \"@" + quickStart + "\"")
            // A busy machine must not look like a dead one.
            .config("spark.worker.timeout", 600)
            .config("spark.network.timeout", "600s")
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.cores.max", EXECUTORS)
            .config("spark.locality.wait", 0)
            .config("spark.shuffle.io.maxRetries", 0)
            .config("spark.sql.shuffle.partitions", EXECUTORS)
            .config("spark.sql.session.timeZone", "Asia/Tokyo")
            .config("spark.sql.warehouse.dir", home.resolve("warehouse").toString())
            .getOrCreate();
    return () -> {
      spark.stop();
      ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
    };
  }
}
