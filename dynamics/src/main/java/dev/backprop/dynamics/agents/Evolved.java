package dev.backprop.dynamics.agents;

import java.util.List;

/**
 * What a breeding gave.
 *
 * @param agent the one that solved the task, or else the best
 * @param fitness the agent's, from 0 to 1, in the episodes that chose it
 * @param evaluations every episode simulated, over all restarts and exams
 */
public record Evolved(
    Agent agent, boolean solved, double fitness, long evaluations, List<Generation> history) {
  /** One generation: the evaluations so far, and its members' best and median fitness. */
  public record Generation(int number, long evaluations, double best, double median) {}

  public Evolved {
    history = List.copyOf(history);
  }
}
