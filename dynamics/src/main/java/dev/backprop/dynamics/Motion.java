package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rng;
import dev.backprop.util.BadInputException;
import java.util.Locale;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaIntegrator;
import org.hipparchus.ode.nonstiff.EulerIntegrator;
import org.hipparchus.ode.nonstiff.ExplicitRungeKuttaIntegrator;
import org.hipparchus.ode.nonstiff.MidpointIntegrator;

/** Moves the states of one system through time, on one thread. */
final class Motion {
  /** The most steps in one run. */
  static final long MAX_STEPS = 100_000_000;

  /** Sees the state at the end of each interval, counted from 1, and says whether to go on. */
  @FunctionalInterface
  interface Watcher {
    boolean see(int interval, double[] state);
  }

  final DynamicalSystem system;
  final Rule rule;
  final Region region;
  final boolean discrete;
  final Stepping stepping;
  private final Rng random;
  private double lastStep = Double.NaN;

  Motion(DynamicalSystem system, Stepping stepping, long seed) {
    this.system = system;
    this.stepping = stepping;
    region = new Region(system.variables());
    discrete = system.time() == Time.DISCRETE;
    random = new Rng(seed);
    rule =
        switch (stepping.update()) {
          case SYNCHRONOUS -> system.rule();
          case IN_ORDER -> new Asynchronous(system.rule(), region, null);
          case RANDOM_ORDER -> new Asynchronous(system.rule(), region, random);
        };
  }

  /** Writes how the state moves: its rates of change, or what one step adds to it. */
  void velocity(double[] state, double[] result) {
    rule.apply(state, result);
    for (int i = 0; discrete && i < state.length; i++) {
      result[i] -= state[i];
    }
  }

  /** The fixed step of the last run in continuous time; NaN if it had none. */
  double lastStep() {
    return lastStep;
  }

  Flow flow() {
    return new Flow(system, rule, region.size(), stepping.tolerance());
  }

  /** Moves a state, in place, for some time. */
  void advance(double[] state, double from, double duration) {
    run(state, from, duration, 1, (interval, seen) -> true);
  }

  /** Moves a state, in place, through {@code count} intervals or until the watcher stops it. */
  void run(double[] state, double from, double interval, int count, Watcher watcher) {
    if (discrete) {
      iterate(state, from, interval, count, watcher);
    } else if (stepping.hasFixedStep()) {
      stepEvenly(state, from, interval, count, watcher);
    } else {
      integrate(state, from, interval, count, watcher);
    }
  }

  private void iterate(double[] state, double from, double interval, int count, Watcher watcher) {
    require(interval == Math.rint(interval), "a number of steps must be whole", interval);
    requireSteps(interval * count, "use fewer");
    double[] next = new double[state.length];
    double time = from;
    for (int done = 1; done <= count; done++) {
      for (int step = 0; step < interval; step++) {
        rule.apply(state, next);
        finishStep(next, state, 1, ++time);
      }
      if (!watcher.see(done, state)) {
        return;
      }
    }
  }

  private void integrate(double[] state, double from, double interval, int count, Watcher watcher) {
    double until = from + interval * count;
    int[] done = {0};
    flow()
        .run(
            state,
            from,
            until,
            step -> {
              // The last step may end a rounding error short of the last interval.
              double end = step.getCurrentState().getTime() + 4 * Math.ulp(until);
              while (done[0] < count && from + interval * (done[0] + 1) <= end) {
                double time = from + interval * ++done[0];
                double[] seen = step.getInterpolatedState(time).getPrimaryState();
                System.arraycopy(seen, 0, state, 0, state.length);
                if (!watcher.see(done[0], state)) {
                  return false;
                }
              }
              return true;
            });
  }

  private void stepEvenly(
      double[] state, double from, double interval, int count, Watcher watcher) {
    // A step of half the fastest time constant is stable with room to spare; a twentieth, the
    // default, is also accurate.
    double fastest = 1 / fastestRate(state);
    double longest =
        Double.isFinite(stepping.step()) ? Math.min(stepping.step(), fastest / 2) : fastest / 20;
    double parts = Math.max(1, Math.ceil(interval / longest - 1e-9));
    double step = interval / parts;
    requireSteps(
        parts * count,
        String.format(
            Locale.ROOT,
            "they are %.3g long, and its fastest time constant is %.3g; simulate a shorter time",
            step,
            fastest));
    lastStep = step;
    ExplicitRungeKuttaIntegrator method =
        switch (stepping.integrator()) {
          case EULER -> new EulerIntegrator(step);
          case MIDPOINT -> new MidpointIntegrator(step);
          case RK4, ADAPTIVE -> new ClassicalRungeKuttaIntegrator(step);
        };
    OrdinaryDifferentialEquation equation = flow();
    for (int done = 1; done <= count; done++) {
      for (int part = 1; part <= parts; part++) {
        double time = from + interval * (done - 1) + step * part;
        finishStep(method.singleStep(equation, 0, state, step), state, step, time);
      }
      if (!watcher.see(done, state)) {
        return;
      }
    }
  }

  /** One over the shortest time constant: the declared one, or that of the Jacobian at a state. */
  double fastestRate(double[] state) {
    double[][] jacobian = new double[state.length][state.length];
    rule.jacobian(state, jacobian);
    double local = Spectrum.radius(jacobian);
    return Math.max(1 / system.shortestTimeScale(), Double.isFinite(local) ? local : 0);
  }

  private void finishStep(double[] next, double[] state, double step, double time) {
    // The variance of white noise grows with time, so its deviation grows with the square root.
    double deviation = stepping.noise() * Math.sqrt(step);
    for (int i = 0; i < state.length; i++) {
      state[i] = deviation == 0 ? next[i] : next[i] + deviation * random.nextGaussian();
    }
    BlowUpException.check(state, system, time);
  }

  static void requireSteps(double steps, String remedy) {
    if (!(steps <= MAX_STEPS)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the run needs %.3g steps, and the limit is %,d; %s",
              steps,
              MAX_STEPS,
              remedy));
    }
  }
}
