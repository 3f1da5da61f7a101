package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.Variable;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * An agent with two nostrils and two wheels must find the source of a smell, at the origin of a
 * plane, within 500 steps of 0.1 (after Beer and Gallagher, 1992).
 */
public record Chemotaxis() implements Environment {
  /** An agent nearer to the source than this has arrived. */
  public static final double ARRIVAL = 1;

  /** The smell at a distance d is exp(-d / DECAY_LENGTH). */
  public static final double DECAY_LENGTH = 10;

  private static final double STEP = 0.1;
  private static final double NEAREST_START = 5;
  private static final double FARTHEST_START = 20;

  private static final List<Variable> VARIABLES =
      List.of(
          new Variable("x", 10, -FARTHEST_START, FARTHEST_START),
          new Variable("y", 0, -FARTHEST_START, FARTHEST_START),
          new Variable("heading", Math.PI / 2, -Math.PI, Math.PI));

  @Override
  public String name() {
    return "chemotaxis";
  }

  @Override
  public List<Variable> variables() {
    return VARIABLES;
  }

  @Override
  public List<String> sensors() {
    return List.of("smell.left", "smell.right");
  }

  /** A command of -1 stops a wheel, and 1 turns it at full speed. */
  @Override
  public List<String> motors() {
    return List.of("motor.left", "motor.right");
  }

  @Override
  public int steps() {
    return 500;
  }

  @Override
  public void sense(double[] pose, double[] readings) {
    // The sensors lie 1 unit out, at 45 degrees either side: cos(h +- 45) = (cos h -+ sin h) / sqrt
    // 2.
    double cos = Math.cos(pose[2]) * Math.sqrt(0.5);
    double sin = Math.sin(pose[2]) * Math.sqrt(0.5);
    readings[0] = Math.exp(-distance(pose[0] + cos - sin, pose[1] + sin + cos) / DECAY_LENGTH);
    readings[1] = Math.exp(-distance(pose[0] + cos + sin, pose[1] + sin - cos) / DECAY_LENGTH);
  }

  @Override
  public void act(double[] pose, double[] commands) {
    double left = (commands[0] + 1) / 2;
    double right = (commands[1] + 1) / 2;
    pose[0] += STEP * (left + right) * Math.cos(pose[2]);
    pose[1] += STEP * (left + right) * Math.sin(pose[2]);
    pose[2] += STEP * 2 * (right - left);
  }

  @Override
  public Status status(double[] pose, int step) {
    return distance(pose[0], pose[1]) < ARRIVAL ? Status.SUCCEEDED : Status.RUNNING;
  }

  @Override
  public double reward(double[] start, double[] pose) {
    return Math.max(0, 1 - distance(pose[0], pose[1]) / distance(start[0], start[1]));
  }

  @Override
  public boolean hasRandomStarts() {
    return true;
  }

  @Override
  public void scatter(double[] pose, RandomGenerator random) {
    double distance = NEAREST_START + (FARTHEST_START - NEAREST_START) * random.nextDouble();
    double bearing = 2 * Math.PI * random.nextDouble();
    pose[0] = distance * Math.cos(bearing);
    pose[1] = distance * Math.sin(bearing);
    pose[2] = 2 * Math.PI * (random.nextDouble() - 0.5);
  }

  @Override
  public Brain brain() {
    return Brain.continuous(2, 2);
  }

  @Override
  public double sensorGain() {
    return 20;
  }

  private static double distance(double x, double y) {
    return Math.sqrt(x * x + y * y);
  }
}
