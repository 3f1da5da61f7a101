package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.Variable;
import java.util.List;

/**
 * Two poles of different lengths, hinged on one cart, to be kept upright for 100,000 steps of 0.02
 * s (Wieland, 1991).
 *
 * @param sensesVelocities if not, an agent needs memory to infer them
 */
public record DoublePole(boolean sensesVelocities) implements Environment {
  /** How far the cart may go either way, in metres. */
  public static final double TRACK = 2.4;

  /** The length of the first pole, in metres. */
  public static final double LONG_POLE = 1;

  /** The length of the second pole. */
  public static final double SHORT_POLE = 0.1;

  private static final double CART_MASS = 1;
  private static final double[] POLE_MASS = {0.1, 0.01};
  private static final double[] HALF_LENGTH = {LONG_POLE / 2, SHORT_POLE / 2};
  private static final double CART_FRICTION = 5e-4;
  private static final double HINGE_FRICTION = 2e-6;
  private static final double GRAVITY = -9.8;
  private static final double MAX_FORCE = 10;
  private static final double MAX_ANGLE = Math.toRadians(36);
  private static final double SUBSTEP = 0.01;

  /** What each variable is divided by, as it is sensed. */
  private static final double[] SCALE = {TRACK, 2, MAX_ANGLE, 2, MAX_ANGLE, 2};

  private static final List<Variable> VARIABLES =
      List.of(
          new Variable("x", 0, -TRACK, TRACK),
          new Variable("x.velocity", 0, -2, 2),
          new Variable("angle1", Math.toRadians(4), -MAX_ANGLE, MAX_ANGLE),
          new Variable("angle1.velocity", 0, -2, 2),
          new Variable("angle2", 0, -MAX_ANGLE, MAX_ANGLE),
          new Variable("angle2.velocity", 0, -2, 2));

  @Override
  public String name() {
    return sensesVelocities ? "double-pole" : "double-pole-no-velocity";
  }

  @Override
  public List<Variable> variables() {
    return VARIABLES;
  }

  @Override
  public List<String> sensors() {
    return VARIABLES.stream()
        .map(variable -> "sense." + variable.name())
        .filter(name -> sensesVelocities || !name.endsWith("velocity"))
        .toList();
  }

  @Override
  public List<String> motors() {
    return List.of("push");
  }

  @Override
  public int steps() {
    return 100_000;
  }

  @Override
  public Brain brain() {
    return sensesVelocities ? Brain.REACTIVE : Brain.RECURRENT;
  }

  @Override
  public void sense(double[] state, double[] readings) {
    int stride = sensesVelocities ? 1 : 2;
    for (int i = 0; i < readings.length; i++) {
      readings[i] = state[i * stride] / SCALE[i * stride];
    }
  }

  /** The task is defined by these two Runge-Kutta steps, not by the exact flow. */
  @Override
  public void act(double[] state, double[] commands) {
    double force = MAX_FORCE * commands[0];
    double[] point = new double[state.length];
    double[] rates = new double[state.length];
    double[] sum = new double[state.length];
    for (int substep = 0; substep < 2; substep++) {
      for (int stage = 0; stage < 4; stage++) {
        double reach = stage == 0 ? 0 : stage == 3 ? SUBSTEP : SUBSTEP / 2;
        for (int i = 0; i < state.length; i++) {
          point[i] = state[i] + reach * rates[i];
        }
        differentiate(point, force, rates);
        for (int i = 0; i < state.length; i++) {
          sum[i] = stage == 0 ? rates[i] : sum[i] + (stage == 3 ? 1 : 2) * rates[i];
        }
      }
      for (int i = 0; i < state.length; i++) {
        state[i] += SUBSTEP / 6 * sum[i];
      }
    }
  }

  private static void differentiate(double[] state, double force, double[] rates) {
    double push = force - CART_FRICTION * Math.signum(state[1]);
    double mass = CART_MASS;
    for (int pole = 0; pole < 2; pole++) {
      int at = 2 + 2 * pole;
      double sin = Math.sin(state[at]);
      double cos = Math.cos(state[at]);
      double spin = state[at + 1];
      double moment = POLE_MASS[pole] * HALF_LENGTH[pole];
      double topple = HINGE_FRICTION * spin / moment + GRAVITY * sin;
      push += moment * spin * spin * sin + 0.75 * POLE_MASS[pole] * cos * topple;
      mass += POLE_MASS[pole] * (1 - 0.75 * cos * cos);
      rates[at] = cos; // Both wait here for the cart's acceleration.
      rates[at + 1] = topple;
    }
    rates[0] = state[1];
    rates[1] = push / mass;
    for (int pole = 0; pole < 2; pole++) {
      int at = 2 + 2 * pole;
      rates[at + 1] = -0.75 * (rates[1] * rates[at] + rates[at + 1]) / HALF_LENGTH[pole];
      rates[at] = state[at + 1];
    }
  }

  @Override
  public Status status(double[] state, int step) {
    boolean upright =
        Math.abs(state[0]) <= TRACK
            && Math.abs(state[2]) <= MAX_ANGLE
            && Math.abs(state[4]) <= MAX_ANGLE;
    return !upright ? Status.FAILED : step >= steps() ? Status.SUCCEEDED : Status.RUNNING;
  }
}
