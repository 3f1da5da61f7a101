package dev.backprop.spark;

import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Numbers;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Scores one row at a time, on one thread. A recurrent model's state runs on from row to row. */
final class Scorer {
  private final Predictor predictor;
  private final Encoding encoding;
  private final List<Encoder> encoders;
  private final String column;
  private final double[] raw;
  private final double[] outputs;

  /**
   * The words that meant a missing value in the model's training file, and those that are numbers.
   */
  private final List<String> missingWords;

  private final double[] missingNumbers;

  /** The targets whose reach is part of an answer: all of them, or none. */
  private final int reaches;

  /** A scorer whose messages name this column of vectors. */
  Scorer(Model model, String column) {
    this.column = column;
    predictor = model.predictor();
    encoding = model.encoding();
    encoders = encoding.encoders();
    raw = new double[predictor.inputs()];
    outputs = new double[predictor.outputs()];
    missingWords =
        model.section("reading").map(json -> json.getArray("missing")).stream()
            .flatMap(List::stream)
            .map(String::valueOf)
            .toList();
    missingNumbers =
        missingWords.stream().mapToDouble(word -> Numbers.parse(word.replace(',', '.'))).toArray();
    reaches = model.calibration().intervals().isEmpty() ? 0 : model.targets().size();
  }

  /**
   * The predictor's outputs, followed by each target's reach if the model has intervals.
   *
   * @param inputs a vector that is a raw row, a row with a value for each encoder, or null
   */
  Vector answer(@Nullable Object inputs) {
    predictor.predict(toRaw(inputs), outputs);
    double[] answer = Arrays.copyOf(outputs, outputs.length + reaches);
    for (int target = 0; target < reaches; target++) {
      answer[outputs.length + target] = predictor.reach(target);
    }
    return new DenseVector(answer);
  }

  private double[] toRaw(@Nullable Object inputs) {
    if (inputs instanceof Vector vector) {
      double[] numbers = Frames.numbers(vector, raw.length, column);
      if (missingWords.isEmpty()) {
        return numbers;
      }
      Arrays.setAll(raw, i -> marksMissing(numbers[i]) ? Double.NaN : numbers[i]);
    } else if (inputs instanceof Row row) {
      for (int e = 0; e < encoders.size(); e++) {
        Object value = row.get(e);
        boolean missing = value == null || (!missingWords.isEmpty() && marksMissing(value));
        encoders.get(e).toRaw(missing ? null : value, raw, encoding.rawStart(e));
      }
    } else {
      Arrays.fill(raw, Double.NaN);
    }
    return raw;
  }

  private boolean marksMissing(Object value) {
    double number = value instanceof Double given ? given : Numbers.parse(value.toString());
    for (int i = 0; i < missingNumbers.length; i++) {
      if (number == missingNumbers[i]
          || (value instanceof String text && text.strip().equalsIgnoreCase(missingWords.get(i)))) {
        return true;
      }
    }
    return false;
  }
}
