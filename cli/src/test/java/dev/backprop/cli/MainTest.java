package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  @Test
  void helpIsAResultWhenAskedForAndBadUsageOtherwise() {
    assertThat(Run.ok("--help").out()).contains("Usage: backprop");
    assertThat(Run.ok("help", "predict")).isEqualTo(Run.ok("predict", "--help"));
    Run bare = Run.of();
    assertThat(bare.status()).isEqualTo(2);
    assertThat(bare.out()).isEmpty();
    assertThat(bare.err()).contains("Usage: backprop");
  }

  @Test
  void completionKnowsTheCommandsAndTheirOptions() {
    assertThat(Run.ok("completion").out()).contains("complete -F", "forecast", "--horizon");
  }

  @Test
  void everyCommandOfTheRehearsalSucceeds(@TempDir Path folder) {
    Run.ok("rehearse", folder);
    assertThat(Run.refused("rehearse", folder)).contains("must be empty");
    assertThat(Run.ok("--help").out()).doesNotContain("rehearse");
  }

  @Test
  void anUnknownCommandIsBadUsage() {
    Run run = Run.of("frobnicate");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("frobnicate", "backprop --help");
  }

  @Test
  void aClosedPipeEndsQuietlyButAFullDiskIsAnError() {
    assertThat(helpInto("Broken pipe")).isEqualTo(new Run(0, "", ""));
    Run full = helpInto("No space left on device");
    assertThat(full.status()).isOne();
    assertThat(full.err()).contains("cannot write the output: No space left");
  }

  private static Run helpInto(String failure) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException(failure);
          }
        };
    var err = new ByteArrayOutputStream();
    int status = Main.run(new Terminal(InputStream.nullInputStream(), failing, err, false), "-h");
    return new Run(status, "", err.toString(UTF_8));
  }
}
