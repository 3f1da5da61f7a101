package dev.backprop.dynamics.agents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.Variable;
import dev.backprop.model.Model;
import dev.backprop.net.Init;
import dev.backprop.net.Network;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvolutionTest {
  /** A ball on a hill, to be held near the top. It counts its episodes, and may give NaN. */
  private record Hill(AtomicLong episodes, double nanBeyond) implements Environment {
    Hill(double nanBeyond) {
      this(new AtomicLong(), nanBeyond);
    }

    @Override
    public String name() {
      return "hill";
    }

    @Override
    public List<Variable> variables() {
      return List.of(new Variable("x", 0.2, -1, 1));
    }

    @Override
    public List<String> sensors() {
      return List.of("place");
    }

    @Override
    public List<String> motors() {
      return List.of("push");
    }

    @Override
    public int steps() {
      return 60;
    }

    @Override
    public void sense(double[] state, double[] readings) {
      readings[0] = Math.abs(state[0]) > nanBeyond ? Double.NaN : state[0];
    }

    @Override
    public void act(double[] state, double[] commands) {
      state[0] = 1.5 * state[0] + commands[0] / 2;
    }

    @Override
    public Status status(double[] state, int step) {
      episodes.addAndGet(step == 1 ? 1 : 0);
      return Math.abs(state[0]) > 1
          ? Status.FAILED
          : step == 60 ? Status.SUCCEEDED : Status.RUNNING;
    }

    @Override
    public boolean hasRandomStarts() {
      return true;
    }

    @Override
    public void scatter(double[] state, RandomGenerator random) {
      state[0] = random.nextDouble() - 0.5;
    }
  }

  @Test
  void everyEpisodeIsCountedWhicheverTrainerBreeds() {
    for (var trainer : List.of(Evolution.CMAES, Evolution.BREED)) {
      Hill hill = new Hill(9);
      Evolved evolved = Evolution.of(hill).trainer(trainer).run();
      assertThat(evolved.solved()).isTrue();
      assertThat(evolved.evaluations()).isEqualTo(hill.episodes().get());
      assertThat(evolved.agent().trial(100, 1).successes()).isEqualTo(100);
    }
  }

  @Test
  void aFitnessOfNaNRanksLast() {
    Evolved evolved = Evolution.of(new Hill(0.6)).run();
    assertThat(evolved.history().get(0).best()).isNaN();
    assertThat(evolved.solved()).isTrue();
    assertThat(evolved.fitness()).isEqualTo(1);
  }

  @Test
  void anAgentRemembersNothingOfItsLastEpisode() {
    Network network = Brain.continuous(2, 2).network(2, 2);
    Body body = new Body(new Chemotaxis(), network, Init.gaussian(1).draw(network, 4));
    double[] start = {6, 0, 3};
    Body.Outcome first = body.live(start);
    assertThat(first.fitness()).isPositive();
    assertThat(body.live(start)).isEqualTo(first);
  }

  @Test
  void aBudgetEndsAnUnsolvedBreeding() {
    Evolved evolved = Evolution.of(new DoublePole(false)).budget(20).run();
    assertThat(evolved.solved()).isFalse();
    assertThat(evolved.evaluations()).isBetween(20L, 30L);
    assertThat(evolved.agent().trial(1, 1).fitness()).isEqualTo(evolved.fitness());
  }

  @Test
  void polesAreBalancedWithoutVelocitiesAlikeOnAnyNumberOfThreads(@TempDir Path folder) {
    Evolved evolved = Evolution.of(new DoublePole(false)).threads(1).run();
    assertThat(evolved.solved()).isTrue();
    Evolved again = Evolution.of(new DoublePole(false)).threads(3).run();
    assertThat(again.history()).isEqualTo(evolved.history());

    evolved.agent().toModel().save(folder.resolve("agent.model"));
    Agent loaded = Agent.of(Model.load(folder.resolve("agent.model")));
    assertThat(loaded.weights()).isEqualTo(again.agent().weights());
    assertThat(loaded.replay(1).steps()).isEqualTo(100_000);
  }

  @Test
  void anAgentInItsWorldIsASystemToAnalyse() {
    Agent agent = new Agent(new Hill(9), Brain.REACTIVE.network(1, 1), new double[] {-2});
    Dynamics loop = Dynamics.of(agent.system());
    assertThat(loop.attractor().eigenvalues().get(0).real()).isCloseTo(1.5 - 1, within(1e-8));
    assertThat(loop.lyapunov(1, 200).largest()).isCloseTo(Math.log(0.5), within(1e-6));
    assertThat(loop.sweep("weight:1", -2, -0.1, 6, "x", 500).points().get(0).parameter())
        .isCloseTo(-1, within(1e-6));
    Trajectory escape = Dynamics.of(agent.system().with("weight:1", 0)).simulate();
    assertThat(escape.ended()).isTrue();
    assertThat(escape.size()).isEqualTo(5); // 0.2 * 1.5^4 > 1
  }

  @Test
  void aReplayIsTheEpisodeThatWasScored() {
    Network network = Brain.continuous(2, 2).network(2, 2);
    assertThat(network.weightCount()).isEqualTo(52);
    Replay replay =
        new Agent(new Chemotaxis(), network, Init.gaussian(1).draw(network, 4)).replay(3);
    Trajectory run = replay.trajectory();
    double reward = 0;
    for (int step = 1; step < run.size(); step++) {
      reward += new Chemotaxis().reward(run.state(0), run.state(step));
    }
    assertThat(replay.neurons()).hasSize(6);
    assertThat(replay.fitness()).isPositive().isEqualTo(reward / 500);
  }
}
