package dev.backprop.dynamics;

import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;
import dev.backprop.net.StatePart;
import dev.backprop.net.StatePart.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Names and ranges for the state of a network, in the order of its {@code Runner}. */
final class NetworkState {
  /** The range, either side of 0, of a value with no bound: three deviations of scaled data. */
  private static final double UNBOUNDED = 3;

  private NetworkState() {}

  static List<Variable> variables(Network network) {
    List<Variable> variables = new ArrayList<>();
    Map<Integer, Integer> firstOfLayer = new HashMap<>();
    int numbered = 0;
    for (StatePart part : new Runner(network, Precision.FLOAT64).stateParts()) {
      boolean input = part.kind() == Kind.INPUT;
      if (!input && firstOfLayer.putIfAbsent(part.source(), numbered) == null) {
        numbered += part.size();
      }
      int first =
          input ? network.firstInput(part.source()) : firstOfLayer.getOrDefault(part.source(), 0);
      String stem = input ? "u" : part.kind() == Kind.CELL ? "c" : "n";
      int age = input ? part.delay() : part.delay() - 1;
      double[] range =
          part.kind() == Kind.OUTPUT
              ? range(network.layers().get(part.source()).activation())
              : new double[] {-UNBOUNDED, UNBOUNDED};
      for (int unit = first + 1; unit <= first + part.size(); unit++) {
        String name = stem + unit + (age == 0 ? "" : "[-" + age + "]");
        variables.add(new Variable(name, 0, range[0], range[1]));
      }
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
}
