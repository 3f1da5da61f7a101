package dev.backprop.io.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenFunctionTest {
  private static final int STEPS = 8;

  @TempDir Path folder;

  private static String source(String name) throws IOException {
    try (InputStream in = GenFunctionTest.class.getResourceAsStream(name + ".m")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private Path write(String name, String source) throws IOException {
    return Files.writeString(folder.resolve(name + ".m"), source);
  }

  /** Input i at step t is 3 sin(i t), both from 1. */
  private static double[] outputs(Model model) {
    Predictor predictor = model.predictor();
    DoubleStream.Builder all = DoubleStream.builder();
    double[] inputs = new double[predictor.inputs()];
    double[] outputs = new double[predictor.outputs()];
    for (int step = 1; step <= STEPS; step++) {
      int t = step;
      Arrays.setAll(inputs, i -> 3 * Math.sin((i + 1) * t));
      predictor.predict(inputs, outputs);
      Arrays.stream(outputs).forEach(all);
    }
    return all.build().toArray();
  }

  @Test
  void eachFormGivesWhatItGivesInOctave() throws Exception {
    String octave = Outside.program("octave-cli");
    List<String> names = List.of("rows_matrix", "old_cells", "open_loop", "closed_loop");
    for (String name : names) {
      write(name, source(name));
    }
    String script =
        """
        x = 3 * sin((1:4)' * (1:8));
        X = [num2cell(x(1:2, :), 1); num2cell(x(3, :))];
        show = @(y) printf('%s\\n', sprintf('%.17g ', y));
        show(rows_matrix(x')');
        show(old_cells(x(1:2, :)));
        show(cell2mat(open_loop(X(:, 3:8), X(:, 1:2))));
        show(closed_loop(x(1, :), 0, [0 0]));
        """;
    List<String> lines =
        Outside.run(folder, octave, "--norc", "--no-history", "--eval", script).lines().toList();
    for (int i = 0; i < names.size(); i++) {
      double[] expected =
          Arrays.stream(lines.get(i).strip().split(" ", -1))
              .mapToDouble(Double::parseDouble)
              .toArray();
      double[] ours = outputs(Imports.read(folder.resolve(names.get(i) + ".m")));
      int history = names.get(i).equals("open_loop") ? 2 : 0;
      assertThat(Arrays.copyOfRange(ours, history, ours.length))
          .as(names.get(i))
          .containsExactly(expected, within(1e-12));
    }
  }

  @Test
  void findsTheFeedbackOfAnOpenLoop() throws IOException {
    assertThat(Imports.read(write("a", source("open_loop"))).inputs())
        .containsExactly("x1", "x2", "y1");
  }

  @Test
  void readsAFunctionThatWasPastedIntoAScript() throws IOException {
    String source = source("rows_matrix");
    String pasted =
        "\uFEFF% Größe\r\ndata = load('a.txt');\r\ndisp(rows_matrix(data))\r\n"
            + source.replace("\n", "\r\n\t");
    assertThat(outputs(Imports.read(write("a", pasted))))
        .isEqualTo(outputs(Imports.read(write("b", source))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "y1 = y1';           | y1 = round(y1');        | line 30",
        "x1 = x1';           | x1 = x1' / 100;         | line 23",
        "x1 = x1';           | x1(x1 < 0) = 0;         | line 23",
        "y1 = y1';           | if Q > 9, y1 = a2; end  | constants",
        "IW1_1*xp1           | IW1_1*temp              | line 26",
        "IW1_1*xp1           | dist_apply(IW1_1,xp1)   | dist_apply",
        "= tansig_apply(rep  | = compet_apply(rep      | compet",
        "a = tanh(n)         | a = tanh(2*n)           | formula of tansig",
        "b2 = [0.1;-0.2]     | b2 = [0.1;-0.2;0.3]     | do not fit",
        "b2 = [0.1;-0.2]     | b2 = system('ls')       | finite numbers"
      })
  void anEditThatChangesTheResultIsRefused(String original, String edited, String message)
      throws IOException {
    Path file = write("a", source("rows_matrix").replace(original, edited));
    assertThatThrownBy(() -> Imports.read(file)).hasMessageContainingAll("a.m", message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows_matrix", "old_cells", "open_loop", "closed_loop"})
  void aFileThatIsCutShortIsNeverMisread(String name) throws IOException {
    Path file = write(name, source(name));
    double[] expected = outputs(Imports.read(file));
    assertThat(Damage.beginnings(file, 7))
        .allSatisfy(model -> assertThat(outputs(model)).isEqualTo(expected));
    assertThat(Damage.survivors(file, 150)).hasSizeLessThan(120);
  }
}
