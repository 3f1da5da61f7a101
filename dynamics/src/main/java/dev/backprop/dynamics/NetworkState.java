package dev.backprop.dynamics;

import dev.backprop.net.Activation;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Names and ranges for the state of a network, in the order of its {@code Runner}. */
final class NetworkState {
  /** The range, either side of 0, of a value with no bound: three deviations of scaled data. */
  private static final double UNBOUNDED = 3;

  private NetworkState() {}

  static List<Variable> variables(Network network) {
    List<Variable> variables = new ArrayList<>();
    int first = 1;
    for (int group = 0; group < network.inputGroups().size(); group++) {
      int size = network.inputGroups().get(group);
      for (int age = 1; age <= depth(network, Link.input(group)); age++) {
        add(variables, "u", first, size, "[-" + age + "]", Activation.LINEAR);
      }
      first += size;
    }
    first = 1;
    for (int index = 0; index < network.layers().size(); index++) {
      Layer layer = network.layers().get(index);
      int depth = Math.max(layer.cell() == Cell.DENSE ? 0 : 1, depth(network, Link.layer(index)));
      for (int age = 0; age < depth; age++) {
        boolean potential = age == 0 && layer.cell() == Cell.LEAKY;
        Activation shape = potential ? Activation.LINEAR : layer.activation();
        add(variables, "n", first, layer.size(), age == 0 ? "" : "[-" + age + "]", shape);
      }
      if (layer.cell() == Cell.LSTM) {
        add(variables, "c", first, layer.size(), "", Activation.LINEAR);
      }
      first += depth == 0 ? 0 : layer.size();
    }
    return List.copyOf(variables);
  }

  /** The least and the greatest value of an activation, within the range of unbounded values. */
  static double[] range(Activation activation) {
    if (activation.equals(Activation.SOFTMAX)) {
      return new double[] {0, 1};
    }
    var values =
        DoubleStream.iterate(-40, sum -> sum <= 40, sum -> sum + 0.125)
            .map(activation::value)
            .summaryStatistics();
    double low = Math.max(-UNBOUNDED, Math.floor(values.getMin() + 1e-9));
    return new double[] {low, Math.max(low + 1, Math.min(UNBOUNDED, Math.ceil(values.getMax())))};
  }

  private static int depth(Network network, Link source) {
    return network.layers().stream()
        .flatMap(layer -> layer.links().stream())
        .filter(link -> link.delayed(0).equals(source))
        .mapToInt(Link::delay)
        .max()
        .orElse(0);
  }

  private static void add(
      List<Variable> variables, String stem, int first, int count, String age, Activation shape) {
    double[] range = range(shape);
    for (int unit = first; unit < first + count; unit++) {
      variables.add(new Variable(stem + unit + age, 0, range[0], range[1]));
    }
  }
}
