package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import java.util.ArrayList;
import java.util.List;

/** {@code configure}: takes a net's sizes, ranges and processing settings from its data. */
final class Configurer {
  private Configurer() {}

  /** Fits every input and the output, or only those that have no range yet. */
  static Net configure(Net net, NetData batch, boolean all) {
    Net configured = net;
    Signals x = batch.x();
    Signals t = batch.t();
    if (!x.isEmpty() && !t.isEmpty()) {
      Shapes.requireAlike(x, t);
    }
    require(
        x.isEmpty() || x.count() == net.inputs().size(),
        "there must be a signal for each of the net's " + net.inputs().size() + " inputs",
        x.count());
    List<Matrix> outputs = new ArrayList<>(t.isEmpty() ? List.of() : List.of(t.matrix()));
    for (int input = 0; !x.isEmpty() && input < x.count(); input++) {
      List<Matrix> data = new ArrayList<>(List.of(x.get(input)));
      if (batch.xi().count() == x.count() && batch.xi().get(input).rows() == x.get(input).rows()) {
        data.add(batch.xi().get(input));
      }
      Port port = net.inputs().get(input);
      if (input == net.feedback().input()) {
        outputs.addAll(data); // One scaler serves both ends of a loop.
      } else if (all || lacksRange(port)) {
        configured = configured.withInput(input, fitted(port, data));
      }
    }
    if (outputs.isEmpty() || !(all || lacksRange(net.output()))) {
      return configured;
    }
    return isClassifier(net)
        ? withClasses(configured, outputs)
        : configured.withOutput(fitted(net.output(), outputs));
  }

  private static boolean lacksRange(Port port) {
    return port.size() == 0 || Double.isInfinite(port.range().get(0));
  }

  private static boolean isClassifier(Net net) {
    Activation last = net.layers().get(net.layers().size() - 1).transferFcn();
    return last.equals(Activation.SOFTMAX)
        || (last.equals(Activation.LOGISTIC)
            && net.methods().perform().name().equals("crossentropy"));
  }

  /** Probabilities lie in [0, 1], and the softmax of a single unit would always be 1. */
  private static Net withClasses(Net net, List<Matrix> targets) {
    Port old = net.output();
    List<Fcn> steps =
        old.steps().stream()
            .map(
                step ->
                    step.name().equals("mapminmax") ? step.with("ymin", 0).with("ymax", 1) : step)
            .toList();
    Port port = fitted(new Port(old.range(), steps, old.processedRange()), targets);
    if (port.map().equals(RowMap.identity(port.size()))) {
      port = port.withSteps(List.of());
    }
    Net sized = net.withOutput(port);
    return port.processedSize() == 1 ? sized.transferFcn(net.outputLayer(), "logsig") : sized;
  }

  /** As in MATLAB, a step that selects or adds rows is dropped if it has nothing to do. */
  private static Port fitted(Port port, List<Matrix> data) {
    Port fitted = port.fittedTo(data.size() == 1 ? data.get(0) : Matrix.beside(data));
    List<Fcn> steps =
        fitted.steps().stream()
            .filter(step -> step.has("gain") || step.number("xrows") != step.number("yrows"))
            .toList();
    return new Port(fitted.range(), steps, fitted.processedRange());
  }
}
