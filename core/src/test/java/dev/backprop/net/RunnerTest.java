package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Rows;
import dev.backprop.util.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunnerTest {
  @ParameterizedTest
  @MethodSource("dev.backprop.net.Examples#wirings")
  void stepsGiveWhatWholeSequencesDo(Network network) {
    Samples samples = Examples.sequences(network, FLOAT64, 3, 40);
    Evaluator evaluator = new Evaluator(network, Examples.weights(network), FLOAT64);
    Rows expected = Rows.zeros(FLOAT64, samples.inputs().count(), network.outputs());
    evaluator.simulate(samples, expected, 1);
    Runner runner = evaluator.runner();
    Runner heir = evaluator.runner();
    double[] state = new double[runner.stateSize()];
    double[] outputs = new double[network.outputs()];
    for (int index = 0; index < samples.count(); index++) {
      runner.reset();
      int start = samples.start(index);
      for (int row = start - samples.lead(); row < start; row++) {
        runner.prime(samples.inputs().row(row), samples.targets().row(row));
      }
      for (int row = start; row < start + samples.length(index); row++) {
        runner.readState(state);
        runner.step(samples.inputs().row(row), outputs);
        assertThat(outputs).containsExactly(expected.row(row), within(1e-12));
        if (row > start) {
          heir.writeState(state);
          heir.step(samples.inputs().row(row), outputs);
          assertThat(outputs).containsExactly(expected.row(row), within(1e-12));
        }
      }
    }
  }

  @Test
  void newWeightsLeaveTheEvaluatorAsItWas() {
    Network line = Network.feedforward(Activation.LINEAR, Activation.LINEAR, 1, 1);
    Evaluator evaluator = new Evaluator(line, new double[] {1, 2}, FLOAT64);
    evaluator.runner().setWeights(new double[] {5, 5});
    double[] output = new double[1];
    evaluator.runner().step(new double[] {3}, output);
    assertThat(output).containsExactly(7);
    assertThatThrownBy(() -> evaluator.runner().step(new double[2], output))
        .isInstanceOf(BadInputException.class)
        .hasMessage("the number of inputs must be 1, but was 2");
  }
}
