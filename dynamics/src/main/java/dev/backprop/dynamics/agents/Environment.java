package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.Variable;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A world with a task in it. It keeps no state of its own: that is passed in as an array, so one
 * environment serves every thread, and the analyses can set it anywhere.
 */
public interface Environment {
  /** How an episode stands. */
  enum Status {
    RUNNING,
    SUCCEEDED,
    FAILED
  }

  /** The name under which an agent for it is saved. */
  String name();

  /** The state of the world, with the usual start. */
  List<Variable> variables();

  /** The names of what an agent senses. */
  List<String> sensors();

  /** The names of an agent's commands, each from -1 to 1. */
  List<String> motors();

  /** The most steps in an episode. */
  int steps();

  void sense(double[] state, double[] readings);

  /** Moves the state on by one step, in place. */
  void act(double[] state, double[] commands);

  /** Whether the episode is decided, at this state and after this many steps. */
  Status status(double[] state, int step);

  /**
   * The worth of one step of a running episode, from 0 to 1. An episode's fitness is the mean over
   * {@link #steps}, in which the steps from a success on count 1 and those from a failure on 0.
   */
  default double reward(double[] start, double[] state) {
    return 1;
  }

  /** Whether {@link #scatter} does anything, so that one episode does not tell all. */
  default boolean hasRandomStarts() {
    return false;
  }

  /** Turns the usual start into a random one. */
  default void scatter(double[] state, RandomGenerator random) {}

  /** The plan of the net that is bred, unless the user gives another. */
  default Brain brain() {
    return Brain.RECURRENT;
  }

  /** One over the size of the differences between readings that matter. It scales the search. */
  default double sensorGain() {
    return 1;
  }
}
