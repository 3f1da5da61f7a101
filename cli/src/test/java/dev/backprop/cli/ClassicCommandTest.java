package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassicCommandTest {
  private static final Path GOLDEN = Outside.project("cli/src/test/resources/classic");

  @TempDir Path folder;

  @Test
  void replaysTheOriginalScript() throws IOException {
    Path reached = folder.resolve("weights.json");
    Path first = GOLDEN.resolve("initial-weights.json");
    Run run = Run.ok("classic", GOLDEN, "--initial-weights", first, "--final-weights", reached);

    String original = Files.readString(GOLDEN.resolve("original-log.txt"));
    assertThat(run.lines()).isEqualTo(original.replace("E=-", "E=").lines().toList());
    Network network = Network.feedforward(Activation.LOGISTIC, Activation.SOFTMAX, 180, 5, 3);
    double[] golden = ClassicWeights.read(GOLDEN.resolve("final-weights.json")).flatten(network);
    assertThat(ClassicWeights.read(reached).flatten(network)).containsExactly(golden, within(1e-9));
  }

  @Test
  void learnsTwoThousandCasesWhereTheScriptOscillates() throws IOException {
    List<String> cases = Files.readAllLines(Outside.project("examples/splice.csv"));
    cases = new ArrayList<>(cases.subList(1, cases.size()));
    Collections.shuffle(cases, new Random(1));
    writeSplice("train", cases.subList(0, 2000));
    writeSplice("test", cases.subList(2000, cases.size()));
    var result = Run.ok("classic", folder, "--json", "--log-every", 0).json();
    assertThat(result.getInt("testCases")).isEqualTo(1186);
    assertThat(result.getInt("testErrors")).isBetween(40, 85);
  }

  /** Three bits for each base, as the golden files have them. */
  private void writeSplice(String part, List<String> cases) throws IOException {
    List<String> inputs = new ArrayList<>();
    List<String> targets = new ArrayList<>();
    for (String line : cases) {
      List<String> cells = List.of(line.toUpperCase(Locale.ROOT).split(",", -1));
      int sequence = cells.get(0).length() > 2 ? 0 : 1;
      inputs.add(
          cells
              .get(sequence)
              .replace("A", "1 0 0 ")
              .replace("C", "0 1 0 ")
              .replace("G", "0 0 1 ")
              .replace("T", "0 0 0 "));
      targets.add(
          cells
              .get(1 - sequence)
              .replace("EI", "1 0 0")
              .replace("IE", "0 1 0")
              .replace("N", "0 0 1"));
    }
    Files.write(folder.resolve(part + "-inputs.txt"), inputs);
    Files.write(folder.resolve(part + "-targets.txt"), targets);
  }

  @Test
  void hugeSumsDoNotOverflowAndATieIsOneGuess() throws IOException {
    write("1e6 0\n0 1e6\n", "1 0\n0 1\n");
    assertThat(Run.ok("classic", folder, "--init-sd", 1000, "--epochs", 10).out())
        .doesNotContain("NaN", "Infinity");
    Run tied = Run.ok("classic", folder, "--init-sd", 0, "--epochs", 0, "--json");
    assertThat(tied.json().getInt("testErrors")).isOne();
  }

  @Test
  void printsTheWeightsOnlyWhenAsked() throws IOException {
    write("1 0\n0 1\n", "1 0\n0 1\n");
    assertThat(Run.ok("classic", folder).out()).doesNotContain("weights=");
    assertThat(Run.ok("classic", folder, "--weights-every", 500).lines())
        .filteredOn(line -> line.startsWith("weights="))
        .hasSize(2);
  }

  @Test
  void badFilesAreNamed() throws IOException {
    assertThat(Run.refused("classic", folder)).contains("train-inputs.txt");
    write("1 0\n0 1\n1 1\n", "1 0\n0 1\n");
    assertThat(Run.refused("classic", folder)).contains("train-targets.txt has 2 cases");
    write("1 0\n0 1\n", "1 0\n1 1\n");
    assertThat(Run.refused("classic", folder)).contains("train-targets.txt, case 2");
    write("1 0 1\n0 1\n1 1 1\n", "1 0\n0 1\n1 0\n");
    assertThat(Run.refused("classic", folder)).contains("train-inputs.txt", "2");
    write("1 0\n0 1\n", "1 0\n0 1\n");
    assertThat(Run.refused("classic", folder, "--out", folder.resolve("test-inputs.txt")))
        .contains("would replace the input");
  }

  private void write(String inputs, String targets) throws IOException {
    for (String part : List.of("train", "test")) {
      Files.writeString(folder.resolve(part + "-inputs.txt"), inputs);
      Files.writeString(folder.resolve(part + "-targets.txt"), targets);
    }
  }
}
