package dev.backprop.dynamics;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A network's inputs and outputs as its user knows them.
 *
 * @param held the value at which each input is held
 * @param encode from the held values to what the network takes
 * @param decode from what the network gives to the values of {@code outputs}
 */
record Ports(
    List<String> inputs,
    List<Double> held,
    UnaryOperator<double[]> encode,
    List<String> outputs,
    UnaryOperator<double[]> decode) {
  /** The network's own numbers, with every input at 0. */
  static Ports plain(int inputs, int outputs) {
    return new Ports(
        Names.numbered("u", inputs),
        Vectors.list(new double[inputs]),
        UnaryOperator.identity(),
        Names.numbered("y", outputs),
        UnaryOperator.identity());
  }

  Ports holding(int input, double value) {
    double[] values = Vectors.array(held);
    values[input] = value;
    return new Ports(inputs, Vectors.list(values), encode, outputs, decode);
  }

  double[] encoded() {
    return encode.apply(Vectors.array(held));
  }
}
