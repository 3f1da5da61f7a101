package dev.backprop.spark;

import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;

/**
 * A model without state as a SQL function, so that Spark still prunes columns, pushes filters down
 * and streams.
 */
final class RowScoring implements UDF1<@Nullable Object, Vector> {
  private static final long serialVersionUID = 1;

  private final Broadcast<Shipped> model;
  private final String column;

  /** A task has its own copy of the function, but the driver's threads may share one. */
  private transient @Nullable Owned last;

  private record Owned(Thread thread, Scorer scorer) {}

  RowScoring(Broadcast<Shipped> model, String column) {
    this.model = model;
    this.column = column;
  }

  @Override
  public Vector call(@Nullable Object inputs) {
    Owned owned = last;
    if (owned == null || !owned.thread.equals(Thread.currentThread())) {
      owned = new Owned(Thread.currentThread(), new Scorer(model.value().model(), column));
      last = owned;
    }
    return owned.scorer.answer(inputs);
  }
}
