package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gradients and Jacobians against finite differences. */
class DerivativesTest {
  private static final double STEP = 1e-6;
  private static final String WIRINGS = "dev.backprop.net.Examples#wirings";

  @ParameterizedTest
  @MethodSource("dev.backprop.net.Activation#all")
  void everyActivationHiddenAndLast(Activation activation) {
    Network network = Network.feedforward(activation, activation, 3, 7, 5, 2);
    for (int count : new int[] {1, 11}) {
      checkGradient(network, Examples.rows(network, FLOAT64, count), Loss.SQUARED_ERROR);
    }
  }

  @ParameterizedTest
  @MethodSource("dev.backprop.net.Activation#all")
  void everyActivationHasTheValueOfItsFormula(Activation activation) {
    Network network = Network.feedforward(activation, activation, 1, 2);
    Rows inputs = Rows.zeros(FLOAT64, 161, 1);
    for (int row = 0; row < inputs.count(); row++) {
      inputs.set(row, 0, Math.pow((row - 80) / 16.0, 3));
    }
    for (var precision : List.of(FLOAT32, FLOAT64)) {
      Rows outputs = Rows.zeros(FLOAT64, inputs.count(), 2);
      new Evaluator(network, new double[] {0, 0, 1, 0}, precision).predict(inputs, outputs, 1);
      for (int row = 0; row < inputs.count(); row++) {
        double sum = inputs.get(row, 0);
        double expected =
            (activation.equals(Activation.SOFTMAX) ? Activation.LOGISTIC : activation).value(sum);
        double tolerance = (precision == FLOAT32 ? 4e-7 : 2e-15) * (1 + Math.abs(expected));
        assertThat(outputs.get(row, 0)).as("at " + sum).isCloseTo(expected, within(tolerance));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 17, 150, 1100})
  void everyLossWithWeightsAndMissingTargets(int count) {
    Loss logCosh =
        Loss.custom("log-cosh", (y, t) -> Math.log(Math.cosh(y - t)), (y, t) -> Math.tanh(y - t));
    Network linear = Network.cascade(Activation.TANH, Activation.LINEAR, 3, 6, 2, 3);
    Network softmax = Network.feedforward(Activation.TANH, Activation.SOFTMAX, 3, 6, 3);
    Network logistic = Network.feedforward(Activation.TANH, Activation.LOGISTIC, 3, 6, 3);
    Samples plain = Examples.rows(linear, FLOAT64, count);
    Samples uneven = Examples.rows(linear, FLOAT64, count);
    double[] rowWeights = new double[count];
    for (int row = 0; row < count; row++) {
      rowWeights[row] = 1 + row % 3;
      if (row % 5 == 1) {
        uneven.targets().set(row, row % 3, Double.NaN);
      }
    }
    for (Samples samples : List.of(plain, uneven.weighted(rowWeights))) {
      checkGradient(linear, samples, logCosh.times(3));
      checkAll(linear, samples, Loss.SQUARED_ERROR);
      checkAll(softmax, samples, Loss.SQUARED_ERROR);
      checkAll(softmax, samples, Loss.CROSS_ENTROPY);
      checkAll(logistic, samples, Loss.CROSS_ENTROPY);
      checkGradient(logistic, samples, Loss.CROSS_ENTROPY.weightingOutputs(1, 0, 2));
    }
  }

  @Test
  void curvatureOfLayersWiderThanOnePatch() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 17, 18, 1);
    checkAll(network, Examples.rows(network, FLOAT64, 9), Loss.SQUARED_ERROR);
  }

  @ParameterizedTest
  @MethodSource(WIRINGS)
  void everyWiringThroughTime(Network network) {
    checkAll(network, Examples.sequences(network, FLOAT64, 1, 37), Examples.lossFor(network));
    checkAll(network, Examples.sequences(network, FLOAT64, 11, 6), Examples.lossFor(network));
  }

  @ParameterizedTest
  @MethodSource(WIRINGS)
  void stateAndInputJacobians(Network network) {
    Runner runner = new Runner(network, FLOAT64);
    runner.setWeights(Examples.weights(network));
    int size = runner.stateSize();
    double[] state = Examples.normal(FLOAT64, 1, size, 5).row(0);
    double[] inputs = Examples.normal(FLOAT64, 1, network.inputs(), 6).row(0);
    double[][] byState = new double[size][size];
    double[][] byInput = new double[network.outputs()][network.inputs()];
    runner.writeState(state);
    runner.stateJacobian(inputs, byState);
    runner.inputJacobian(inputs, byInput);
    assertClose(
        byState,
        differences(
            state,
            moved -> {
              double[] next = new double[size];
              runner.writeState(moved);
              runner.step(inputs, new double[network.outputs()]);
              runner.readState(next);
              return next;
            }));
    assertClose(
        byInput,
        differences(
            inputs,
            moved -> {
              double[] outputs = new double[network.outputs()];
              runner.writeState(state);
              runner.step(moved, outputs);
              return outputs;
            }));
  }

  @Test
  void truncatedGradientStopsAtEachWindow() {
    // y(t) = x(t) + a y(t-1) with x = 1, 0, 0, 0 and a target only at the end: y = a^3.
    Layer layer = Layer.dense(1, Activation.LINEAR, Link.input(0), Link.layer(0).delayed(1));
    Network network = new Network(List.of(1), List.of(layer.withoutBias()));
    double none = Double.NaN;
    Samples samples =
        Samples.of(
                Rows.wrap(new double[] {1, 0, 0, 0}, 1),
                Rows.wrap(new double[] {none, none, none, 0}, 1))
            .sequences(new int[] {0}, new int[] {4}, 0);
    Engine engine = new Engine(network, samples, Loss.SQUARED_ERROR, 1);
    double[] gradient = new double[2];
    engine.gradient(new double[] {1, 2}, gradient);
    assertThat(gradient).containsExactly(2 * 8 * 8, 2 * 8 * 12);
    assertThat(engine.truncated(2).gradient(new double[] {1, 2}, gradient)).isEqualTo(64);
    assertThat(gradient).containsExactly(0, 2 * 8 * 8);
  }

  @Test
  void columnsThatPadAPanelCannotOverflow() {
    // y(t) = 0.5 + x(t) + 1.5 y(t-1) rests at 0 for x = -0.5, and grows without end for x = 0.
    Layer layer = Layer.dense(1, Activation.LINEAR, Link.input(0), Link.layer(0).delayed(1));
    float[] inputs = new float[300];
    Arrays.fill(inputs, -0.5f);
    Samples samples =
        Samples.of(Rows.wrap(inputs, 1), Rows.zeros(FLOAT32, 300, 1))
            .sequences(new int[] {0, 0}, new int[] {300, 300}, 0);
    Engine engine =
        new Engine(new Network(List.of(1), List.of(layer)), samples, Loss.SQUARED_ERROR, 1);
    double[] weights = {0.5, 1, 1.5};
    double[] gradient = new double[3];
    assertThat(engine.gradient(weights, gradient)).isZero();
    assertThat(gradient).containsExactly(new double[3], within(0.0));
    assertThatThrownBy(() -> engine.loss(weights, Rows.zeros(FLOAT32, 300, 1)))
        .hasMessageContaining("must not overlap");
  }

  @Test
  void curvatureThatNoHeapHoldsIsRefusedBeforeItIsAllocated() {
    // The deltas of each output through each output unit are 10^10 numbers a case.
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 1, 1, 100_000);
    Engine engine = new Engine(network, Examples.rows(network, FLOAT64, 2), Loss.SQUARED_ERROR, 1);
    assertThatThrownBy(() -> engine.linearize(Examples.weights(network), new NormalEquations(1, 1)))
        .hasMessageContaining("least squares on this network needs");
  }

  private static void checkAll(Network network, Samples samples, Loss loss) {
    checkGradient(network, samples, loss);
    checkCurvature(network, samples, loss);
  }

  private static void checkGradient(Network network, Samples samples, Loss loss) {
    Engine engine = new Engine(network, samples, loss, 1);
    double[] weights = Examples.weights(network);
    double[] gradient = new double[weights.length];
    assertThat(engine.gradient(weights, gradient)).isEqualTo(engine.loss(weights));
    assertClose(
        new double[][] {gradient}, differences(weights, w -> new double[] {engine.loss(w)}));
  }

  private static void checkCurvature(Network network, Samples samples, Loss loss) {
    double[] weights = Examples.weights(network);
    int size = weights.length;
    Function<double[], double[]> predict =
        w -> {
          double[] flat = new double[samples.inputs().count() * network.outputs()];
          new Evaluator(network, w, FLOAT64)
              .simulate(samples, Rows.wrap(flat, network.outputs()), 1);
          return flat;
        };
    double[] outputs = predict.apply(weights);
    double[][] jacobian = differences(weights, predict);
    Engine engine = new Engine(network, samples, loss, 2);
    boolean softmax = network.outputLayer().activation().equals(Activation.SOFTMAX);
    double[][] expected = new double[size][size];
    for (int residual = 0; residual < outputs.length; residual++) {
      int row = residual / network.outputs();
      double y = outputs[residual];
      boolean missing =
          (softmax && loss.isCrossEntropy())
              ? samples.targets().countNaN(row) > 0
              : Double.isNaN(samples.targets().get(row, residual % network.outputs()));
      if (missing || y == 0) {
        continue;
      }
      double curvature = !loss.isCrossEntropy() ? 1 : 0.5 / (softmax ? y : y * (1 - y));
      double factor = samples.weight(row) * curvature / engine.residualCount();
      for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
          expected[i][j] += factor * jacobian[residual][i] * jacobian[residual][j];
        }
      }
    }
    NormalEquations equations = new NormalEquations(size, 2);
    engine.linearize(Init.GLOROT.draw(network, 1), equations);
    engine.linearize(weights, equations);
    double[][] found = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        found[i][j] = equations.get(i, j);
      }
    }
    assertClose(found, expected);
    double[] half = new double[size];
    double[] gradient = new double[size];
    equations.halfGradient(half);
    engine.gradient(weights, gradient);
    assertThat(2 * half[size - 1]).isEqualTo(gradient[size - 1]);
  }

  /** Central differences, at [output][variable]. */
  private static double[][] differences(double[] at, Function<double[], double[]> function) {
    double[][] slopes = new double[function.apply(at).length][at.length];
    for (int j = 0; j < at.length; j++) {
      double[] moved = at.clone();
      moved[j] = at[j] + STEP;
      double[] above = function.apply(moved);
      moved[j] = at[j] - STEP;
      double[] below = function.apply(moved);
      for (int i = 0; i < above.length; i++) {
        slopes[i][j] = (above[i] - below[i]) / (2 * STEP);
      }
    }
    return slopes;
  }

  private static void assertClose(double[][] found, double[][] expected) {
    assertThat(found.length).isEqualTo(expected.length);
    for (int row = 0; row < found.length; row++) {
      assertThat(found[row]).as("row " + row).containsExactly(expected[row], within(1e-7));
    }
  }
}
