package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Engine;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;
import dev.backprop.net.Samples;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WiringTest {
  private static final Narx NARX = new Narx(2, 2, Lags.of(0, 2), Lags.of(1, 3), 3, true);

  static Stream<Network> networks() {
    return Stream.concat(
        Arrays.stream(Wiring.values()).map(wiring -> wiring.network(Activation.LINEAR, 2, 3, 2, 2)),
        Stream.of(
            NARX.closedLoop(),
            NARX.openLoop(),
            new Narx(0, 2, Lags.NONE, Lags.of(1, 2), 3, false).closedLoop()));
  }

  private static Rows random(int count, int width, long seed) {
    return width == 0
        ? Rows.zeros(Precision.FLOAT64, count, 0)
        : Rows.wrap(Made.noisy(count * width, 1, seed, i -> 0), width);
  }

  @ParameterizedTest
  @MethodSource("networks")
  void gradientsAgreeWithFiniteDifferences(Network network) {
    Samples samples =
        Samples.of(random(24, network.inputs(), 1), random(24, 2, 2))
            .sequences(new int[] {3, 15}, new int[] {12, 9}, 3);
    Engine engine = new Engine(network, samples, Loss.SQUARED_ERROR, 1);
    double[] weights = Init.gaussian(0.3).draw(network, 1);
    double[] gradient = new double[weights.length];
    engine.gradient(weights, gradient);
    for (int i = 0; i < weights.length; i++) {
      double[] up = weights.clone();
      double[] down = weights.clone();
      up[i] += 1e-6;
      down[i] -= 1e-6;
      assertThat(gradient[i]).isCloseTo((engine.loss(up) - engine.loss(down)) / 2e-6, within(1e-7));
    }
  }

  private static Signals signals() {
    Rows inputs = random(12, 2, 3);
    Rows targets = random(12, 2, 4);
    double[][] u = new double[12][];
    double[][] y = new double[12][];
    Arrays.setAll(u, inputs::row);
    Arrays.setAll(y, targets::row);
    return new Signals(u, y);
  }

  /** What a closed loop predicts of the last step, after it has seen all the others. */
  private static double[] closedLoop(Narx shape, double[] weights, Signals run) {
    Runner runner = new Evaluator(shape.closedLoop(), weights, Precision.FLOAT64).runner();
    for (int step = 0; step < run.length() - 1; step++) {
      runner.prime(run.inputs[step], run.targets[step]);
    }
    double[] outputs = new double[2];
    runner.step(run.inputs[run.length() - 1], outputs);
    return outputs;
  }

  @Test
  void lagKMeansKStepsAgoInEveryForm() {
    Signals run = signals();
    double[] window = NARX.window(run, 11);
    assertThat(window)
        .containsExactly(
            Stream.of(run.inputs[11], run.inputs[9], run.targets[10], run.targets[8])
                .flatMapToDouble(DoubleStream::of)
                .toArray());

    double[] weights = Init.gaussian(0.5).draw(NARX.closedLoop(), 2);
    double[] ofWindow = new double[2];
    new Evaluator(NARX.overWindows(), weights, Precision.FLOAT64).runner().step(window, ofWindow);
    assertThat(closedLoop(NARX, weights, run)).containsExactly(ofWindow, within(1e-12));

    Runner open = new Evaluator(NARX.openLoop(), weights, Precision.FLOAT64).runner();
    double[] ofOpenLoop = new double[2];
    for (int step = 0; step < run.length(); step++) {
      open.step(
          DoubleStream.concat(Arrays.stream(run.inputs[step]), Arrays.stream(run.targets[step]))
              .toArray(),
          ofOpenLoop);
    }
    assertThat(ofOpenLoop).containsExactly(ofWindow, within(1e-12));
  }

  @Test
  void aNetworkOfChangesIsRewrittenExactly() {
    Signals run = signals();
    Changes changes = new Changes(List.of(run), 2);
    double[] weights = Init.gaussian(0.5).draw(NARX.closedLoop(), 5);
    double[] change = closedLoop(NARX, weights, changes.stretches.get(0));
    assertThat(closedLoop(Changes.ofLevels(NARX), changes.weightsOfLevels(NARX, weights), run))
        .containsExactly(
            Made.values(2, i -> run.targets[10][i] + change[i] / changes.gain(i)), within(1e-12));
  }

  @Test
  void readsAndWritesLags() {
    assertThat(Lags.parse("12, 1:3,24").steps()).containsExactly(1, 2, 3, 12, 24);
    assertThat(Lags.of(24, 1, 2, 3, 12)).hasToString("1:3,12,24");
    assertThatThrownBy(() -> Lags.parse("1:999999999")).hasMessageContaining("at most 5000");
    assertThatThrownBy(() -> Lags.parse("one")).hasMessageContaining("1:12");
    assertThatThrownBy(() -> Forecasting.of("y").lags(Lags.range(0, 2)))
        .hasMessageContaining("at least 1");
  }
}
