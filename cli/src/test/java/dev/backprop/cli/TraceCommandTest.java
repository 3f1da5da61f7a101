package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceCommandTest {
  @TempDir Path folder;
  private Path model;
  private Path data;

  /** The 2-2-1 example of docs/trace.md. */
  @BeforeEach
  void saveTheExample() throws IOException {
    Network network = Network.feedforward(Activation.LOGISTIC, Activation.LOGISTIC, 2, 2, 1);
    double[] weights = {0.1, -0.2, 0.5, -0.3, 0.2, 0.8, 0.05, 0.7, -0.4};
    model = folder.resolve("small.model");
    Model.of(network, weights, Precision.FLOAT64).save(model);
    data = Files.writeString(folder.resolve("case.csv"), "x1,x2,y1\n1,0.5,1\n0,0,\n");
  }

  private static double logistic(double sum) {
    return 1 / (1 + Math.exp(-sum));
  }

  private static void assertClose(JsonArray actual, double... expected) {
    assertThat(actual.stream().mapToDouble(x -> ((Number) x).doubleValue()).toArray())
        .containsExactly(expected, within(1e-12));
  }

  @Test
  void agreesWithTheFormulas() {
    double h1 = logistic(0.1 + 0.5 * 1 + 0.2 * 0.5);
    double h2 = logistic(-0.2 - 0.3 * 1 + 0.8 * 0.5);
    double y = logistic(0.05 + 0.7 * h1 - 0.4 * h2);
    double d = 2 * (y - 1) * y * (1 - y);
    double d1 = 0.7 * d * h1 * (1 - h1);
    double d2 = -0.4 * d * h2 * (1 - h2);

    JsonObject trace = Run.ok("trace", model, data, "--rate", 0.5, "--json").json();
    assertClose(trace.getArray("sums").getArray(0), 0.7, -0.1);
    assertClose(trace.getArray("outputs").getArray(0), h1, h2);
    assertClose(trace.getArray("outputs").getArray(1), y);
    assertThat(trace.getDouble("loss")).isCloseTo((y - 1) * (y - 1), within(1e-12));
    assertClose(trace.getArray("deltas").getArray(1), d);
    assertClose(trace.getArray("deltas").getArray(0), d1, d2);
    assertClose(
        trace.getArray("changes"),
        new double[] {
          -d1 / 2, -d2 / 2, -d1 / 2, -d2 / 2, -d1 / 4, -d2 / 4, -d / 2, -d * h1 / 2, -d * h2 / 2
        });
  }

  @Test
  void theDocsShowWhatItPrints() throws IOException {
    String printed = Run.ok("trace", model, data, "--rate", 0.5).out();
    assertThat(Files.readString(Outside.project("docs/trace.md")))
        .contains("```text\n" + printed + "```");
  }

  /** The arithmetic is written out apart from the engine, so it must give the engine's result. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "--target species --hidden 3,2 --activation tanh,gelu",
        "--target species --hidden 1 --activation relu,logistic",
        "--target 1,2,3 --hidden 2,1 --ignore species --activation logistic --cascade"
      })
  void eachLineOfArithmeticGivesItsResult(String options) {
    Path iris = Outside.project("examples/iris.csv");
    List<Object> train =
        new ArrayList<>(List.of("train", iris, "--out", model, "--trainer", "adam", "--epochs", 2));
    train.addAll(List.of(options.split(" ")));
    Run.ok(train.toArray());
    Matcher line =
        Pattern.compile("(?m)^  \\S.*?  +([-(\\d][-+×/()\\de. ]*?[×+-] [-+×/()\\de. ]*?)  +(\\S+)")
            .matcher(Run.ok("trace", model, iris, "--row", 60).out());
    int checked = 0;
    for (; line.find(); checked++) {
      double result = Double.parseDouble(line.group(2));
      assertThat(
              sum(
                  new ArrayDeque<>(
                      List.of(line.group(1).replaceAll("[()]", " $0 ").strip().split(" +")))))
          .as(line.group())
          .isCloseTo(result, within(2e-4 * Math.max(0.5, Math.abs(result))));
    }
    assertThat(checked).isGreaterThan(15);
  }

  private static double sum(Deque<String> words) {
    double sum = 0;
    double product = factor(words);
    for (String sign; (sign = words.poll()) != null && !sign.equals(")"); ) {
      switch (sign) {
        case "×" -> product *= factor(words);
        case "/" -> product /= factor(words);
        default -> {
          sum += product;
          product = sign.equals("-") ? -factor(words) : factor(words);
        }
      }
    }
    return sum + product;
  }

  private static double factor(Deque<String> words) {
    String word = words.remove();
    return word.equals("(") ? sum(words) : Double.parseDouble(word);
  }

  @Test
  void refusesWhatItCannotFollow() {
    assertThat(Run.refused("trace", model, data, "--row", 3)).contains("row", "2", "3");
    assertThat(Run.refused("trace", model, data, "--row", 2)).contains("row 2", "missing");
    assertThat(Run.refused("trace", model, data, "--rate", "NaN")).contains("rate");
  }
}
