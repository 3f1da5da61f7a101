package dev.backprop.net;

import dev.backprop.kernel.Loops;
import dev.backprop.kernel.PanelMatrix;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;

/** A {@link Goal} at work on the outputs of a pass. It starts the backward pass. */
final class Scorer {
  private final Goal goal;
  private final Pass pass;
  private final Loops loops;
  private final PanelMatrix errors;

  /** The derivatives: by the sums for a cross-entropy, and otherwise by the outputs. */
  private final PanelMatrix slopes;

  Scorer(Goal goal, Pass pass) {
    this.goal = goal;
    this.pass = pass;
    Layout layout = pass.layout;
    int size = pass.outputs().rows();
    loops = Loops.of(layout.precision());
    errors = layout.matrix(goal.kind == Goal.Kind.SQUARED ? size : 0);
    if (!layout.backward()) {
      slopes = layout.matrix(size);
    } else if (goal.loss.isCrossEntropy()) {
      slopes = last().takeLossDeltas(layout);
    } else {
      slopes = pass.output.gradient;
    }
  }

  private DenseUnits last() {
    return (DenseUnits) pass.layers[pass.layers.length - 1];
  }

  /** The weighted sum of the losses of a panel. */
  double score(Batch batch, int panel) {
    if (pass.layout.backward()) {
      pass.clearGradients(panel);
    }
    if (goal.kind == Goal.Kind.SQUARED) {
      loops.combine(errors, 1, pass.outputs(), -1, batch.targets, panel);
      loops.multiply(slopes, batch.weights, errors, panel);
      return slopes.dot(errors, panel);
    }
    if (goal.kind == Goal.Kind.SOFTMAX) {
      return ((Transfer.Normalized) last().transfer)
          .softmax()
          .crossEntropy(slopes, batch.targets, batch.weights, panel);
    }
    return goal.kind == Goal.Kind.LOGISTIC ? logistic(batch, panel) : custom(batch, panel);
  }

  private double logistic(Batch batch, int panel) {
    // -t ln(y) - (1 - t) ln(1 - y) = max(z, 0) - t z - ln(max(y, 1 - y)), which is finite for any
    // sum z. The last factor is at least 1/2, so a row's equally weighted ones share a logarithm.
    PanelMatrix outputs = pass.outputs();
    PanelMatrix sums = last().junction.sums;
    loops.combine(slopes, 1, outputs, -1, batch.targets, panel);
    loops.multiply(slopes, batch.weights, slopes, panel);
    double loss = 0;
    for (int row = 0; row < outputs.rows(); row++) {
      double shared = batch.weights.get(row, panel, 0);
      double product = 1;
      for (int lane = 0; lane < outputs.lanes(); lane++) {
        double weight = batch.weights.get(row, panel, lane);
        double z = sums.get(row, panel, lane);
        double likelier = 0.5 + Math.abs(outputs.get(row, panel, lane) - 0.5);
        loss += weight * (Math.max(z, 0) - batch.targets.get(row, panel, lane) * z);
        if (weight == shared) {
          product *= likelier;
        } else {
          loss -= weight * Math.log(likelier);
        }
      }
      loss -= shared * Math.log(product);
    }
    return loss;
  }

  private double custom(Batch batch, int panel) {
    DoubleBinaryOperator value = Objects.requireNonNull(goal.loss.value);
    DoubleBinaryOperator slope = Objects.requireNonNull(goal.loss.slope);
    PanelMatrix outputs = pass.outputs();
    double loss = 0;
    for (int row = 0; row < outputs.rows(); row++) {
      for (int lane = 0; lane < outputs.lanes(); lane++) {
        double weight = batch.weights.get(row, panel, lane);
        double y = outputs.get(row, panel, lane);
        double t = batch.targets.get(row, panel, lane);
        loss += weight == 0 ? 0 : weight * value.applyAsDouble(y, t);
        slopes.set(row, panel, lane, weight == 0 ? 0 : weight * slope.applyAsDouble(y, t));
      }
    }
    return loss;
  }
}
