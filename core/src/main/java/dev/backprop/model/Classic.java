package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Engine;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import dev.backprop.util.Vectors;

/**
 * The textbook batch softmax network: one logistic hidden layer, the cross-entropy summed over the
 * cases, and one step of plain gradient descent an epoch. Nothing is scaled.
 */
public final class Classic {
  public static final int HIDDEN = 5;
  public static final double DEVIATION = 0.01;
  public static final int EPOCHS = 1000;

  /** How a network does on some cases: its wrong guesses, and its summed cross-entropy. */
  public record Tally(int errors, double crossEntropy) {}

  private final Network network;
  private final Samples cases;
  private final Engine engine;
  private final NetworkObjective objective;
  private final double[] outputs;
  private final int[] classes;

  /** Cases whose targets are one-of-K, in float64, for a network with so many hidden units. */
  public Classic(Samples cases, int hidden, int threads) {
    require(hidden > 0, "there must be at least 1 hidden unit", hidden);
    this.cases = cases;
    network =
        Network.feedforward(
            Activation.LOGISTIC,
            Activation.SOFTMAX,
            cases.inputs().width(),
            hidden,
            cases.targets().width());
    Loss summed = Loss.CROSS_ENTROPY.times(cases.count());
    objective = new NetworkObjective(network, cases, summed, threads);
    engine = new Engine(network, cases, summed, threads);
    outputs = new double[cases.count() * network.outputs()];
    classes = new int[cases.count()];
    for (int row = 0; row < classes.length; row++) {
      classes[row] = guess(cases.targets().row(row));
    }
  }

  public Network network() {
    return network;
  }

  /** The summed gradient grows with the cases, so past 200 of them the rate must shrink. */
  public double defaultRate() {
    return Math.min(0.005, 1.0 / cases.count());
  }

  /** The loop, ready to run on these cases. The textbook's weights are its last, not its best. */
  public Training training(double rate, int epochs) {
    return Training.of(Trainer.GD.with(Parameter.RATE, rate).epochs(epochs), objective);
  }

  /** The probability of each class, for each case. */
  public Rows outputs(double[] weights) {
    Rows probabilities = Rows.zeros(Precision.FLOAT64, cases.count(), network.outputs());
    engine.loss(weights, probabilities);
    return probabilities;
  }

  public Tally tally(double[] weights) {
    int width = network.outputs();
    double loss = engine.loss(weights, Rows.wrap(outputs, width));
    int errors = 0;
    for (int row = 0; row < classes.length; row++) {
      int guess = Vectors.largest(outputs, row * width, (row + 1) * width) - row * width;
      errors += guess == classes[row] ? 0 : 1;
    }
    return new Tally(errors, loss);
  }

  /** The class of the largest output; of equals, the first. */
  public static int guess(double[] outputs) {
    return Vectors.largest(outputs, 0, outputs.length);
  }
}
