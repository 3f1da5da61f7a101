package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.UpdateRule;
import dev.backprop.kernel.Warmup;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Vectors are objects until their kernel is compiled, so each job repeats until it is. */
class AllocationTest {
  private static final UpdateRule ADAM = UpdateRule.adam(0.9, 0.999, 1e-8, 0.01);

  @ParameterizedTest
  @ValueSource(ints = {1, 32, 600})
  void anEpochAllocatesNothing(int batch) {
    Network network = Network.feedforward(Activation.RELU, Activation.SOFTMAX, 15, 32, 16);
    Engine engine =
        new Engine(network, Examples.rows(network, FLOAT32, 600), Loss.CROSS_ENTROPY, 1);
    Descent descent = engine.descent(Examples.weights(network), ADAM, batch, 0.1, 1);
    assertSettlesAtNothing(() -> descent.epoch(0, time -> 1e-4));
  }

  @Test
  void anEpochOfSequencesAllocatesNothing() {
    Network network = new Network(List.of(3), List.of(Layer.lstm(16, Link.input(0))));
    Samples samples = Examples.sequences(network, FLOAT32, 32, 10);
    Descent descent =
        new Engine(network, samples, Loss.SQUARED_ERROR, 1)
            .descent(Examples.weights(network), ADAM, 16, 0, 1);
    assertSettlesAtNothing(() -> descent.epoch(0, time -> 1e-4));
  }

  @Test
  void aLeastSquaresStepAllocatesNothing() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 7, 8, 1);
    Engine engine =
        new Engine(network, Examples.rows(network, FLOAT64, 200), Loss.SQUARED_ERROR, 1);
    double[] weights = Examples.weights(network);
    double[] damping = new double[weights.length];
    double[] step = new double[weights.length];
    Arrays.fill(damping, 1);
    NormalEquations equations = new NormalEquations(weights.length, 1);
    assertSettlesAtNothing(
        () -> {
          engine.linearize(weights, equations);
          equations.solve(damping, equations.rightSide(), step);
        });
  }

  private static void assertSettlesAtNothing(Runnable job) {
    Warmup.expect(Double.POSITIVE_INFINITY); // The plain kernels would pass at once.
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long giveUp = System.nanoTime() + 120_000_000_000L;
    long bytes;
    do {
      long before = threads.getCurrentThreadAllocatedBytes();
      job.run();
      bytes = threads.getCurrentThreadAllocatedBytes() - before;
    } while (bytes > 0 && System.nanoTime() < giveUp);
    assertThat(bytes).isZero();
  }
}
