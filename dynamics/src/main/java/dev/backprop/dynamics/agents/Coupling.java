package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.DynamicalSystem;
import dev.backprop.dynamics.NetworkSystem;
import dev.backprop.dynamics.Rule;
import dev.backprop.dynamics.Time;
import dev.backprop.dynamics.Variable;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An agent and its world as one discrete system: the world's variables, and then the network's. */
record Coupling(Environment environment, Network network, NetworkSystem brain)
    implements DynamicalSystem {
  private static final int LONGEST_USUAL_RUN = 1000;

  @Override
  public Time time() {
    return Time.DISCRETE;
  }

  @Override
  public List<Variable> variables() {
    return Stream.concat(environment.variables().stream(), brain.variables().stream()).toList();
  }

  @Override
  public List<String> outputs() {
    return Stream.concat(environment.sensors().stream(), environment.motors().stream()).toList();
  }

  @Override
  public double duration() {
    return Math.min(environment.steps(), LONGEST_USUAL_RUN);
  }

  @Override
  public DynamicalSystem with(String parameter, double value) {
    if (!parameter.strip().toLowerCase(Locale.ROOT).startsWith("weight:")) {
      throw new BadInputException(
          "there is no parameter '%s'; use weight:1 to weight:%d"
              .formatted(parameter, network.weightCount()));
    }
    return new Coupling(environment, network, brain.with(parameter, value));
  }

  @Override
  public Rule rule() {
    List<Variable> variables = variables();
    Body body = new Body(environment, network, brain.weights());
    double[] world = new double[environment.variables().size()];
    double[] mind = new double[brain.variables().size()];
    return new Rule() {
      private void decide(double[] state) {
        System.arraycopy(state, 0, world, 0, world.length);
        System.arraycopy(state, world.length, mind, 0, mind.length);
        body.runner.writeState(mind);
        body.decide(world);
      }

      @Override
      public void apply(double[] state, double[] result) {
        decide(state);
        environment.act(world, body.commands);
        body.runner.readState(mind);
        System.arraycopy(world, 0, result, 0, world.length);
        System.arraycopy(mind, 0, result, world.length, mind.length);
      }

      @Override
      public void jacobian(double[] state, double[][] result) {
        Rule.differences(this, i -> variables.get(i).width(), state, result);
      }

      @Override
      public void observe(double[] state, double[] outputs) {
        decide(state);
        System.arraycopy(body.readings, 0, outputs, 0, body.readings.length);
        System.arraycopy(body.commands, 0, outputs, body.readings.length, body.commands.length);
      }

      @Override
      public boolean ends(double[] state) {
        System.arraycopy(state, 0, world, 0, world.length);
        return environment.status(world, 0) != Environment.Status.RUNNING;
      }
    };
  }
}
