package dev.backprop.dynamics.agents;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.dynamics.DynamicalSystem;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.NetworkSystem;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.agents.Body.Outcome;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** A network in an environment: its inputs are the sensors, and its outputs the motors. */
public final class Agent {
  /** How an agent did in several episodes. The fitness is their mean. */
  public record Trial(int episodes, int successes, double fitness) {}

  private static final String SECTION = "agent";

  private final Environment environment;
  private final Network network;
  private final NetworkSystem brain;

  public Agent(Environment environment, Network network, double[] weights) {
    requireFit(environment, network);
    this.environment = environment;
    this.network = network;
    this.brain = NetworkSystem.of(network, weights);
  }

  /** The name of the task for which a model was bred, if it is an agent at all. */
  public static Optional<String> taskOf(Model model) {
    return model.section(SECTION).map(section -> section.getString("task"));
  }

  /** The agent that {@link #toModel} saved, for one of the built-in {@link Tasks}. */
  public static Agent of(Model model) {
    return of(
        model,
        Tasks.named(
            taskOf(model)
                .orElseThrow(
                    () -> new BadInputException("the model is no agent; breed one with evolve"))));
  }

  /** The agent that {@link #toModel} saved, in an environment of your own. */
  public static Agent of(Model model, Environment environment) {
    Member member = model.members().get(0);
    Agent agent = new Agent(environment, member.network(), member.weights());
    Model own = agent.toModel();
    require(
        model.members().size() == 1
            && model.encoding().equals(own.encoding())
            && model.decoding().equals(own.decoding()),
        "the model must be an agent from %s to %s".formatted(own.inputs(), own.targets()),
        model);
    return agent;
  }

  /** A model from the sensors to the motors, to save, inspect or export. It names the task. */
  public Model toModel() {
    Encoding sensors =
        Encoding.of(
            environment.sensors().stream()
                .map(name -> NumberEncoder.of(name, Feature.IDENTITY))
                .toList());
    Decoding motors =
        Decoding.of(
            environment.motors().stream()
                .map(name -> NumberDecoder.of(name, Feature.IDENTITY))
                .toList());
    return Model.of(Member.of(sensors, network, weights(), Precision.FLOAT64, motors))
        .withSection(SECTION, Map.of("task", environment.name()));
  }

  static void requireFit(Environment environment, Network network) {
    int sensors = environment.sensors().size();
    int motors = environment.motors().size();
    require(
        network.inputs() == sensors && network.outputs() == motors,
        "a network for %s must have %d inputs and %d outputs"
            .formatted(environment.name(), sensors, motors),
        network);
    require(environment.steps() > 0, "an episode must have a step", environment.steps());
  }

  public Environment environment() {
    return environment;
  }

  public Network network() {
    return network;
  }

  public double[] weights() {
    return brain.weights();
  }

  /** The agent and its world as one system in discrete time, at the usual start. */
  public DynamicalSystem system() {
    return new Coupling(environment, network, brain);
  }

  /** Lives episodes from random starts, none of which a breeding with this seed has seen. */
  public Trial trial(int episodes, long seed) {
    require(episodes > 0, "there must be an episode", episodes);
    Body body = new Body(environment, network, weights());
    int successes = 0;
    double fitness = 0;
    for (int episode = 0; episode < episodes; episode++) {
      Outcome outcome = body.live(trialStart(seed, episode));
      successes += outcome.succeeded() ? 1 : 0;
      fitness += outcome.fitness();
    }
    return new Trial(episodes, successes, fitness / episodes);
  }

  /** The first episode of the {@link #trial} with this seed, recorded for up to 1000 steps. */
  public Replay replay(long seed) {
    return replay(seed, (int) system().duration());
  }

  /** The first episode of the {@link #trial} with this seed, recorded for up to {@code steps}. */
  public Replay replay(long seed, int steps) {
    double[] start = trialStart(seed, 0);
    Outcome outcome = new Body(environment, network, weights()).live(start);
    DynamicalSystem system = system();
    Trajectory trajectory =
        Dynamics.of(system.startingAt(Arrays.copyOf(start, system.variables().size())))
            .simulate(Math.min(steps, outcome.steps()));
    return new Replay(
        environment,
        trajectory,
        brain.names(),
        outcome.succeeded(),
        outcome.steps(),
        outcome.fitness());
  }

  /** Breeding numbers its episodes from 0 up, and trials from -1 down. */
  private double[] trialStart(long seed, int episode) {
    return Body.start(environment, seed, -1L - episode);
  }
}
