package dev.backprop.net;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Seeded networks and samples, at awkward sizes. */
final class Examples {
  private Examples() {}

  static Rows normal(Precision precision, int count, int width, long seed) {
    Rng random = new Rng(seed);
    Rows rows = Rows.zeros(precision, count, width);
    for (int row = 0; row < count; row++) {
      for (int column = 0; column < width; column++) {
        rows.set(row, column, (float) random.nextGaussian());
      }
    }
    return rows;
  }

  static Rows oneHot(Precision precision, int count, int width, long seed) {
    Rng random = new Rng(seed);
    Rows rows = Rows.zeros(precision, count, width);
    for (int row = 0; row < count; row++) {
      rows.set(row, random.nextInt(width), 1);
    }
    return rows;
  }

  static Samples rows(Network network, Precision precision, int count) {
    return Samples.of(
        normal(precision, count, network.inputs(), 1),
        oneHot(precision, count, network.outputs(), 2));
  }

  /** Sequences of unequal length with a lead, a missing target and row weights. */
  static Samples sequences(Network network, Precision precision, int count, int longest) {
    int rows = count * (longest + 3);
    Samples all = rows(network, precision, rows);
    all.targets().set(4, 0, Double.NaN);
    int[] starts = new int[count];
    int[] lengths = new int[count];
    double[] weights = new double[rows];
    for (int i = 0; i < count; i++) {
      starts[i] = i * (longest + 3) + 3;
      lengths[i] = longest - i % 4;
    }
    for (int row = 0; row < rows; row++) {
      weights[row] = 0.5 + row % 3;
    }
    return all.weighted(weights).sequences(starts, lengths, 3);
  }

  static double[] weights(Network network) {
    return Init.gaussian(0.3).draw(network, 3);
  }

  static Stream<Named<Network>> wirings() {
    Link in = Link.input(0);
    Layer head = Layer.dense(2, Activation.LINEAR, Link.layer(0));
    Link own = Link.layer(0).delayed(1);
    Link fed = Link.layer(1);
    return Stream.of(
        wiring(
            "time-delay", Layer.dense(5, Activation.TANH, in, in.delayed(1), in.delayed(4)), head),
        wiring(
            "closed NARX",
            Layer.dense(5, Activation.TANH, in.delayed(1), fed.delayed(1), fed.delayed(3)),
            head),
        wiring("Elman", Layer.dense(7, Activation.TANH, in, own), head),
        wiring(
            "no bias", Layer.dense(3, Activation.SILU, in, own).withoutBias(), head.withoutBias()),
        wiring("leaky", Layer.leaky(5, Activation.LOGISTIC, in, own, own.delayed(2)), head),
        wiring("leaky output", Layer.leaky(3, Activation.SOFTPLUS, in, own)),
        wiring("GRU", Layer.gru(5, in), head),
        wiring("LSTM", Layer.lstm(5, in), head),
        wiring("stacked", Layer.lstm(3, in), Layer.gru(2, Link.layer(0), in)),
        wiring(
            "softmax fed back",
            Layer.dense(4, Activation.TANH, in, fed.delayed(1)),
            Layer.dense(3, Activation.SOFTMAX, Link.layer(0))),
        Named.of(
            "two groups",
            new Network(
                List.of(2, 1),
                List.of(
                    Layer.dense(4, Activation.TANH, in.delayed(2), Link.input(1), own), head))));
  }

  private static Named<Network> wiring(String name, Layer... layers) {
    return Named.of(name, new Network(List.of(3), List.of(layers)));
  }

  static Loss lossFor(Network network) {
    return network.outputLayer().activation().equals(Activation.SOFTMAX)
        ? Loss.CROSS_ENTROPY
        : Loss.SQUARED_ERROR;
  }
}
