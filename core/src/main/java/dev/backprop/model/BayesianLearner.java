package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Network;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Priors;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;

/** Levenberg-Marquardt with priors that the evidence sets. With no layers it is a linear model. */
record BayesianLearner(int layers, int units, int epochs) implements Learner {
  @Override
  public Scaling scaling() {
    return Scaling.STANDARD;
  }

  @Override
  public Precision precision() {
    return Precision.FLOAT64;
  }

  @Override
  public Learned learn(Lesson lesson) {
    Network network = lesson.network(Activation.TANH, layers, units);
    return run(lesson, network, Init.GLOROT.draw(network, lesson.seed()), epochs);
  }

  @Override
  public Learned extend(Learned start, Lesson lesson) {
    return run(lesson, start.network(), start.weights(), Math.max(10, epochs / 4));
  }

  private Learned run(Lesson lesson, Network network, double[] weights, int length) {
    int[] groups = Priors.INPUTS.groups(network);
    int[] ofInput = InputGroups.of(lesson.encoding());
    for (int i = 0; i < groups.length; i++) {
      groups[i] = groups[i] < ofInput.length ? ofInput[groups[i]] : groups[i];
    }
    return Learned.of(
        network,
        Training.of(
                Trainer.BR
                    .epochs(length)
                    .with(Parameter.TOLERANCE, 1e-3)
                    .with(Parameter.REESTIMATE, 2),
                new NetworkObjective(network, lesson.cases(), lesson.loss(), 1))
            .priorGroups(groups)
            .cancelWhen(lesson.cancelled())
            .run(weights));
  }
}
