package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.Trajectory;
import java.util.List;

/**
 * One episode of an agent.
 *
 * @param trajectory by step: the world, the neurons, the sensors and the motors. A long episode is
 *     recorded only as far as was asked.
 * @param neurons the names of the neurons' columns
 * @param steps the length of the whole episode
 */
public record Replay(
    Environment environment,
    Trajectory trajectory,
    List<String> neurons,
    boolean succeeded,
    int steps,
    double fitness) {
  public Replay {
    neurons = List.copyOf(neurons);
  }
}
