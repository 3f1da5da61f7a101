package dev.backprop.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What tests take from outside the JVM: the checkout, public data and other programs. */
public final class Outside {
  private Outside() {}

  /** A file of the checkout, such as {@code examples/iris.csv}. */
  public static Path project(String path) {
    return Path.of(System.getProperty("backprop.root")).resolve(path);
  }

  /** A file of the public data; skips the test when {@code -Dbackprop.data} names no folder. */
  public static Path data(String path) {
    String folder = System.getProperty("backprop.data", "");
    assumeFalse(folder.isEmpty(), "needs public data: set -Dbackprop.data=FOLDER");
    return Path.of(folder).resolve(path);
  }

  /** The Python with PyTorch, SciPy and the rest that {@code -Dbackprop.python} names. */
  public static String python() {
    String python = System.getProperty("backprop.python", "");
    return python.isEmpty() ? missing("Python: set -Dbackprop.python=PROGRAM") : python;
  }

  /** A program on the PATH; skips the test when it is absent. */
  public static String program(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst()
        .orElseGet(() -> missing(name + " on the PATH"));
  }

  /** Runs a command in a folder and returns its standard output. It must succeed. */
  public static String run(Path folder, String... command)
      throws IOException, InterruptedException {
    Path errors = Files.createTempFile("stderr", ".txt");
    try {
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectError(errors.toFile())
              .start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.waitFor();
      String complaint = new String(Files.readAllBytes(errors), UTF_8);
      assertEquals(0, status, () -> List.of(command) + " failed:\n" + output + complaint);
      return output;
    } finally {
      Files.delete(errors);
    }
  }

  private static String missing(String what) {
    return Boolean.getBoolean("backprop.requireTools")
        ? fail("needs " + what)
        : abort("needs " + what);
  }
}
