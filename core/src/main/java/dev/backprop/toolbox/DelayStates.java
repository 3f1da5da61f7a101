package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.Feedback.Mode;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Fills a net's delay states: from the start of a series, or from those of its other loop. */
final class DelayStates {
  private DelayStates() {}

  /** The delay states of an open loop, as those of the closed one. */
  static NetData closeStates(Net net, Signals xi, Signals ai) {
    if (!net.feedback().isOpen()) {
      return states(xi, ai);
    }
    requireNoRemovedDelay(net);
    NetData open = Shapes.states(net, states(xi, ai), Math.max(xi.cases(), ai.cases()));
    Net closed = FeedbackLoops.close(net);
    List<Matrix> inputs = new ArrayList<>(open.xi().matrices());
    Matrix outputs = net.output().apply(inputs.remove(net.feedback().input()));
    Signals layers = padded(open.ai(), closed.numLayerDelays());
    List<Matrix> filled = new ArrayList<>(layers.matrices());
    filled.set(net.outputLayer(), padded(open.xi().with(List.of(outputs)), layers.steps()).get(0));
    return states(open.xi().with(inputs).last(closed.numInputDelays()), layers.with(filled));
  }

  /** The delay states of a closed loop, as those of the open one. */
  static NetData openStates(Net net, Signals xi, Signals ai) {
    if (net.feedback().mode() != Mode.CLOSED) {
      return states(xi, ai);
    }
    requireNoRemovedDelay(net);
    NetData closed = Shapes.states(net, states(xi, ai), Math.max(xi.cases(), ai.cases()));
    Net open = FeedbackLoops.open(net);
    Signals inputs = padded(closed.xi(), open.numInputDelays());
    List<Matrix> all = new ArrayList<>(inputs.matrices());
    all.add(net.output().reverse(padded(closed.ai(), inputs.steps()).get(net.outputLayer())));
    return states(inputs.with(all), closed.ai().last(open.numLayerDelays()));
  }

  private static void requireNoRemovedDelay(Net net) {
    if (net.feedback().delay() != 0) {
      throw new BadInputException(
          "delay states cannot be converted after removedelay; get them from preparets");
    }
  }

  private static NetData states(Signals xi, Signals ai) {
    return new NetData(Signals.NONE, xi, ai, Signals.NONE, Signals.NONE);
  }

  /** The last steps of some signals, after zeros if there are too few. */
  static Signals padded(Signals signals, int steps) {
    int missing = Math.max(0, steps - signals.steps());
    List<Matrix> matrices =
        signals.last(steps - missing).matrices().stream()
            .map(m -> Matrix.beside(List.of(Matrix.zeros(m.rows(), missing * signals.cases()), m)))
            .toList();
    return new Signals(matrices, steps, signals.cases());
  }

  /** {@code preparets}: the first steps fill the delay states, and the rest are the data. */
  static NetData prepare(Net net, Signals x, Signals plainTargets, Signals fedTargets, Signals ew) {
    Signals t = fedTargets.isEmpty() ? plainTargets : fedTargets;
    if (net.feedback().isOpen() && fedTargets.isEmpty()) {
      throw new BadInputException(
          "an open-loop net needs its targets as feedback: preparets(net, X, {}, T)");
    }
    Signals timeline = x.isEmpty() && !t.isEmpty() ? t : x;
    require(
        t.isEmpty() || (t.steps() == timeline.steps() && t.cases() == timeline.cases()),
        "the targets must have the inputs' " + Shapes.describe(timeline),
        Shapes.describe(t));
    int shift = Math.max(net.numInputDelays(), net.numLayerDelays());
    int steps = timeline.steps();
    require(
        steps >= shift,
        "a series for a net with %s delays must have that many time steps (con2seq or tonndata turn a matrix into steps)"
            .formatted(shift),
        steps);
    List<Matrix> inputs = new ArrayList<>(x.isEmpty() ? List.of() : x.matrices());
    int outside = net.inputs().size() - (net.feedback().isOpen() ? 1 : 0);
    require(
        inputs.size() == outside, "the net takes " + outside + " outside inputs", inputs.size());
    if (net.feedback().isOpen()) {
      inputs.add(net.feedback().input(), t.matrix());
    }
    Signals all = timeline.with(inputs);
    Signals targets = t.isEmpty() ? t : ahead(t, net.feedback().delay());
    List<Matrix> layers = new ArrayList<>();
    int delays = net.numLayerDelays();
    for (NetLayer layer : net.layers()) {
      layers.add(Matrix.zeros(layer.size(), delays * all.cases()));
    }
    // A closed loop starts from the true outputs, unless it has no scaling yet to put them in.
    if (net.feedback().mode() == Mode.CLOSED && !fedTargets.isEmpty() && net.output().size() > 0) {
      layers.set(
          net.outputLayer(), net.output().apply(targets.steps(shift - delays, shift).matrix()));
    }
    return new NetData(
        all.steps(shift, steps),
        all.steps(shift - net.numInputDelays(), shift),
        new Signals(layers, delays, all.cases()),
        t.isEmpty() ? Signals.NONE : targets.steps(shift, steps),
        ew.steps() == steps && steps > 1 ? ew.steps(shift, steps) : ew);
  }

  /** Each step holds what comes {@code by} steps later, and NaN past the end. */
  private static Signals ahead(Signals signals, int by) {
    Matrix all = signals.matrix();
    long offset = (long) by * signals.cases();
    return signals.with(
        List.of(
            Matrix.of(
                all.rows(),
                all.columns(),
                (row, at) ->
                    at + offset >= 0 && at + offset < all.columns()
                        ? all.get(row, (int) (at + offset))
                        : Double.NaN)));
  }
}
