package dev.backprop.spark;

import dev.backprop.data.Column;
import dev.backprop.data.Summary;
import dev.backprop.data.Table;
import dev.backprop.data.Weights;
import dev.backprop.kernel.Backend;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Row;

/** What one pass learns of the training rows: all that fitting the encoders needs. */
final class Survey implements Serializable {
  private static final long serialVersionUID = 1;

  /** A summary is mostly its sample of 4,096 values. */
  private static final double SUMMARY_BYTES = 33_000;

  /**
   * Of each of the layout's columns, in the rows that have a target; empty if there are no rows.
   */
  private final Summary[] summaries;

  /** The rows that have a target, and those that have none. */
  final long rows;

  final long unlabelled;

  /** The narrowest vectors that any task's kernels have; 0 for plain loops. */
  final int vectorBits;

  private Survey(Summary[] summaries, long rows, long unlabelled, int vectorBits) {
    this.summaries = summaries;
    this.rows = rows;
    this.unlabelled = unlabelled;
    this.vectorBits = vectorBits;
  }

  static Survey of(JavaRDD<Row> rows, Layout layout) {
    if (rows.getNumPartitions() == 0) {
      return empty();
    }
    return Tree.aggregate(
        rows,
        (index, part) ->
            layout.read(part, 0, table -> of(table, layout)).reduce(empty(), Survey::merge),
        Survey::merge,
        SUMMARY_BYTES * layout.columns());
  }

  private static Survey empty() {
    return new Survey(new Summary[0], 0, 0, Backend.vectorBits());
  }

  private static Survey of(Table table, Layout layout) {
    List<Column> columns = table.columns();
    BitSet labelled = new BitSet();
    for (Column target : columns.subList(layout.inputs(), layout.inputs() + layout.targets())) {
      Arrays.stream(table.completeRows(List.of(target.name()))).forEach(labelled::set);
    }
    if (layout.weighted()) {
      Weights.of(columns.get(columns.size() - 1)); // Refuses a negative or missing one.
    }
    int[] rows = labelled.stream().toArray();
    Summary[] summaries = columns.stream().map(c -> Summary.of(c, rows)).toArray(Summary[]::new);
    return new Survey(summaries, rows.length, table.rowCount() - rows.length, Backend.vectorBits());
  }

  private Survey merge(Survey other) {
    Summary[] both = summaries.length == 0 ? other.summaries : summaries.clone();
    for (int i = 0; i < Math.min(summaries.length, other.summaries.length); i++) {
      both[i] = summaries[i].merge(other.summaries[i]);
    }
    return new Survey(
        both,
        rows + other.rows,
        unlabelled + other.unlabelled,
        Math.min(vectorBits, other.vectorBits));
  }

  List<Summary> summaries() {
    return List.of(summaries);
  }
}
