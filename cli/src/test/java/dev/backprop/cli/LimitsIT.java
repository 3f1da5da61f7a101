package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.testing.Outside;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Past each limit of docs/limits.md comes a refusal, in a JVM whose heap would not forgive less.
 */
class LimitsIT {
  @Test
  @Timeout(300)
  void eachLimitIsMetByARefusal(@TempDir Path folder) throws Exception {
    Files.copy(Outside.project("examples/iris.csv"), folder.resolve("iris"));
    Files.copy(Outside.project("examples/sunspots.csv"), folder.resolve("spots"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Outside.run(folder, java, "-Xmx96m", "-XX:+UseSerialGC", "-cp", classes, Tries.class.getName());
  }

  /** The process with the small heap. */
  static final class Tries {
    private static final String MEMORY = "of memory, but only";

    private Tries() {}

    public static void main(String[] args) throws IOException {
      refused(MEMORY, "train", packed(40, i -> "1,2,3,4\n".repeat(100_000)), "--target=4");
      refused(MEMORY, "train", packed(50_000, i -> i + "x".repeat(2000) + ",1\n"), "--target=2");
      String digits = "1".repeat(1 << 20);
      refused(MEMORY, "train", packed(90, i -> i < 30 ? "1 2\n" : digits), "--target=2");
      refused("250,000", "train", packed(300_000, i -> "1,"), "--target=1");
      refused(MEMORY, "train", packed(2, i -> "1,".repeat(40_000) + i + "\n"), "--target=40001");
      refused("250,000", "train", packed(2, i -> i + " 1:1 2000000000:1\n"));
      refused(MEMORY, "train", packed(1, i -> "\0\0\10\2\177\0\0\0\0\0\1\0"), "--target=1");
      refused("10,000", "train", packed(30_003, i -> i + ",k" + i % 10_001 + "\n"), "--target=2");
      refused(
          "100,000", "train", packed(3, i -> "ACGT".repeat(30_000) + "," + i + "\n"), "--target=2");
      Path model = Files.writeString(Path.of("model"), "\0\0\0\5\0\0\0\0{\"a\":", ISO_8859_1);
      refused("ends within its header", "inspect", model);

      refused("1,000,000,000", "train", "iris", "--target=1", "--hidden=100000,100000");
      refused(MEMORY, "train", "iris", "--target=1", "--hidden=3000,3000");
      refused("20,000", "train", "iris", "--target=1", "--hidden=200,200", "--trainer=trainlm");
      refused(MEMORY, "train", "iris", "--target=1", "--hidden=100,100", "--trainer=trainlm");
      refused("100,000", "forecast", "spots", "--target=2", "--horizon=2000000000");
      refused("at most 5000", "forecast", "spots", "--target=2", "--horizon=1", "--lags=1:6000");
    }

    private static void refused(String reason, Object... args) {
      assertThat(Run.refused(args)).contains(reason);
    }

    private static Path packed(int parts, IntFunction<String> part) throws IOException {
      Path file = Path.of("table.gz");
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        for (int i = 0; i < parts; i++) {
          out.write(part.apply(i).getBytes(ISO_8859_1));
        }
      }
      return file;
    }
  }
}
