package dev.backprop.io.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.io.Tables;
import dev.backprop.model.Backprop;
import dev.backprop.testing.Outside;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The library as a part of someone else's program. */
class EmbeddingTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Trains on several threads, and returns without calling exit. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) {
      var table = Tables.read(Path.of(args[0]));
      Backprop.predicting("strength").hidden(64, 64).epochs(2).threads(4).fit(table).predict(table);
    }
  }

  @Test
  void noThreadOfOursKeepsTheHostAlive() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String data = Outside.project("examples/concrete.csv").toString();
    Process host = new ProcessBuilder(java, "-cp", CLASS_PATH, Host.class.getName(), data).start();
    try {
      assertThat(host.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(host.exitValue()).isZero();
    } finally {
      host.destroyForcibly();
    }
  }

  @Test
  void noDependencyHoldsANativeLibrary() throws IOException {
    List<String> jars =
        Arrays.stream(CLASS_PATH.split(File.pathSeparator, -1))
            .filter(entry -> entry.endsWith(".jar") && !entry.contains("byte-buddy")) // AssertJ's.
            .toList();
    assertThat(jars).anyMatch(jar -> jar.contains("fastexcel"));
    for (String jar : jars) {
      try (ZipFile zip = new ZipFile(jar)) {
        assertThat(zip.stream().map(ZipEntry::getName))
            .as(jar)
            .noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)"));
      }
    }
  }
}
