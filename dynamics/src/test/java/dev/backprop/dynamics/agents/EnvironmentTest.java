package dev.backprop.dynamics.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.dynamics.Variable;
import dev.backprop.net.Network;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
  private static double[] after(Environment world, int steps, double... commands) {
    double[] state = world.variables().stream().mapToDouble(Variable::start).toArray();
    for (int step = 0; step < steps; step++) {
      world.act(state, commands);
    }
    return state;
  }

  private static double[] sensed(Environment world, double... state) {
    double[] readings = new double[world.sensors().size()];
    world.sense(state, readings);
    return readings;
  }

  @Test
  void theDoublePoleMatchesAnIndependentImplementation() {
    assertThat(after(new DoublePole(true), 1, 0.1))
        .containsExactly(
            new double[] {
              1.845528744029e-4,
              1.845528185452e-2,
              6.974206418829e-2,
              -7.114077369479e-3,
              -2.780765624548e-3,
              -0.279381826462
            },
            within(1e-12));
    assertThat(after(new DoublePole(true), 5, 0.1))
        .containsExactly(
            new double[] {
              0.004618585381,
              0.092480312399,
              0.068007278959,
              -0.03672308841,
              -0.07801149146,
              -1.746117786307
            },
            within(1e-11));
  }

  @Test
  void unpushedPolesSurviveTwentyTwoSteps() {
    Network network = Brain.REACTIVE.network(6, 1);
    Replay replay = new Agent(new DoublePole(true), network, new double[6]).replay(1);
    assertThat(replay.succeeded()).isFalse();
    assertThat(replay.steps()).isEqualTo(23);
    assertThat(replay.fitness()).isEqualTo(22.0 / 100_000);
    assertThat(replay.trajectory().ended()).isTrue();
  }

  @Test
  void thePolesSensorsAreScaledAndCanLackVelocities() {
    double[] state = {1.2, 1, Math.toRadians(9), -2, Math.toRadians(-18), 4};
    assertThat(sensed(new DoublePole(true), state)).containsExactly(0.5, 0.5, 0.25, -1, -0.5, 2);
    assertThat(sensed(new DoublePole(false), state)).containsExactly(0.5, 0.25, -0.5);
  }

  @Test
  void chemotaxisMatchesAnIndependentImplementation() {
    Chemotaxis world = new Chemotaxis();
    assertThat(sensed(world, 10, 0, Math.PI / 2))
        .containsExactly(new double[] {0.393774973167, 0.341966316822}, within(1e-12));
    double[] pose = after(world, 10, -0.5, 0.5);
    assertThat(pose)
        .containsExactly(
            new double[] {9.582759000382, 0.863754526795, 2.570796326795}, within(1e-12));
    assertThat(sensed(world, pose))
        .containsExactly(new double[] {0.421883085798, 0.384853922906}, within(1e-12));
  }

  @Test
  void theStepOfArrivalAndAllAfterItCountInFull() {
    Network network = Brain.REACTIVE.network(2, 2); // With zero weights it drives straight, at 1.
    Body.Outcome outcome =
        new Body(new Chemotaxis(), network, new double[4]).live(new double[] {-5.05, 0, 0});
    assertThat(outcome.steps()).isEqualTo(41);
    assertThat(outcome.fitness()).isCloseTo((0.1 * 40 * 41 / 2 / 5.05 + 460) / 500, within(1e-12));
  }
}
