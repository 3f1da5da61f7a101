package dev.backprop.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PopulationStepTest {
  private static final Link INPUT = Link.input(0);
  private static final Link LOOP = Link.layer(0).delayed(1);

  @Test
  void eachMemberStepsAsARunnerWithItsWeightsDoes() {
    for (Layer first :
        List.of(
            Layer.leaky(5, Activation.TANH, INPUT, LOOP),
            Layer.leaky(70, Activation.LOGISTIC, INPUT, LOOP),
            Layer.dense(3, Activation.TANH, INPUT.delayed(2), Link.input(1), LOOP).withoutBias(),
            Layer.dense(3, Activation.SOFTMAX, INPUT, LOOP),
            Layer.gru(3, INPUT),
            Layer.lstm(2, INPUT))) {
      Layer readout = Layer.dense(2, Activation.LINEAR, Link.layer(0));
      Network network = new Network(List.of(2, 1), List.of(first, readout));
      check(network, 3, Precision.FLOAT64, 1e-12);
      check(network, 37, Precision.FLOAT64, 1e-12);
      check(network, 70, Precision.FLOAT32, 1e-4);
    }
  }

  private static void check(Network network, int size, Precision precision, double tolerance) {
    Rng random = new Rng(size);
    double[][] weights = new double[size][];
    Arrays.setAll(weights, member -> Init.gaussian(0.3).draw(network, random));
    Rows inputs = Rows.wrap(random.doubles(3L * size).toArray(), 3);
    Runner runner = new Runner(network, precision);
    double[][] starts = new double[size][];
    Arrays.setAll(starts, member -> random.doubles(runner.stateSize()).toArray());

    Population population = new Population(network, weights, precision);
    for (int member = 0; member < size; member++) {
      population.writeState(member, starts[member]);
    }
    population.setInputs(inputs);
    population.advance(11);
    Rows outputs = Rows.zeros(precision, size, 2);
    population.readOutputs(outputs);

    double[] expected = new double[2];
    double[] expectedState = new double[runner.stateSize()];
    double[] state = new double[runner.stateSize()];
    for (int member = 0; member < size; member++) {
      runner.setWeights(weights[member]);
      runner.writeState(starts[member]);
      for (int step = 0; step < 11; step++) {
        runner.step(inputs.row(member), expected);
      }
      runner.readState(expectedState);
      population.readState(member, state);
      assertThat(outputs.row(member)).containsExactly(expected, within(tolerance));
      assertThat(state).containsExactly(expectedState, within(tolerance));
    }
  }
}
