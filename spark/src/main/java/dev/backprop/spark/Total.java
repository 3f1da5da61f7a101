package dev.backprop.spark;

import java.io.Serializable;

/** The weighted sum of a loss and of some numbers, such as its gradient, over runs of rows. */
final class Total implements Serializable {
  private static final long serialVersionUID = 1;

  private double weight;
  private double loss;

  /** Empty until something is added, so that an empty partition sends next to nothing. */
  private double[] values = {};

  void add(double partWeight, double partLoss, double[] partValues) {
    weight += partWeight;
    loss += partWeight * partLoss;
    addValues(partWeight, partValues);
  }

  Total merge(Total other) {
    weight += other.weight;
    loss += other.loss;
    addValues(1, other.values);
    return this;
  }

  private void addValues(double factor, double[] more) {
    if (values.length == 0) {
      values = new double[more.length];
    }
    for (int i = 0; i < more.length; i++) {
      values[i] += factor * more[i];
    }
  }

  double weight() {
    return weight;
  }

  double meanLoss() {
    return loss / weight;
  }

  double[] meanValues() {
    double[] means = new double[values.length];
    for (int i = 0; i < means.length; i++) {
      means[i] = values[i] / weight;
    }
    return means;
  }
}
