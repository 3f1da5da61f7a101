package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rows;
import java.util.Arrays;

/** A loss as it applies to one network and its samples. */
final class Goal {
  enum Kind {
    SQUARED,
    SOFTMAX,
    LOGISTIC,
    CUSTOM
  }

  final Loss loss;
  final Kind kind;
  final double[] outputWeights;

  /** The weighted count of the targets that are present. */
  final double count;

  final boolean hasMissing;

  /** Whether every target has a weight of 1. */
  final boolean uniform;

  Goal(Network network, Samples samples, Loss loss) {
    checkWidths(network, samples.inputs(), samples.targets());
    this.loss = loss;
    kind = kindOf(network.outputLayer(), loss);
    double[] given = loss.outputWeights();
    if (given == null) {
      outputWeights = new double[network.outputs()];
      Arrays.fill(outputWeights, 1);
    } else {
      require(
          given.length == network.outputs() && kind != Kind.SOFTMAX,
          "there must be a weight for each output, and no softmax cross-entropy",
          given.length + " weights");
      outputWeights = given;
    }
    int width = network.outputs();
    double total = 0;
    boolean missing = false;
    boolean weighted = given != null;
    for (int index = 0; index < samples.count(); index++) {
      int end = samples.start(index) + samples.length(index);
      for (int row = samples.start(index); row < end; row++) {
        int absent = samples.targets().countNaN(row);
        missing |= absent > 0;
        weighted |= samples.weight(row) != 1;
        total += samples.weight(row) * (kind != Kind.SOFTMAX ? width - absent : absent > 0 ? 0 : 1);
      }
    }
    require(total > 0, "there must be a target with a weight above zero", "given none");
    count = total;
    hasMissing = missing;
    uniform = !missing && !weighted;
  }

  /** Checks rows that are to hold the outputs for some samples. */
  static void checkOutputs(Network network, Samples samples, Rows outputs) {
    checkWidths(network, samples.inputs(), samples.targets());
    checkWidths(network, samples.inputs(), outputs);
    require(
        !samples.overlapping,
        "a row holds one output, so the sequences must not overlap",
        "given some that do");
    if (outputs.count() < samples.inputs().count()) {
      require(false, "there must be a row of outputs for each row of inputs", outputs.count());
    }
  }

  private static void checkWidths(Network network, Rows inputs, Rows outputs) {
    if (inputs.width() != network.inputs()) {
      require(false, "the number of inputs must be " + network.inputs(), inputs.width());
    }
    if (outputs.width() != network.outputs()) {
      require(false, "the number of outputs must be " + network.outputs(), outputs.width());
    }
  }

  private static Kind kindOf(Layer last, Loss loss) {
    if (!loss.isCrossEntropy()) {
      return loss.isCustom() ? Kind.CUSTOM : Kind.SQUARED;
    }
    boolean softmax = last.activation().equals(Activation.SOFTMAX);
    require(
        last.cell() == Cell.DENSE && (softmax || last.activation().equals(Activation.LOGISTIC)),
        "for cross-entropy the output layer must be a dense softmax or logistic one",
        last.activation());
    return softmax ? Kind.SOFTMAX : Kind.LOGISTIC;
  }

  /** What turns a sum of the cases' losses into the loss. */
  double lossScale() {
    return loss.scale / count;
  }

  /** The same for the gradient. The deltas of a squared error are {@code y - t}, without the 2. */
  double gradientScale() {
    return (kind == Kind.SQUARED ? 2 : 1) * lossScale();
  }

  /**
   * The square root of half the loss's Gauss-Newton curvature in one output. For cross-entropy that
   * is the Fisher information: {@code 1 / y} under a softmax, and {@code 1 / (y (1 - y))}
   * otherwise.
   */
  double rootCurvature(Pass pass, Batch batch, int output, int panel, int lane) {
    double weight = batch.weights.get(kind == Kind.SOFTMAX ? 0 : output, panel, lane);
    if (kind == Kind.SQUARED) {
      return weight == 1 ? 1 : Math.sqrt(weight);
    }
    double y = pass.outputs().get(output, panel, lane);
    double variance = kind == Kind.SOFTMAX ? y : y * (1 - y);
    return variance > 0 ? Math.sqrt(weight / (2 * variance)) : 0;
  }
}
