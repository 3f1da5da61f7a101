package dev.backprop.dynamics;

import dev.backprop.util.BadInputException;
import java.util.Locale;

/** A state that left the numbers: it passed 1e100, became undefined, or ran off in finite time. */
public final class BlowUpException extends BadInputException {
  private static final long serialVersionUID = 1;

  /** The largest size of a variable. Its square is still far from overflow. */
  static final double LIMIT = 1e100;

  private final double time;

  BlowUpException(double time, String cause) {
    super(
        String.format(
            Locale.ROOT,
            "the system blew up at time %s: %s; check its weights, parameters and start, or stop"
                + " earlier",
            time == Math.rint(time) ? Long.toString((long) time) : Float.toString((float) time),
            cause));
    this.time = time;
  }

  /** When it happened; in discrete time, the step. */
  public double time() {
    return time;
  }

  static void check(double[] state, DynamicalSystem system, double time) {
    for (int i = 0; i < state.length; i++) {
      if (!(Math.abs(state[i]) <= LIMIT)) {
        String what = Double.isNaN(state[i]) ? " is not a number" : " passed 1e100";
        throw new BlowUpException(
            time, (i < system.names().size() ? system.names().get(i) : "a perturbation") + what);
      }
    }
  }
}
