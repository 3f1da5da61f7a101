package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.testing.Outside;
import dev.backprop.util.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command as a process, on a machine that lets it down. */
@DisabledOnOs(OS.WINDOWS)
class FaultsIT {
  private static final Path IRIS = Outside.project("examples/iris.csv");
  private static final String TRAIN = " --target SPECIES --hidden 8 --epochs 5 --trainer ADAM";

  @TempDir Path folder;
  private Path model;

  @BeforeEach
  void saveAModel() throws IOException {
    model = Files.writeString(folder.resolve("m"), "precious");
  }

  /** What a script prints on both streams. In it, "$0" is the launcher and "$1" the irises. */
  private String shell(String script) throws IOException, InterruptedException {
    String launcher = Outside.project("backprop").toString();
    String settings = "exec 2>&1; export BACKPROP_NO_BUILD=1; ";
    return Outside.run(folder, "bash", "-c", settings + script, launcher, IRIS.toString());
  }

  /** Stalls half way through a save. */
  static final class SlowSave {
    private SlowSave() {}

    public static void main(String[] args) {
      AtomicFile.write(
          Path.of(args[0]),
          out -> {
            out.write(new byte[1 << 20]);
            System.out.println("half way");
            out.write(System.in.read());
          });
    }
  }

  @Test
  void aKillDuringASaveLeavesTheOldModel() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-cp", classes, SlowSave.class.getName(), model.toString())
            .start();
    assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("half way");
    process.toHandle().destroyForcibly();
    assertThat(process.waitFor()).isNotZero();
    assertThat(model).hasContent("precious");
  }

  @Test
  void aDiskThatFillsLeavesTheOldModelAndNothingElse() throws Exception {
    shell("\"$0\" --version"); // The launcher's own files are made while there is room.
    assertThat(
            shell("trap '' XFSZ; ulimit -f 1; \"$0\" train \"$1\" --out m" + TRAIN + "; echo $?"))
        .containsSubsequence("backprop: cannot write m: ", "1");
    assertThat(model).hasContent("precious");
    assertThat(folder.toFile().list()).containsExactly("m");
  }

  @Test
  void aClosedPipeEndsAnEndlessPredictionInSilence() throws Exception {
    Run.ok((Object[]) ("train|" + IRIS + "|--out|" + model + TRAIN.replace(' ', '|')).split("\\|"));
    assertThat(shell("yes 5,3,1.5,0.2 2>&- | { \"$0\" predict m -; echo $? >status; } | head -1"))
        .matches("species,.*\n");
    assertThat(folder.resolve("status")).hasContent("0");
  }

  @ParameterizedTest
  @CsvSource({
    "-Duser.language=de -Duser.country=DE -XX:ActiveProcessorCount=1, ''",
    "-Duser.language=tr -Duser.country=TR -XX:ActiveProcessorCount=2, --threads 64"
  })
  void neitherLocaleNorCoresChangeAModel(String jvm, String options) throws Exception {
    shell(
        "cp \"$1\" $'\\xc4\\xb1ris'; train() { \"$0\" train $'\\xc4\\xb1ris' --init LECUN"
            + TRAIN
            + " \"$@\"; }; LC_ALL=C train --out usual --threads 2 & "
            + ("LC_ALL=C JAVA_OPTS='" + jvm + "' train --out m " + options + " && wait $!"));
    assertThat(model).hasSameBinaryContentAs(folder.resolve("usual"));
  }
}
