package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Network;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Schedule;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;

/** AdamW on a multilayer perceptron, at a rate that falls to 0. */
record AdamLearner(Style style, Scaling scaling, int units, int epochs, int batch)
    implements Learner {
  /**
   * What does not depend on the size of the table.
   *
   * @param steps how many suit 1,000 rows
   * @param steepness what the first layer's first weights are multiplied by
   * @param decay the weight decay times the rate and the steps, so that any length of run gets as
   *     much of it
   * @param sparsity the pull toward 0 on each column's weights; see {@link GroupLasso}
   */
  record Style(
      Activation activation,
      int layers,
      int steps,
      double rate,
      double steepness,
      double decay,
      double dropout,
      double sparsity) {
    static final Style LINEAR = new Style(Activation.LINEAR, 0, 1000, 0.01, 0, 3, 0, 0.05);
    static final Style NARROW = new Style(Activation.TANH, 1, 2000, 0.01, 1, 1, 0, 0.1);
    static final Style SMOOTH = new Style(Activation.SILU, 3, 3000, 0.01, 2, 3, 0, 0);
    static final Style RECTIFIED = new Style(Activation.RELU, 2, 2000, 0.01, 3, 6, 0.05, 0);
    static final Style SPARSE = new Style(Activation.SILU, 2, 2000, 0.01, 1, 1, 0, 0.1);
    static final Style CAUTIOUS = new Style(Activation.RELU, 2, 1000, 0.01, 1, 0.5, 0, 0.12);
    static final Style BINNED = new Style(Activation.RELU, 2, 3000, 0.004, 1, 10, 0, 0);
    static final Style SPARSE_BINNED = new Style(Activation.RELU, 2, 2000, 0.003, 1, 4, 0, 0.05);
  }

  @Override
  public Precision precision() {
    return Precision.FLOAT32;
  }

  @Override
  public Learned learn(Lesson lesson) {
    Network network = lesson.network(style.activation, style.layers, units);
    double[] weights = Init.GLOROT.draw(network, lesson.seed());
    for (int i = 0; i < network.blocks().get(0).end(); i++) {
      weights[i] *= style.steepness;
    }
    return run(lesson, network, weights, epochs, style.rate);
  }

  @Override
  public Learned extend(Learned start, Lesson lesson) {
    return run(lesson, start.network(), start.weights(), (epochs + 2) / 3, style.rate / 2);
  }

  private Learned run(Lesson lesson, Network network, double[] weights, int length, double rate) {
    double steps = Math.ceil(lesson.cases().count() / (double) batch);
    Trainer<Stepwise> adam =
        Trainer.ADAM
            .epochs(length)
            .with(Parameter.BATCH, batch)
            .with(Parameter.RATE, rate)
            .with(Parameter.BETA2, 0.99)
            .with(Parameter.SCHEDULE, Schedule.LINEAR)
            .with(Parameter.WARMUP, 0.05)
            .with(Parameter.DECAY, style.decay / (style.rate * epochs * steps))
            .with(Parameter.DROPOUT, style.dropout);
    NetworkObjective loss = new NetworkObjective(network, lesson.cases(), lesson.loss(), 1);
    Stepwise objective =
        style.sparsity == 0
            ? loss
            : new GroupLasso(
                loss, InputGroups.of(lesson.encoding()), style.sparsity * noise(steps));
    return Learned.of(
        network,
        Training.of(adam, objective)
            .seed(lesson.seed())
            .cancelWhen(lesson.cancelled())
            .run(weights));
  }

  /**
   * The pull of an epoch of so many steps. A useless input's chance correlation moves its weights
   * by the root of the steps, and the pull must outweigh only that. It is the steps at 25 of them.
   */
  private static double noise(double steps) {
    return 5 * Math.sqrt(steps);
  }
}
