package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Rows;
import dev.backprop.kernel.UpdateRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescentTest {
  private static final Network NETWORK =
      Network.feedforward(Activation.TANH, Activation.SOFTMAX, 5, 19, 3);
  private static final UpdateRule PLAIN = UpdateRule.descent(0, 0);

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 10})
  void plainStepsFollowTheGradientOfEachBatch(int batch) {
    Samples samples = Examples.rows(NETWORK, FLOAT64, 10);
    double[] expected = Examples.weights(NETWORK);
    Descent descent = engine(samples).descent(expected, PLAIN, batch, 0, 1).inOrder();
    descent.epoch(0, time -> 0.1 + time);
    double[] gradient = new double[expected.length];
    for (int first = 0; first < 10; first += batch) {
      int[] cases = IntStream.range(first, Math.min(10, first + batch)).toArray();
      engine(samples.subset(cases)).gradient(expected, gradient);
      for (int i = 0; i < expected.length; i++) {
        expected[i] -= (0.1 + first / 10.0) * gradient[i];
      }
    }
    assertThat(weights(descent)).containsExactly(expected, within(1e-14));
  }

  @Test
  void eachEpochVisitsEveryCaseOnceAndEndsWithTheKeptOnes() {
    List<Double> seen = new ArrayList<>();
    Loss spy = Loss.custom("spy", (y, t) -> seen.add(t) ? 0 : 1, (y, t) -> 0);
    Rows numbers = Rows.wrap(new double[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 1);
    Network line = Network.feedforward(Activation.LINEAR, Activation.LINEAR, 1, 1);
    Engine engine = new Engine(line, Samples.of(numbers, numbers), spy, 1);
    Descent descent = engine.descent(new double[2], PLAIN, 1, 0, 1).keepingLast(2);
    descent.epoch(0, time -> 1);
    descent.epoch(1, time -> 1);
    assertThat(seen.subList(0, 10)).doesNotHaveDuplicates().endsWith(8.0, 9.0);
    assertThat(seen.subList(10, 20)).doesNotHaveDuplicates().endsWith(8.0, 9.0);
    assertThat(seen.subList(0, 10)).isNotEqualTo(seen.subList(10, 20));
  }

  @Test
  void rateFactorsScaleEachChange() {
    Engine engine = engine(Examples.rows(NETWORK, FLOAT64, 10));
    double[] start = Examples.weights(NETWORK);
    double[] factors = new double[start.length];
    Arrays.setAll(factors, i -> i % 3);
    UpdateRule adam = UpdateRule.adam(0.9, 0.99, 1e-8, 0.1);
    Descent whole = engine.descent(start, adam, 10, 0, 1);
    Descent scaled = engine.descent(start, adam, 10, 0, 1).scalingRates(factors);
    whole.epoch(0, time -> 0.1);
    scaled.epoch(0, time -> 0.1);
    double[] expected = weights(whole);
    Arrays.setAll(expected, i -> start[i] + factors[i] * (expected[i] - start[i]));
    assertThat(weights(scaled)).containsExactly(expected, within(1e-15));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 50, 4000})
  void dropoutKeepsTheMeanAndAddsItsVariance(int batch) {
    // Each of 16 hidden units is 1 and adds 1/16 to the output, whose target is 1.
    Network network = Network.feedforward(Activation.RELU, Activation.LINEAR, 1, 16, 1);
    double[] weights = new double[network.weightCount()];
    Arrays.fill(weights, 0, 16, 1);
    Arrays.fill(weights, 33, 49, 1 / 16.0);
    float[] ones = new float[4000];
    Arrays.fill(ones, 1);
    Samples samples = Samples.of(Rows.zeros(FLOAT32, 4000, 1), Rows.wrap(ones, 1));
    Engine engine = new Engine(network, samples, Loss.SQUARED_ERROR, 2);
    double variance = 0.25 / 0.75 / 16;
    assertThat(engine.descent(weights, PLAIN, batch, 0.25, 1).epoch(0, time -> 0))
        .isCloseTo(variance, within(0.07 * variance));
    assertThat(engine.loss(weights)).isZero();
  }

  @Test
  void dropoutGradientMatchesItsOwnLoss() {
    Engine engine = engine(Examples.rows(NETWORK, FLOAT64, 21));
    double[] start = Examples.weights(NETWORK);
    Descent descent = engine.descent(start, PLAIN, 21, 0.3, 7);
    double before = descent.epoch(0, time -> 1e-7);
    double[] moved = weights(descent);
    double squares = 0;
    for (int i = 0; i < start.length; i++) {
      squares += Math.pow((moved[i] - start[i]) / 1e-7, 2);
    }
    double after = engine.descent(moved, PLAIN, 21, 0.3, 7).epoch(0, time -> 0);
    assertThat((before - after) / 1e-7).isCloseTo(squares, within(1e-5 * squares));
  }

  @Test
  void weightsThatOverflowedLeaveNoTraceInLaterCalls() {
    Network deep = Network.feedforward(Activation.TANH, Activation.SOFTMAX, 5, 6, 19, 3);
    for (int count : new int[] {1, 21, 700}) {
      checkRecovery(deep, Examples.rows(deep, FLOAT32, count));
    }
    for (var wiring : Examples.wirings().toList()) {
      Network network = wiring.getPayload();
      checkRecovery(network, Examples.sequences(network, FLOAT64, 1, 5));
      checkRecovery(network, Examples.sequences(network, FLOAT64, 3, 5));
    }
  }

  private static void checkRecovery(Network network, Samples samples) {
    Engine engine = new Engine(network, samples, Examples.lossFor(network), 1);
    double[] weights = Examples.weights(network);
    double[] first = new double[weights.length];
    double[] again = new double[weights.length];
    double loss = engine.gradient(weights, first);
    Arrays.fill(again, Double.NaN);
    assertThat(engine.gradient(again, again)).isNaN();
    assertThat(engine.gradient(weights, again)).isEqualTo(loss);
    assertThat(again).containsExactly(first);
  }

  private static Engine engine(Samples samples) {
    return new Engine(NETWORK, samples, Loss.CROSS_ENTROPY, 1);
  }

  private static double[] weights(Descent descent) {
    double[] weights = new double[NETWORK.weightCount()];
    descent.readWeights(weights);
    return weights;
  }
}
