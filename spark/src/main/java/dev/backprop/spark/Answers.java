package dev.backprop.spark;

import static org.apache.spark.sql.functions.udf;

import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Numbers;
import dev.backprop.model.Model;
import dev.backprop.spark.Outputs.Output;
import dev.backprop.spark.Outputs.Part;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.DenseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.Metadata;

/** Takes each output column from a {@link Scorer#answer}. Spark computes only those in use. */
final class Answers {
  /** Whole numbers below this are taken to be what Spark's classes are: indices. */
  private static final int MOST_INDEXED = 1000;

  private Answers() {}

  static Column column(Model model, Output output, Column answer) {
    Decoder decoder = model.decoding().decoders().get(output.target());
    int at = model.decoding().outputStart(output.target());
    UDF1<Vector, ?> reader =
        decoder instanceof LabelDecoder labels
            ? ofClass(output.part(), at, labels.labels())
            : ofNumber(output.part(), at, model.decoding().width() + output.target());
    return udf(reader, output.part().type())
        .withName(output.name())
        .apply(answer)
        .as(output.name(), metadata(model, output));
  }

  private static UDF1<Vector, ?> ofNumber(Part part, int at, int reachAt) {
    return switch (part) {
      case LOW -> answer -> answer.apply(at) - answer.apply(reachAt);
      case HIGH -> answer -> answer.apply(at) + answer.apply(reachAt);
      default -> answer -> answer.apply(at);
    };
  }

  private static UDF1<Vector, ?> ofClass(Part part, int at, List<String> labels) {
    String[] texts = labels.toArray(new String[0]);
    double[] numbers = numbers(labels);
    int[] places = places(labels);
    int size = size(places);
    return switch (part) {
      case CLASS -> answer -> numbers[likeliest(answer, at, numbers.length)];
      case LABEL -> answer -> texts[likeliest(answer, at, texts.length)];
      case PROBABILITIES -> answer -> new DenseVector(spread(answer, at, places, size));
      default ->
          answer -> {
            double[] values = spread(answer, at, places, size);
            Arrays.setAll(values, i -> Math.log(Math.max(values[i], Double.MIN_NORMAL)));
            return new DenseVector(values);
          };
    };
  }

  /**
   * What Spark's stages read of a column: the length of its vectors, or the names of its classes.
   */
  private static Metadata metadata(Model model, Output output) {
    if (model.decoding().decoders().get(output.target()) instanceof LabelDecoder decoder) {
      List<String> labels = decoder.labels();
      if (output.part() == Part.PROBABILITIES || output.part() == Part.LOG_PROBABILITIES) {
        return new AttributeGroup(output.name(), size(places(labels))).toMetadata();
      }
      if (output.part() == Part.CLASS && !areNumbers(labels)) {
        return NominalAttribute.defaultAttr()
            .withValues(labels.toArray(new String[0]))
            .toMetadata();
      }
    }
    return Metadata.empty();
  }

  private static boolean areNumbers(List<String> labels) {
    return labels.stream().mapToDouble(Numbers::parse).allMatch(Double::isFinite);
  }

  /** Each class as a number: its label if all are numbers, and else its index. */
  private static double[] numbers(List<String> labels) {
    return areNumbers(labels)
        ? labels.stream().mapToDouble(Numbers::parse).toArray()
        : IntStream.range(0, labels.size()).asDoubleStream().toArray();
  }

  /**
   * Each class's place in a vector. Spark's evaluators look there by the label itself, so a class
   * that training never saw must leave a gap.
   */
  private static int[] places(List<String> labels) {
    double[] numbers = numbers(labels);
    boolean indices =
        Arrays.stream(numbers).allMatch(x -> x >= 0 && x < MOST_INDEXED && x == Math.rint(x));
    return IntStream.range(0, numbers.length).map(i -> indices ? (int) numbers[i] : i).toArray();
  }

  private static int size(int[] places) {
    return Arrays.stream(places).max().orElseThrow() + 1;
  }

  private static double[] spread(Vector answer, int at, int[] places, int size) {
    double[] values = new double[size];
    for (int i = 0; i < places.length; i++) {
      values[places[i]] += answer.apply(at + i);
    }
    return values;
  }

  private static int likeliest(Vector answer, int at, int count) {
    return Vectors.largest(answer.toArray(), at, at + count) - at;
  }
}
