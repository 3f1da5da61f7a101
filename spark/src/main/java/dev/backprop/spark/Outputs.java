package dev.backprop.spark;

import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that scoring adds. With several targets, each name gets its target's as a suffix. */
final class Outputs {
  private Outputs() {}

  record Target(String name, boolean isClass, boolean hasInterval) {}

  /** What a column tells of its target. */
  enum Part {
    NUMBER,
    LOW,
    HIGH,
    LOG_PROBABILITIES,
    PROBABILITIES,
    CLASS,
    LABEL;

    DataType type() {
      return switch (this) {
        case LOG_PROBABILITIES, PROBABILITIES -> SQLDataTypes.VectorType();
        case LABEL -> DataTypes.StringType;
        default -> DataTypes.DoubleType;
      };
    }
  }

  record Output(String name, int target, Part part) {}

  static List<Output> of(ColumnParams<?> params, List<Target> targets) {
    List<Output> outputs = new ArrayList<>();
    String prediction = params.getOrDefault(params.predictionCol());
    for (int t = 0; t < targets.size(); t++) {
      Target target = targets.get(t);
      String suffix = targets.size() == 1 ? "" : "_" + target.name;
      if (target.isClass) {
        add(
            outputs,
            params.getOrDefault(params.rawPredictionCol()),
            suffix,
            t,
            Part.LOG_PROBABILITIES);
        add(outputs, params.getOrDefault(params.probabilityCol()), suffix, t, Part.PROBABILITIES);
        add(outputs, prediction, suffix, t, Part.CLASS);
        add(outputs, params.getOrDefault(params.predictedLabelCol()), suffix, t, Part.LABEL);
      } else {
        add(outputs, prediction, suffix, t, Part.NUMBER);
      }
      if (target.hasInterval) {
        add(outputs, prediction, suffix + "_low", t, Part.LOW);
        add(outputs, prediction, suffix + "_high", t, Part.HIGH);
      }
    }
    return outputs;
  }

  private static void add(List<Output> outputs, String name, String suffix, int target, Part part) {
    if (!name.isEmpty()) {
      outputs.add(new Output(name + suffix, target, part));
    }
  }

  /** A schema with the outputs added. None may replace a column. */
  static StructType appended(StructType schema, List<Output> outputs) {
    StructType whole = schema;
    for (Output output : outputs) {
      for (StructField field : whole.fields()) {
        if (field.name().equalsIgnoreCase(output.name)) {
          throw new BadInputException(
              "the DataFrame already has a column %s; drop it, or give the output another name"
                  .formatted(Words.quote(field.name())));
        }
      }
      whole = whole.add(output.name, output.part.type());
    }
    return whole;
  }
}
