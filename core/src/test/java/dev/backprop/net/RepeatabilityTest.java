package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.testing.Outside;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Threads and the warm-up change no bit, and the width of the vectors changes only the rounding.
 */
class RepeatabilityTest {
  @ParameterizedTest
  @CsvSource({
    "150, 130, 200, 90",
    "40, 5, 3000, 3000",
    "30, 21, 2600, 1100",
    "300, 170, 1300, 1300",
    "70, 203, 300, 100"
  })
  void descentHasTheSameBitsOnAnyThreads(int inputs, int hidden, int rows, int batch) {
    Network network = Network.feedforward(Activation.TANH, Activation.SOFTMAX, inputs, hidden, 7);
    Samples samples = Examples.rows(network, FLOAT32, rows);
    assertSameBits(threads -> Exercises.descend(network, samples, batch, threads));
  }

  @Test
  void sequencesHaveTheSameBitsOnAnyThreads() {
    Network network =
        new Network(
            List.of(3),
            List.of(
                Layer.lstm(9, Link.input(0)), Layer.dense(2, Activation.LINEAR, Link.layer(0))));
    Samples samples = Examples.sequences(network, FLOAT64, 45, 9);
    assertSameBits(threads -> Exercises.descend(network, samples, 40, threads));
    assertSameBits(threads -> Exercises.solve(network, samples, threads));
  }

  @ParameterizedTest
  @CsvSource({"9, 1700", "45, 900"})
  void leastSquaresHasTheSameBitsOnAnyThreads(int hidden, int rows) {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 9, hidden, 2);
    Samples samples = Examples.rows(network, FLOAT64, rows);
    assertSameBits(threads -> Exercises.solve(network, samples, threads));
  }

  private static void assertSameBits(IntFunction<double[]> job) {
    double[] alone = job.apply(1);
    assertThat(alone).doesNotContain(Double.NaN);
    assertThat(job.apply(2)).isEqualTo(alone);
    assertThat(job.apply(3)).isEqualTo(alone);
  }

  /** A width that this processor lacks still runs, slowly, so each is tested everywhere. */
  @Test
  void vectorKernelsAgreeWithThePlainOnes(@TempDir Path folder) throws Exception {
    double[][] plain = everyKernel(0, 0, folder);
    for (int bits : new int[] {128, 256, 512}) {
      double[][] vector = everyKernel(bits, 0, folder);
      assertThat(everyKernel(bits, 1_000_000, folder)).as("twins of " + bits).isEqualTo(vector);
      assertThat(vector[0]).as(bits + " bits").containsExactly(plain[0], within(2e-5));
      assertThat(vector[1]).as(bits + " bits").containsExactly(plain[1], within(1e-12));
    }
  }

  /** Runs in a JVM of its own, since the kernels are chosen once. */
  private static double[][] everyKernel(int bits, int plainMillis, Path folder) throws Exception {
    String printed =
        Outside.run(
            folder,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--add-modules=jdk.incubator.vector",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Dbackprop.vectorBits=" + bits,
            "-Dbackprop.plainMillis=" + plainMillis,
            "-cp",
            System.getProperty("java.class.path"),
            Exercises.class.getName());
    List<String> lines = printed.lines().toList();
    assertThat(lines.get(0)).isEqualTo(Integer.toString(bits));
    return lines.stream()
        .skip(1)
        .map(line -> Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }
}
