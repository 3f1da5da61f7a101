package dev.backprop.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * The part that each column of a DataFrame plays in a fit.
 *
 * @param features the column of vectors, if there are no named inputs
 * @param heldOut the column that is true in the rows for validation
 */
record Roles(
    @Nullable StructField features,
    List<StructField> inputs,
    List<StructField> targets,
    @Nullable StructField weight,
    @Nullable StructField heldOut) {
  /** The named inputs, the targets and the weight. */
  List<StructField> scalars() {
    List<StructField> scalars = new ArrayList<>(inputs);
    scalars.addAll(targets);
    if (weight != null) {
      scalars.add(weight);
    }
    return scalars;
  }
}
