package dev.backprop.spark;

import dev.backprop.data.LabelDecoder;
import dev.backprop.model.Member;
import dev.backprop.net.Loss;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;

/**
 * Rows that are encoded for one network and cached on the executors, on disk where memory runs out.
 * Spark rebuilds a lost partition from the DataFrame.
 */
final class Shards implements AutoCloseable {
  /** Up to this many numbers ride with the tasks, which spares each pass a broadcast. */
  private static final int FEW_NUMBERS = 1 << 15;

  /** What a task knows of its partition. */
  record Shard(int index, long rows, Iterator<Block> blocks, Member member) {}

  /** The work of one task, given the numbers that the driver sent. */
  interface Job extends Serializable {
    Total run(Shard shard, double[] numbers);
  }

  private interface Parcel extends Supplier<double[]>, Serializable {}

  private final JavaRDD<Block> blocks;
  private final Broadcast<Shipped> model;
  private final long[] rows;

  private Shards(JavaRDD<Block> blocks, Broadcast<Shipped> model, long[] rows) {
    this.blocks = blocks;
    this.model = model;
    this.rows = rows;
  }

  /**
   * Packs and caches the rows.
   *
   * @param model gives the encoders, the network and the precision
   * @param meanWeight see {@link Block#pack}
   */
  static Shards of(JavaRDD<Row> rows, Layout layout, Broadcast<Shipped> model, double meanWeight) {
    JavaRDD<Block> blocks =
        rows.mapPartitions(part -> pack(part, layout, member(model), meanWeight))
            .setName("Backprop blocks")
            .persist(StorageLevel.MEMORY_AND_DISK());
    boolean counted = false;
    try {
      List<Long> counts = blocks.mapPartitions(Shards::count).collect();
      counted = true;
      return new Shards(blocks, model, counts.stream().mapToLong(Long::longValue).toArray());
    } finally {
      if (!counted) {
        blocks.unpersist(false);
      }
    }
  }

  private static Iterator<Block> pack(
      Iterator<Row> rows, Layout layout, Member member, double meanWeight) {
    int width = member.network().inputs() + member.network().outputs();
    return layout
        .read(rows, width, table -> Block.pack(table, member, meanWeight))
        .flatMap(List::stream)
        .iterator();
  }

  private static Iterator<Long> count(Iterator<Block> blocks) {
    long rows = 0;
    while (blocks.hasNext()) {
      rows += blocks.next().rows;
    }
    return Collections.singleton(rows).iterator();
  }

  private static Member member(Broadcast<Shipped> model) {
    return model.value().model().members().get(0);
  }

  Member member() {
    return member(model);
  }

  /** Cross-entropy for a class, and the squared error for numbers. */
  static Loss loss(Member member) {
    return member.decoding().decoders().get(0) instanceof LabelDecoder
        ? Loss.CROSS_ENTROPY
        : Loss.SQUARED_ERROR;
  }

  /** The rows of the largest partition. */
  long mostRows() {
    return Arrays.stream(rows).max().orElse(0);
  }

  /**
   * Sends some numbers to every partition, and adds up what a job makes of them.
   *
   * @param resultSize how many numbers the job returns
   */
  Total sum(double[] numbers, double resultSize, Job job) {
    if (numbers.length <= FEW_NUMBERS) {
      return sum(blocks, model, rows, () -> numbers, resultSize, job);
    }
    Broadcast<double[]> sent =
        JavaSparkContext.fromSparkContext(blocks.context()).broadcast(numbers);
    try {
      return sum(blocks, model, rows, sent::value, resultSize, job);
    } finally {
      sent.destroy();
    }
  }

  private static Total sum(
      JavaRDD<Block> blocks,
      Broadcast<Shipped> model,
      long[] rows,
      Parcel numbers,
      double resultSize,
      Job job) {
    return Tree.aggregate(
        blocks,
        (index, part) -> job.run(new Shard(index, rows[index], part, member(model)), numbers.get()),
        Total::merge,
        Double.BYTES * resultSize);
  }

  @Override
  public void close() {
    blocks.unpersist(false);
  }
}
