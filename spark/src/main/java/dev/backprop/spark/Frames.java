package dev.backprop.spark;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.timestamp_diff;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.when;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.functions;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds a DataFrame's columns, and brings Spark's many types down to doubles, text and vectors. */
final class Frames {
  private Frames() {}

  /** A column, found as a table's is: by its exact name, or without regard to case and spaces. */
  static StructField field(StructType schema, String name) {
    return schema.apply(header(schema).column(name).name());
  }

  static Optional<StructField> find(StructType schema, String name) {
    return header(schema).find(name).map(column -> schema.apply(column.name()));
  }

  /** The {@link #scalar} of each name. */
  static List<StructField> scalars(StructType schema, List<String> names) {
    Table header = header(schema);
    return names.stream().map(name -> scalar(schema.apply(header.column(name).name()))).toList();
  }

  private static Table header(StructType schema) {
    return Table.of(
        Arrays.stream(schema.fieldNames())
            .distinct()
            .map(dev.backprop.data.Column::numbers)
            .toList(),
        new Table.Origin("the DataFrame", true, List.of(), List.of()));
  }

  /** Refuses a column whose cells hold more than one value. */
  static StructField scalar(StructField field) {
    DataType type = field.dataType();
    if (!(type instanceof AtomicType) && !type.equals(DataTypes.NullType)) {
      throw wrongType(field, "numbers, text, booleans or dates; a vector goes in featuresCol");
    }
    return field;
  }

  /** The column itself, whatever dots or backticks its name has. */
  static Column named(String name) {
    return col("`" + name.replace("`", "``") + "`");
  }

  /** What a column's type and metadata say that it holds. Text is a category until it is seen. */
  static Kind kind(StructField field) {
    if (field.dataType() instanceof NumericType) {
      boolean indexed =
          field.metadata().contains("ml_attr") && Attribute.fromStructField(field).isNominal();
      return indexed ? Kind.CATEGORY : Kind.NUMBER;
    }
    if (isMoment(field)) {
      return Kind.DATE;
    }
    return field.dataType().equals(DataTypes.BooleanType) ? Kind.BOOLEAN : Kind.CATEGORY;
  }

  private static boolean isMoment(StructField field) {
    return List.of(DataTypes.DateType, DataTypes.TimestampType, DataTypes.TimestampNTZType)
        .contains(field.dataType());
  }

  /** Whether the {@link #values} of a column are doubles, and not text. */
  static boolean givesNumbers(StructField field, Kind wanted) {
    return field.dataType() instanceof NumericType
        || (wanted == Kind.DATE && isMoment(field))
        || (wanted == Kind.NUMBER && field.dataType().equals(DataTypes.BooleanType));
  }

  /** A column's values for an encoder of some kind. */
  static Column values(StructField field, Kind wanted) {
    Column column = named(field.name());
    if (!givesNumbers(field, wanted)) {
      return column.cast(DataTypes.StringType);
    }
    if (!isMoment(field)) {
      return column.cast(DataTypes.DoubleType);
    }
    // The session's wall clock, which is what a file of these rows would show.
    Column epoch = lit(LocalDateTime.of(1970, 1, 1, 0, 0));
    return timestamp_diff("MICROSECOND", epoch, column).divide(1e6);
  }

  /** A column that can put rows in order. Text cannot: "10" sorts before "9". */
  static Column times(StructField field) {
    if (!givesNumbers(field, Kind.DATE)) {
      throw wrongType(field, "numbers, dates or timestamps to put the rows in order; cast it");
    }
    return named(field.name());
  }

  /** A column of vectors, or of arrays of numbers, as vectors. */
  static Column vectors(StructField field) {
    Column column = named(field.name());
    if (field.dataType().equals(SQLDataTypes.VectorType())) {
      return column;
    }
    if (field.dataType() instanceof ArrayType array && array.elementType() instanceof NumericType) {
      Column filled =
          transform(column, x -> coalesce(x.cast(DataTypes.DoubleType), lit(Double.NaN)));
      return when(column.isNotNull(), functions.array_to_vector(filled));
    }
    throw wrongType(field, "vectors or arrays of numbers; single values go in inputCols");
  }

  /** The numbers of a vector, which are not to be changed. */
  static double[] numbers(Vector vector, int size, String column) {
    if (vector.size() != size) {
      throw new BadInputException(
          "column %s has a vector of %s numbers, but every one must have %s"
              .formatted(Words.quote(column), vector.size(), size));
    }
    return vector.toArray();
  }

  static BadInputException wrongType(StructField field, String wanted) {
    return new BadInputException(
        "column %s is of type %s, but must hold %s"
            .formatted(Words.quote(field.name()), field.dataType().simpleString(), wanted));
  }
}
