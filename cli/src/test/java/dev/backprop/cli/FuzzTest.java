package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.backprop.testing.Outside;
import java.io.File;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** The fuzzer's corpus: sound files to start from, and those that once broke a parser. */
class FuzzTest {
  private static File[] inputs(String folder) {
    File[] files = Outside.project("cli/src/test/fuzz/" + folder).toFile().listFiles();
    assertThat(files).isNotEmpty();
    return files;
  }

  @Test
  void soundFilesAreRead() {
    for (File file : inputs("sound")) {
      assertThatCode(() -> Fuzz.parse(Files.readAllBytes(file.toPath())))
          .as(file.getName())
          .doesNotThrowAnyException();
    }
  }

  @Test
  void foundFilesAreReadOrRefused() {
    for (File file : inputs("found")) {
      assertThatCode(() -> Fuzz.fuzzerTestOneInput(Files.readAllBytes(file.toPath())))
          .as(file.getName())
          .doesNotThrowAnyException();
    }
  }
}
