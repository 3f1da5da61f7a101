package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.Feedback.Mode;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Opens and closes a net's feedback loop, and moves its delays. */
final class FeedbackLoops {
  private FeedbackLoops() {}

  /** The feedback input's weights become weights from the output layer. */
  static Net close(Net net) {
    Feedback feedback = net.feedback();
    if (!feedback.isOpen()) {
      return net;
    }
    int input = feedback.input();
    // The layer feeds back its scaled output, which stands in only for an input scaled alike.
    if (net.isConfigured() && !net.inputs().get(input).map().equals(net.output().map())) {
      throw new BadInputException(
          "the loop cannot be closed, because the feedback input and the output are scaled"
              + " differently");
    }
    List<NetLayer> layers =
        rewired(
            net,
            connection -> {
              if (connection.isFrom(true, input)) {
                return connection.from(false, net.outputLayer()).delayedBy(feedback.delay());
              }
              boolean later = connection.fromInput() && connection.source() > input;
              return later ? connection.from(true, connection.source() - 1) : connection;
            });
    List<Port> inputs = new ArrayList<>(net.inputs());
    inputs.remove(input);
    Feedback closed = new Feedback(Mode.CLOSED, -1, feedback.delay());
    return new Net(inputs, layers, net.outputLayer(), net.output(), closed, net.methods());
  }

  /** The output layer's delayed weights become weights from a new, last input. */
  static Net open(Net net) {
    Feedback feedback = net.feedback();
    if (feedback.mode() != Mode.CLOSED) {
      return net;
    }
    int input = net.inputs().size();
    List<NetLayer> layers =
        rewired(
            net,
            connection ->
                connection.isFrom(false, net.outputLayer())
                    ? connection.from(true, input).delayedBy(-feedback.delay())
                    : connection);
    List<Port> inputs = new ArrayList<>(net.inputs());
    inputs.add(net.output());
    Feedback open = new Feedback(Mode.OPEN, input, feedback.delay());
    return new Net(inputs, layers, net.outputLayer(), net.output(), open, net.methods());
  }

  /** Every input is tapped {@code steps} later, so that each output comes that much later. */
  static Net delay(Net net, int steps) {
    Feedback old = net.feedback();
    List<NetLayer> layers =
        rewired(
            net,
            connection -> {
              if (!connection.fromInput()) {
                return connection;
              }
              require(
                  connection.delays().stream().allMatch(delay -> delay + steps >= 0),
                  "to remove " + -steps + " delays, every input delay must be at least that",
                  connection.delays());
              return connection.delayedBy(steps);
            });
    Feedback feedback = new Feedback(old.mode(), old.input(), old.delay() - steps);
    return new Net(net.inputs(), layers, net.outputLayer(), net.output(), feedback, net.methods());
  }

  private static List<NetLayer> rewired(Net net, UnaryOperator<Connection> change) {
    return net.layers().stream()
        .map(layer -> layer.withConnections(layer.connections().stream().map(change).toList()))
        .toList();
  }
}
