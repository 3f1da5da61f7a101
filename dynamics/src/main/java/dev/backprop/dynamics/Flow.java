package dev.backprop.dynamics;

import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Predicate;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.hipparchus.ode.sampling.ODEStateInterpolator;
import org.hipparchus.ode.sampling.ODEStepHandler;

/** Integrates a rule with Hipparchus's adaptive method, and turns its failures into ours. */
final class Flow implements OrdinaryDifferentialEquation, ODEStepHandler {
  private static final double HUGE_RATE = 1e20 * BlowUpException.LIMIT;

  /** After this many steps, the pace so far says whether the run can ever finish. */
  private static final int STEPS_BEFORE_FORECAST = 20_000;

  private final DynamicalSystem system;
  private final Rule rule;
  private final double[] absolute;
  private final double[] relative;

  private Predicate<ODEStateInterpolator> watcher = step -> true;
  private double from;
  private double until;
  private double reached;
  private long steps;

  /** The state may go on past the system's variables, to {@code size} numbers of about 1. */
  Flow(DynamicalSystem system, Rule rule, int size, double tolerance) {
    this.system = system;
    this.rule = rule;
    relative = new double[size];
    Arrays.fill(relative, tolerance);
    absolute = relative.clone();
    Region region = new Region(system.variables());
    for (int i = 0; i < region.size(); i++) {
      absolute[i] *= region.width(i) / 1000;
    }
  }

  /**
   * Moves a state from one time to a later one, and shows each step to a watcher.
   *
   * @return false, with the state untouched, if the watcher stopped the run by returning false
   */
  boolean run(double[] state, double from, double until, Predicate<ODEStateInterpolator> watcher) {
    this.watcher = watcher;
    this.from = from;
    this.until = until;
    reached = from;
    steps = 0;
    var integrator =
        new DormandPrince853Integrator(8 * Math.ulp(until), until - from, absolute, relative);
    integrator.addStepHandler(this);
    try {
      double[] end = integrator.integrate(this, new ODEState(from, state), until).getPrimaryState();
      System.arraycopy(end, 0, state, 0, state.length);
      return true;
    } catch (Stop stop) {
      return false;
    } catch (MathIllegalArgumentException stepVanished) {
      throw new BlowUpException(reached, "its rate of change grows without bound or is undefined");
    }
  }

  @Override
  public int getDimension() {
    return relative.length;
  }

  @Override
  public double[] computeDerivatives(double time, double[] state) {
    double[] rates = new double[state.length];
    rule.apply(state, rates);
    for (int i = 0; i < rates.length; i++) {
      // A trial step that is too long may leave the rule's domain. A huge rate has it tried again
      // shorter, where NaN would end the run.
      if (!(Math.abs(rates[i]) <= HUGE_RATE)) {
        rates[i] = Math.copySign(HUGE_RATE, rates[i]);
      }
    }
    return rates;
  }

  @Override
  public void handleStep(ODEStateInterpolator step) {
    reached = step.getCurrentState().getTime();
    BlowUpException.check(step.getCurrentState().getPrimaryState(), system, reached);
    if (!watcher.test(step)) {
      throw new Stop();
    }
    if (++steps % STEPS_BEFORE_FORECAST == 0) {
      if (steps * (until - from) > Motion.MAX_STEPS * (reached - from)
          || steps > Motion.MAX_STEPS) {
        throw new BadInputException(
            String.format(
                Locale.ROOT,
                "the system is too stiff or abrupt to integrate: %,d steps reached only time %.4g"
                    + " of %.4g; simulate a shorter time, or give a fixed step",
                steps,
                reached,
                until));
      }
    }
  }

  private static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }
}
