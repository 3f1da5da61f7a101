package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonWriter;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.UpdateRule;
import dev.backprop.testing.Outside;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PyTorchTest {
  private static final List<String> KINDS = List.of("dense", "elman", "gru", "lstm");
  private static final int CASES = 19;

  @Test
  void tenAdamStepsAgree(@TempDir Path folder) throws Exception {
    String python = Outside.python();
    List<Map<String, Object>> jobs = new ArrayList<>();
    for (String kind : KINDS) {
      Samples samples = samples(kind, FLOAT64);
      jobs.add(
          Map.of(
              "kind", kind,
              "sizes", List.of(5, 11, 3),
              "steps", samples.longest(),
              "weights", Arrays.stream(Examples.weights(network(kind))).boxed().toList(),
              "inputs", flat(samples.inputs()),
              "targets", flat(samples.targets())));
    }
    Path file = Files.writeString(folder.resolve("jobs.json"), JsonWriter.string(jobs));
    Path script = Path.of(getClass().getResource("adam_steps.py").toURI());
    JsonArray answers =
        JsonParser.array().from(Outside.run(folder, python, script.toString(), file.toString()));
    for (String kind : KINDS) {
      double[] expected =
          answers.getArray(KINDS.indexOf(kind)).stream()
              .mapToDouble(number -> ((Number) number).doubleValue())
              .toArray();
      assertThat(lossesAndWeights(kind, FLOAT64)).as(kind).containsExactly(expected, within(1e-11));
      assertThat(lossesAndWeights(kind, FLOAT32)).as(kind).containsExactly(expected, within(2e-5));
    }
  }

  private static double[] lossesAndWeights(String kind, Precision precision) {
    Network network = network(kind);
    double[] weights = Examples.weights(network);
    Descent descent =
        new Engine(network, samples(kind, precision), Examples.lossFor(network), 1)
            .descent(weights, UpdateRule.adam(0.9, 0.999, 1e-8, 0.1), CASES, 0, 1);
    double[] results = new double[10 + weights.length];
    for (int step = 0; step < 10; step++) {
      results[step] = descent.epoch(step, time -> 0.01);
    }
    descent.readWeights(weights);
    System.arraycopy(weights, 0, results, 10, weights.length);
    return results;
  }

  private static Network network(String kind) {
    Link in = Link.input(0);
    Layer hidden =
        switch (kind) {
          case "dense" -> Layer.dense(11, Activation.RELU, in);
          case "elman" -> Layer.dense(11, Activation.TANH, in, Link.layer(0).delayed(1));
          case "gru" -> Layer.gru(11, in);
          default -> Layer.lstm(11, in);
        };
    Activation last = kind.equals("dense") ? Activation.SOFTMAX : Activation.LINEAR;
    return new Network(List.of(5), List.of(hidden, Layer.dense(3, last, Link.layer(0))));
  }

  private static Samples samples(String kind, Precision precision) {
    int steps = kind.equals("dense") ? 1 : 6;
    return Examples.rows(network(kind), precision, CASES * steps)
        .sequences(
            IntStream.range(0, CASES).map(i -> i * steps).toArray(),
            IntStream.range(0, CASES).map(i -> steps).toArray(),
            0);
  }

  private static List<Double> flat(Rows rows) {
    return IntStream.range(0, rows.count())
        .boxed()
        .flatMap(row -> Arrays.stream(rows.row(row)).boxed())
        .toList();
  }
}
