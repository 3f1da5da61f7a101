package dev.backprop.train;

import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import org.junit.jupiter.api.Test;

/** NIST's Statistical Reference Datasets for nonlinear regression, from both official starts. */
class NistTest {
  private static final Map<String, ToDoubleBiFunction<double[], Double>> MODELS =
      Map.of(
          "Misra1a", (b, x) -> b[0] * (1 - exp(-b[1] * x)),
          "BoxBOD", (b, x) -> b[0] * (1 - exp(-b[1] * x)),
          "Bennett5", (b, x) -> b[0] * pow(b[1] + x, -1 / b[2]),
          "Eckerle4", (b, x) -> b[0] / b[1] * exp(-0.5 * pow((x - b[2]) / b[1], 2)),
          "MGH09", (b, x) -> b[0] * (x * x + x * b[1]) / (x * x + x * b[2] + b[3]),
          "Rat43", (b, x) -> b[0] / pow(1 + exp(b[1] - b[2] * x), 1 / b[3]),
          "Thurber",
              (b, x) ->
                  (b[0] + x * (b[1] + x * (b[2] + x * b[3])))
                      / (1 + x * (b[4] + x * (b[5] + x * b[6]))));

  /** The correct digits of the residual sum of squares, for each problem and start. */
  static Map<String, Double> digits(Trainer<LeastSquares> trainer) throws IOException {
    Map<String, Double> digits = new TreeMap<>();
    for (var model : MODELS.entrySet()) {
      List<String> lines = Files.readAllLines(Outside.data("nist-strd/" + model.getKey() + ".dat"));
      double[][] parameters = numbers(lines, " +b\\d =(.*)");
      double certified = numbers(lines, "Residual Sum of Squares:(.*)")[0][0];
      double[][] points = numbers(lines.subList(60, lines.size()), "(.*\\d.*)");
      LeastSquares problem =
          LeastSquares.of(
              parameters.length,
              points.length,
              (b, i) -> model.getValue().applyAsDouble(b, points[i][1]) - points[i][0]);
      for (int column : new int[] {0, 1}) {
        double[] start = Arrays.stream(parameters).mapToDouble(row -> row[column]).toArray();
        double sum = Training.of(trainer, problem).run(start).loss() * points.length;
        digits.put(model.getKey() + "/" + (column + 1), -Math.log10(Math.abs(sum / certified - 1)));
      }
    }
    return digits;
  }

  private static double[][] numbers(List<String> lines, String pattern) {
    return lines.stream()
        .filter(line -> line.matches(pattern))
        .map(line -> line.replaceFirst(pattern, "$1").strip().split("\\s+"))
        .map(words -> Arrays.stream(words).mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }

  @Test
  void levenbergMarquardtReachesTheCertifiedSums() throws IOException {
    Map<String, Double> digits = digits(Trainer.LM);
    assertThat(digits).hasSize(14);
    assertThat(digits.values().stream().filter(correct -> correct >= 6))
        .as(digits.toString())
        .hasSizeGreaterThanOrEqualTo(13);
  }
}
