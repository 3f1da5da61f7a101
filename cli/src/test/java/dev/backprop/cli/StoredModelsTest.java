package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Numbers;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models that earlier releases saved still give the answers that they gave then. */
class StoredModelsTest {
  private static final Path STORED = Outside.project("cli/src/test/resources/stored");

  @ParameterizedTest
  @CsvSource({
    "numbers, predict MODEL houses.csv",
    "classes, predict MODEL houses.csv",
    "mixed, predict MODEL houses.csv",
    "checkpoint, predict MODEL houses.csv",
    "dna, predict MODEL dna.csv",
    "fann, predict MODEL pairs.csv",
    "narx, predict MODEL pairs.csv",
    "forecaster, forecast tank.csv --model MODEL --horizon 4",
    "plant, simulate MODEL tank.csv",
    "sequences, sequences tones.csv --model MODEL",
    "agent, dynamics replay MODEL --steps 5"
  })
  void answersAsItDid(String name, String command) throws IOException {
    Path model = STORED.resolve(name + ".model");
    Object[] args =
        Arrays.stream(command.split(" ", -1))
            .map(word -> word.endsWith(".csv") ? STORED.resolve(word) : word)
            .map(word -> word.equals("MODEL") ? model : word)
            .toArray();
    String[] cells = Run.ok(args).out().split("[,\r\n]+", -1);
    String[] expected = Files.readString(STORED.resolve(name + ".out")).split("[,\r\n]+", -1);
    assertThat(cells).hasSameSizeAs(expected);
    for (int i = 0; i < cells.length; i++) {
      double number = Numbers.parse(expected[i]);
      if (Double.isNaN(number)) {
        assertThat(cells[i]).isEqualTo(expected[i]);
      } else { // Processors round float32 differently.
        assertThat(Numbers.parse(cells[i]))
            .isCloseTo(number, within(1e-4 * (1 + Math.abs(number))));
      }
    }
    Run.ok("inspect", model);
  }

  @Test
  void aCheckpointResumes(@TempDir Path folder) {
    Path data = STORED.resolve("houses.csv");
    Path checkpoint = STORED.resolve("checkpoint.model");
    Run run =
        Run.ok("train", data, "--resume", checkpoint, "--epochs=5", "--out", folder.resolve("m"));
    assertThat(run.out()).contains("stopped after 5 epochs");
  }
}
