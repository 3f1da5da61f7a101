package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

/**
 * How a system is moved through time.
 *
 * @param step the longest step of a fixed-step integrator; infinite to let the system choose
 * @param tolerance the relative error that the adaptive integrator allows in a step
 * @param noise the deviation of white noise added to every variable, over one unit of time
 */
public record Stepping(
    Integrator integrator, double step, double tolerance, double noise, Update update) {
  /** Adaptive, synchronous and free of noise. */
  public static final Stepping DEFAULTS =
      new Stepping(Integrator.ADAPTIVE, Double.POSITIVE_INFINITY, 1e-9, 0, Update.SYNCHRONOUS);

  /** A way to integrate in continuous time. */
  public enum Integrator {
    /** Dormand and Prince's method of order 8. With noise or a step, {@link #RK4} stands in. */
    ADAPTIVE,
    /** The classical Runge-Kutta method of order 4. */
    RK4,
    MIDPOINT,
    EULER
  }

  /** The order in which the variables of a discrete system take their new values. */
  public enum Update {
    /** All at once. */
    SYNCHRONOUS,
    /** One at a time, first to last. A step updates each once. */
    IN_ORDER,
    /** One at a time, in a new random order each step. */
    RANDOM_ORDER
  }

  public Stepping {
    require(step > 0, "the step must be above 0", step);
    require(
        tolerance >= 1e-14 && tolerance <= 0.1,
        "the tolerance must be from 1e-14 to 0.1",
        tolerance);
    require(noise >= 0 && Double.isFinite(noise), "the noise must be finite, 0 or more", noise);
  }

  public Stepping withIntegrator(Integrator integrator) {
    return new Stepping(integrator, step, tolerance, noise, update);
  }

  public Stepping withStep(double step) {
    return new Stepping(integrator, step, tolerance, noise, update);
  }

  public Stepping withTolerance(double tolerance) {
    return new Stepping(integrator, step, tolerance, noise, update);
  }

  public Stepping withNoise(double noise) {
    return new Stepping(integrator, step, tolerance, noise, update);
  }

  public Stepping withUpdate(Update update) {
    return new Stepping(integrator, step, tolerance, noise, update);
  }

  boolean hasFixedStep() {
    return integrator != Integrator.ADAPTIVE || noise > 0 || Double.isFinite(step);
  }
}
