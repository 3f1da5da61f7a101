package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Init;
import dev.backprop.net.Network;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Schedule;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;

/**
 * AdamW on a multilayer perceptron, at a rate that falls to 0.
 *
 * @param sparsity the pull toward 0 on each column's weights; see {@link GroupLasso}
 */
record AdamLearner(
    Scaling scaling,
    Activation activation,
    int layers,
    int units,
    int epochs,
    int batch,
    double rate,
    double decay,
    double dropout,
    double sparsity)
    implements Learner {
  @Override
  public Precision precision() {
    return Precision.FLOAT32;
  }

  @Override
  public Learned learn(Lesson lesson) {
    Network network = lesson.network(activation, layers, units);
    Rng random = new Rng(lesson.seed());
    double[] weights = Init.GLOROT.draw(network, random);
    Block first = network.blocks().get(0);
    double gain = Double.parseDouble(System.getProperty("gain", "1"));
    for (int i = 0; i < first.end(); i++) {
      weights[i] *= gain;
    }
    return run(lesson, network, weights, epochs, rate);
  }

  @Override
  public Learned extend(Learned start, Lesson lesson) {
    return run(lesson, start.network(), start.weights(), (epochs + 3) / 4, rate / 2);
  }

  private Learned run(Lesson lesson, Network network, double[] weights, int length, double peak) {
    Trainer<Stepwise> adam =
        Trainer.ADAM
            .epochs(length)
            .with(Parameter.BATCH, batch)
            .with(Parameter.RATE, peak)
            .with(Parameter.BETA2, 0.99)
            .with(Parameter.SCHEDULE, Schedule.LINEAR)
            .with(Parameter.WARMUP, 0.05)
            .with(Parameter.DECAY, decay)
            .with(Parameter.DROPOUT, dropout);
    NetworkObjective loss = new NetworkObjective(network, lesson.cases(), lesson.loss(), 1);
    double steps = Math.ceil(lesson.cases().count() / (double) batch);
    Stepwise objective =
        sparsity == 0
            ? loss
            : new GroupLasso(loss, InputGroups.of(lesson.encoding()), sparsity * steps);
    return Learned.of(
        network,
        Training.of(adam, objective)
            .seed(lesson.seed())
            .cancelWhen(lesson.cancelled())
            .run(weights));
  }
}
