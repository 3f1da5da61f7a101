package dev.backprop.io.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.backprop.model.Model;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FannTest {
  private static final String LAYERED =
      """
      FANN_FLO_2.1
      num_layers=3
      network_type=0
      layer_sizes=3 3 2
      scale_included=0
      neurons (num_inputs, activation_function, activation_steepness)=(0, 0, 0) (0, 0, 0) (0, 0, 0) \
      (3, 5, 0.5) (3, 5, 0.5) (0, 5, 0) (3, 3, 0.5) (0, 3, 0)
      connections (connected_to_neuron, weight)=(0, 0.5) (1, -0.25) (2, 1.25e-001) (0, -1) \
      (1, 0.75) (2, 0.25) (3, 1.5) (4, -0.5) (5, 0.25)
      """;

  private static final String SHORTCUT =
      """
      FANN_FLO_2.1
      num_layers=3
      network_type=1
      layer_sizes=3 1 1
      neurons (num_inputs, activation_function, activation_steepness)=(0, 0, 0) (0, 0, 0) (0, 0, 0) \
      (3, 5, 0.5) (4, 0, 0.5)
      connections (connected_to_neuron, weight)=(0, 0.5) (1, -0.25) (2, 0.125) (0, -1) (1, 0.75) \
      (2, 0.25) (3, 1.5)
      """;

  @TempDir Path folder;

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("a.net"), text);
  }

  private static double[] predict(Model model, double... inputs) {
    double[] outputs = new double[model.targets().size()];
    model.predictor().predict(inputs, outputs);
    return outputs;
  }

  private double output(String text) throws IOException {
    return predict(Imports.read(write(text)), 1, -2)[0];
  }

  @Test
  void givesTheOutputsThatFannGave() throws IOException {
    assertThat(output(LAYERED)).isCloseTo(0.805243671, within(1e-7));
    assertThat(output(SHORTCUT)).isCloseTo(-0.742627501, within(1e-7));
  }

  @Test
  void readsWindowsLineEndsAndDecimalCommas() throws IOException {
    String german = LAYERED.replace('.', ',').replace("2,1\n", "2.1\n").replace("\n", "\r\n");
    assertThat(output("\uFEFF" + german)).isEqualTo(output(LAYERED));
  }

  @Test
  void namesWhatItCannotImport() {
    assertThatThrownBy(() -> output(LAYERED.replace("FLO_2.1", "FIX_2.0")))
        .hasMessageContaining("fixed-point");
    assertThatThrownBy(() -> output(LAYERED.replace("(3, 3,", "(3, 23,")))
        .hasMessageContaining("function 23");
    assertThatThrownBy(() -> output(LAYERED.replace("(5, 0.25)", "")))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> output(LAYERED.replace("=3 3 2", "=3 2000000000 2")))
        .hasMessageContaining("neurons");
  }

  @Test
  void aFileThatIsCutShortIsNeverMisread() throws IOException {
    double[] expected = {output(LAYERED)};
    assertThat(Damage.beginnings(write(LAYERED), 1))
        .hasSize(2)
        .allSatisfy(model -> assertThat(predict(model, 1, -2)).isEqualTo(expected));
    assertThat(Damage.survivors(write(LAYERED), 400)).hasSizeLessThan(200);
  }

  @Test
  void agreesWithFannOnEveryFunctionAndLayout() throws Exception {
    assertAgreesWithFann(48);
  }

  @Test
  void agreesWithFannOnPublishedNets() throws Exception {
    assertAgreesWithFann(
        2,
        Outside.data("fann-nets/xor_float.net").toString(),
        Outside.data("fann-nets/dui.net").toString());
  }

  private void assertAgreesWithFann(int nets, String... files) throws Exception {
    String gcc = Outside.program("gcc");
    assumeTrue(
        Boolean.getBoolean("backprop.requireTools")
            || Files.exists(Path.of("/usr/include/doublefann.h")),
        "needs FANN's headers");
    try (InputStream source = FannTest.class.getResourceAsStream("fann_nets.c")) {
      Files.copy(source, folder.resolve("fann_nets.c"));
    }
    Outside.run(folder, gcc, "fann_nets.c", "-o", "fann_nets", "-ldoublefann", "-lm");
    String[] command =
        Stream.concat(Stream.of(folder.resolve("fann_nets").toString()), Stream.of(files))
            .toArray(String[]::new);
    List<String> cases = Outside.run(folder, command).lines().toList();
    assertThat(cases).hasSize(12 * nets);
    for (int first = 0; first < cases.size(); first += 12) {
      Model model = Imports.read(folder.resolve(cases.get(first).split("\\|", -1)[0]));
      for (String line : cases.subList(first, first + 12)) {
        String[] parts = line.split("\\|", -1);
        double[] expected = numbers(parts[2]);
        double size = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertThat(predict(model, numbers(parts[1])))
            .as(line)
            .containsExactly(expected, within(1e-6 * Math.max(1, size)));
      }
    }
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.strip().split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }
}
