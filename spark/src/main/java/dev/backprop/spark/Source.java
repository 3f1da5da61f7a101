package dev.backprop.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.size;

import dev.backprop.data.Kind;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.functions;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/**
 * The rows of a fit, and how to read them as tables.
 *
 * @param training rows of the layout's fields
 * @param validation the same, of the rows that are held out; none or one
 */
record Source(Layout layout, Dataset<Row> training, List<Dataset<Row>> validation) {
  static Source of(Dataset<?> data, Roles roles, Map<String, Kind> kinds) {
    List<Layout.Field> fields = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (StructField field : roles.scalars()) {
      Kind kind = kinds.getOrDefault(field.name(), Frames.kind(field));
      fields.add(new Layout.Field(field.name(), kind, Frames.givesNumbers(field, kind)));
      columns.add(Frames.values(field, kind).as("c" + columns.size()));
    }
    List<String> slots = List.of();
    String vector = "";
    if (roles.features() != null) {
      vector = roles.features().name();
      slots = slots(data, roles.features(), roles.scalars());
      columns.add(Frames.vectors(roles.features()).as("vector"));
    }
    Layout layout =
        new Layout(vector, slots, fields, roles.targets().size(), roles.weight() != null);
    Column[] selected = columns.toArray(new Column[0]);
    if (roles.heldOut() == null) {
      return new Source(layout, data.select(selected), List.of());
    }
    Column held = coalesce(Frames.named(roles.heldOut().name()), lit(false));
    return new Source(
        layout,
        data.filter(held.equalTo(false)).select(selected),
        List.of(data.filter(held).select(selected)));
  }

  /** A name for each number of the vectors: a VectorAssembler's own, or else features_0, .... */
  private static List<String> slots(Dataset<?> data, StructField field, List<StructField> others) {
    AttributeGroup group =
        field.dataType().equals(SQLDataTypes.VectorType())
            ? AttributeGroup.fromStructField(field)
            : new AttributeGroup(field.name());
    int size = group.size() >= 0 ? group.size() : firstSize(data, field);
    if (size == 0 || size > Layout.MOST_SLOTS) {
      throw new BadInputException(
          "the vectors of column %s must have 1 to 100,000 numbers, but have %s"
              .formatted(Words.quote(field.name()), size));
    }
    List<String> names = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    others.forEach(other -> taken.add(other.name()));
    for (int i = 0; group.attributes().isDefined() && i < size; i++) {
      if (group.getAttr(i).name().isDefined() && taken.add(group.getAttr(i).name().get())) {
        names.add(group.getAttr(i).name().get());
      }
    }
    return names.size() == size
        ? Collections.unmodifiableList(names)
        : IntStream.range(0, size).mapToObj(i -> field.name() + "_" + i).toList();
  }

  private static int firstSize(Dataset<?> data, StructField field) {
    List<Row> first =
        data.filter(Frames.named(field.name()).isNotNull())
            .select(size(functions.vector_to_array(Frames.vectors(field), "float64")))
            .takeAsList(1);
    if (first.isEmpty()) {
      throw new BadInputException(
          "the DataFrame has no row with a value of " + Words.quote(field.name()));
    }
    return first.get(0).getInt(0);
  }
}
