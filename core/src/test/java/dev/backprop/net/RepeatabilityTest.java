package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Backend;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads change no bit, and the width of the vectors changes only the rounding. */
class RepeatabilityTest {
  @ParameterizedTest
  @CsvSource({
    "150, 130, 200, 90",
    "40, 5, 3000, 3000",
    "30, 21, 2600, 1100",
    "300, 170, 1300, 1300"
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
  @ParameterizedTest
  @ValueSource(ints = {128, 256, 512})
  void vectorKernelsAgreeWithThePlainOnes(int bits) throws Exception {
    for (String precision : List.of("FLOAT32", "FLOAT64")) {
      double tolerance = precision.equals("FLOAT32") ? 2e-5 : 1e-12;
      assertThat(everyKernel(bits, precision))
          .containsExactly(everyKernel(0, precision), within(tolerance));
    }
  }

  /** Runs in a fresh copy of the library, since the kernels are chosen once. */
  private static double[] everyKernel(int bits, String precision) throws Exception {
    Backend.vectorBits();
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    System.setProperty("backprop.vectorBits", Integer.toString(bits));
    try (var loader =
        new URLClassLoader(classPath.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      assertThat(loader.loadClass(Backend.class.getName()).getMethod("vectorBits").invoke(null))
          .isEqualTo(bits);
      Method exercise =
          loader
              .loadClass(Exercises.class.getName())
              .getDeclaredMethod("everyKernel", String.class);
      exercise.setAccessible(true);
      return (double[]) exercise.invoke(null, precision);
    } finally {
      System.clearProperty("backprop.vectorBits");
    }
  }
}
