package dev.backprop.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.dynamics.agents.Brain;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkSystemTest {
  private static final Link INPUT = Link.input(0);
  private static final Link FIRST = Link.layer(0);

  private static Network withReadout(int ports, Layer hidden) {
    return new Network(
        List.of(ports), List.of(hidden, Layer.dense(ports, Activation.LINEAR, FIRST)));
  }

  @Test
  void everyWiringRunsAndIsDifferentiatedAsTheEngineRunsIt() {
    for (Network network :
        List.of(
            withReadout(
                2,
                Layer.dense(3, Activation.TANH, INPUT, INPUT.delayed(2), Link.layer(1).delayed(3))),
            withReadout(2, Layer.leaky(3, Activation.LOGISTIC, INPUT, FIRST.delayed(2))),
            withReadout(2, Layer.gru(3, INPUT)),
            withReadout(2, Layer.lstm(3, INPUT)))) {
      double[] weights = Init.gaussian(0.5).draw(network, 1);
      NetworkSystem system = NetworkSystem.of(network, weights).with("u2", 0.4);
      Trajectory run = Dynamics.of(system).simulate(6);
      Runner runner = new Runner(network, Precision.FLOAT64);
      runner.setWeights(weights);
      assertThat(system.names()).hasSize(runner.stateSize()).doesNotHaveDuplicates();
      double[] outputs = new double[2];
      for (int step = 0; step < 6; step++) {
        runner.step(new double[] {0, 0.4}, outputs);
        assertThat(run.column("y2")[step]).isCloseTo(outputs[1], within(1e-14));
      }
      assertJacobianMatchesDifferences(system, run.lastState());
    }
  }

  private static void assertJacobianMatchesDifferences(DynamicalSystem system, double[] state) {
    double[][] exact = new double[state.length][state.length];
    double[][] differences = new double[state.length][state.length];
    system.rule().jacobian(state, exact);
    Rule.differences(system.rule(), variable -> 1, state, differences);
    for (int i = 0; i < state.length; i++) {
      assertThat(exact[i]).containsExactly(differences[i], within(1e-7));
    }
  }

  @Test
  void aLeakyNetTakesEulerStepsOfItsContinuousForm() {
    Network network = Brain.continuous(2, 3).network(2, 1);
    double[] weights = Init.gaussian(1).draw(network, 2);
    NetworkSystem steps = NetworkSystem.of(network, weights).with("u1", 1);
    NetworkSystem flow = steps.continuous(0.1);
    double[] state = Dynamics.of(steps).simulate(3).lastState();
    double[] rates = new double[6];
    flow.rule().apply(state, rates);
    double[] next = new double[6];
    Arrays.setAll(next, i -> state[i] + 0.1 * rates[i]);
    assertThat(Dynamics.of(steps).simulate(4).lastState()).containsExactly(next, within(1e-14));
    assertJacobianMatchesDifferences(flow, state);

    Network gated = withReadout(2, Layer.gru(3, INPUT));
    assertThatThrownBy(() -> NetworkSystem.of(gated, new double[gated.weightCount()]).continuous(1))
        .hasMessageContaining("leaky");
  }

  @Test
  void aNetTrainedOnTheFlipFlopHasAStablePointAtEachCorner() {
    Network network = withReadout(3, Layer.leaky(16, Activation.TANH, INPUT, FIRST.delayed(1)));
    var objective =
        new NetworkObjective(network, FlipFlop.samples(3, 128, 48, 1), Loss.SQUARED_ERROR, 1);
    double[] weights =
        Training.of(
                Trainer.ADAM.epochs(60).with(Parameter.RATE, 0.02).with(Parameter.BATCH, 16),
                objective)
            .run(Init.GLOROT.draw(network, 1))
            .weights();
    List<FixedPoint> stable =
        Dynamics.of(NetworkSystem.of(network, weights)).fixedPoints().stream()
            .filter(FixedPoint::attracts)
            .toList();
    assertThat(stable)
        .hasSize(8)
        .allMatch(point -> point.outputs().stream().allMatch(y -> Math.abs(Math.abs(y) - 1) < 0.25))
        .extracting(point -> point.outputs().stream().map(Math::signum).toList())
        .doesNotHaveDuplicates();
  }
}
