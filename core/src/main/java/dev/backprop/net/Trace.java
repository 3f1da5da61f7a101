package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Transfers;
import java.util.ArrayList;
import java.util.List;

/** The engine's own values for one case of a static network, forward and backward. */
public final class Trace {
  private final double loss;
  private final List<double[]> sums = new ArrayList<>();
  private final List<double[]> outputs = new ArrayList<>();
  private final List<double[]> deltas = new ArrayList<>();
  private final double[] gradient;

  private Trace(Network network, Weights weights, Samples sample, Goal goal) {
    Precision precision = sample.precision();
    Pass pass = new Pass(network, new Layout(precision, true, false, 1, Layout.Use.EVERYTHING));
    Batch batch = new Batch(sample, goal, pass);
    Scorer scorer = new Scorer(goal, pass);
    batch.load(0, null, 0, 1, 0);
    pass.forward(weights, 0, 1);
    loss = goal.lossScale() * scorer.score(batch, 0);
    pass.backward(weights, 0, 1);
    Weights total = new Weights(network, precision);
    for (int layer = 0; layer < pass.layers.length; layer++) {
      Junction junction = pass.junctions[layer];
      sums.add(column(junction.sums, 1));
      outputs.add(column(pass.layers[layer].output.values, 1));
      deltas.add(column(junction.deltas, goal.gradientScale()));
      junction.addGradient(total, 1, 1);
    }
    gradient = new double[network.weightCount()];
    total.store(gradient, 0, goal.gradientScale());
  }

  private static double[] column(PanelMatrix matrix, double scale) {
    double[] values = new double[matrix.rows()];
    Transfers.read(matrix, 0, values);
    for (int i = 0; i < values.length; i++) {
      values[i] *= scale;
    }
    return values;
  }

  public static Trace of(
      Network network,
      double[] weights,
      Precision precision,
      Loss loss,
      double[] inputs,
      double[] targets) {
    require(network.memory() == 0, "a traced network must have no delays", network.memory());
    Samples sample = Samples.of(Rows.of(inputs).as(precision), Rows.of(targets));
    Goal goal = new Goal(network, sample, loss);
    return new Trace(network, new Weights(network, precision).load(weights), sample, goal);
  }

  public double loss() {
    return loss;
  }

  /** For each layer, the sums before its activation. */
  public List<double[]> sums() {
    return List.copyOf(sums);
  }

  /** For each layer, its outputs. */
  public List<double[]> outputs() {
    return List.copyOf(outputs);
  }

  /** For each layer, the derivative of the loss with respect to its sums. */
  public List<double[]> deltas() {
    return List.copyOf(deltas);
  }

  /** The derivative of the loss with respect to each weight. */
  public double[] gradient() {
    return gradient.clone();
  }
}
