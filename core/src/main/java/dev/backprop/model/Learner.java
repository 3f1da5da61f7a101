package dev.backprop.model;

import dev.backprop.data.Encoding;
import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.History;
import dev.backprop.train.Result;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** One way to get a network from rows, on one thread and with no validation rows. */
interface Learner {
  /** The rows to learn from, and what the network's two ends must be. */
  record Lesson(
      Samples cases, Encoding encoding, Activation output, long seed, BooleanSupplier cancelled) {
    Loss loss() {
      return Learner.loss(output);
    }

    Network network(Activation activation, int layers, int units) {
      int[] sizes = new int[layers + 2];
      Arrays.fill(sizes, units);
      sizes[0] = encoding.width();
      sizes[layers + 1] = cases.targets().width();
      return Network.feedforward(activation, output, sizes);
    }
  }

  /** A network, and how its run went. */
  @SuppressWarnings("ArrayRecordComponent")
  record Learned(Network network, double[] weights, Curves curves) {
    static Learned of(Network network, Result result) {
      Curves curves = Curves.of(result.history(), result.bestEpoch(), result.stop(), 1);
      return new Learned(network, result.weights(), curves);
    }

    /** The training loss at the end. */
    double loss() {
      return curves.column(History.LOSS)[curves.rows() - 1];
    }
  }

  static Loss loss(Activation output) {
    return output == Activation.LINEAR ? Loss.SQUARED_ERROR : Loss.CROSS_ENTROPY;
  }

  /** How it wants its numbers. */
  Scaling scaling();

  Precision precision();

  Learned learn(Lesson lesson);

  /** Goes on, briefly, from what was learned from most of these rows. */
  Learned extend(Learned start, Lesson lesson);
}
