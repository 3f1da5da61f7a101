package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.Variable;
import dev.backprop.dynamics.agents.Environment.Status;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;

/** Closes the loop between a network and a world, on one thread. */
final class Body {
  /** How an episode went. Its fitness is NaN if a command was. */
  record Outcome(boolean succeeded, int steps, double fitness) {}

  final Runner runner;
  final double[] readings;
  final double[] commands;
  private final Environment environment;

  Body(Environment environment, Network network, double[] weights) {
    this.environment = environment;
    runner = new Runner(network, Precision.FLOAT64);
    runner.setWeights(weights);
    readings = new double[network.inputs()];
    commands = new double[network.outputs()];
  }

  /** The start of the episode with this number, among those of a seed. */
  static double[] start(Environment environment, long seed, long episode) {
    double[] state = environment.variables().stream().mapToDouble(Variable::start).toArray();
    environment.scatter(state, new Rng(Rng.derive(seed, episode)));
    return state;
  }

  /** Senses the world, and steps the network to its commands. */
  void decide(double[] world) {
    environment.sense(world, readings);
    runner.step(readings, commands);
    for (int i = 0; i < commands.length; i++) {
      commands[i] = Math.max(-1, Math.min(1, commands[i]));
    }
  }

  /** Lives one episode, with no memory of the last. */
  Outcome live(double[] start) {
    runner.reset();
    double[] world = start.clone();
    int steps = environment.steps();
    double reward = 0;
    for (int step = 1; step <= steps; step++) {
      decide(world);
      for (double command : commands) {
        if (Double.isNaN(command)) {
          return new Outcome(false, step, Double.NaN);
        }
      }
      environment.act(world, commands);
      Status status = environment.status(world, step);
      if (status != Status.RUNNING) {
        boolean succeeded = status == Status.SUCCEEDED;
        return new Outcome(succeeded, step, (reward + (succeeded ? steps - step + 1 : 0)) / steps);
      }
      reward += environment.reward(start, world);
    }
    return new Outcome(false, steps, reward / steps);
  }
}
