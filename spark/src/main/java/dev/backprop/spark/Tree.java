package dev.backprop.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import scala.Tuple2;

/**
 * Tree aggregation in a fixed order. Spark's own merges results as they arrive, so that a sum's
 * last bits vary from run to run, and a long fit magnifies that into another model.
 */
final class Tree {
  /** The most that one task, or the driver, receives at once; but it always takes two parts. */
  private static final double MOST_BYTES = 64e6;

  private static final int MOST_PARTS = 32;

  private Tree() {}

  /** Merges two parts, and may change the first. */
  interface Merge<T> extends Serializable {
    T apply(T first, T second);
  }

  /**
   * Merges, in the order of the partitions, what each makes of its index and its elements.
   *
   * @param bytes about the size of a part
   */
  static <E, T> T aggregate(
      JavaRDD<E> data, Function2<Integer, Iterator<E>, T> part, Merge<T> merge, double bytes) {
    int fanIn = (int) Math.max(2, Math.min(MOST_PARTS, MOST_BYTES / bytes));
    JavaRDD<Tuple2<Integer, T>> parts = each(data, part);
    while (parts.getNumPartitions() > fanIn) {
      Neighbours groups = new Neighbours(parts.getNumPartitions(), fanIn);
      parts =
          each(
              JavaPairRDD.fromJavaRDD(parts)
                  .repartitionAndSortWithinPartitions(groups)
                  .rdd()
                  .toJavaRDD(),
              (index, group) -> fold(group, merge));
    }
    return fold(parts.collect().iterator(), merge);
  }

  private static <E, T> JavaRDD<Tuple2<Integer, T>> each(
      JavaRDD<E> data, Function2<Integer, Iterator<E>, T> part) {
    return data.mapPartitionsWithIndex(
        (index, elements) -> List.of(new Tuple2<>(index, part.call(index, elements))).iterator(),
        false);
  }

  private static <T> T fold(Iterator<Tuple2<Integer, T>> parts, Merge<T> merge) {
    T whole = parts.next()._2();
    while (parts.hasNext()) {
      whole = merge.apply(whole, parts.next()._2());
    }
    return whole;
  }

  /** Sends the parts of each run of neighbouring partitions to one task. */
  private static final class Neighbours extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int parts;
    private final int fanIn;

    Neighbours(int parts, int fanIn) {
      this.parts = parts;
      this.fanIn = fanIn;
    }

    @Override
    public int numPartitions() {
      return (parts + fanIn - 1) / fanIn;
    }

    @Override
    public int getPartition(Object index) {
      return (Integer) index / fanIn;
    }
  }
}
