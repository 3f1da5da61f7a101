package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.History;
import dev.backprop.train.Stop;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Grows a network of {@link Rules} by gradient boosting. It finds the sharp thresholds that descent
 * on smooth units does not.
 *
 * @param inputShare the share of the inputs that each split chooses among
 * @param thresholds about the most units in the first layer
 */
record RuleLearner(
    int trees, int leaves, double rate, int fewestCases, double inputShare, int thresholds)
    implements Learner {
  /** The share of the cases that each tree sees. */
  private static final double SAMPLED = 0.75;

  @Override
  public Scaling scaling() {
    return Scaling.ROBUST;
  }

  @Override
  public Precision precision() {
    return Precision.FLOAT32;
  }

  @Override
  public Learned learn(Lesson lesson) {
    Samples cases = lesson.cases();
    int outputs = cases.targets().width();
    BinnedInputs inputs = new BinnedInputs(cases);
    Rules rules = new Rules(inputs, outputs);
    Rng random = new Rng(lesson.seed());
    double[] sums = new double[cases.count() * outputs];
    double[] derivatives = new double[2 * sums.length];
    RuleTree tree = new RuleTree(this, inputs, rules, derivatives, outputs, random);
    double[] start = start(cases, lesson.output());
    rules.add(List.of(), start);
    Arrays.setAll(sums, i -> start[i % outputs]);
    double[] losses = new double[trees + 1];
    int grown = 0;
    losses[0] = differentiate(lesson, sums, derivatives);
    while (grown < trees && !lesson.cancelled().getAsBoolean()) {
      tree.grow(
          IntStream.range(0, cases.count()).filter(i -> random.nextDouble() < SAMPLED).toArray(),
          rate,
          sums);
      losses[++grown] = differentiate(lesson, sums, derivatives);
    }
    Map<String, double[]> history = new LinkedHashMap<>();
    history.put(History.EPOCH, IntStream.rangeClosed(0, grown).asDoubleStream().toArray());
    history.put(History.LOSS, Arrays.copyOf(losses, grown + 1));
    Curves curves = new Curves(history, grown, grown < trees ? Stop.CANCELLED : Stop.EPOCHS);
    Network network = rules.network(lesson.output());
    return new Learned(network, rules.weights(network), curves);
  }

  @Override
  public Learned extend(Learned start, Lesson lesson) {
    return learn(lesson);
  }

  /** The constant sums that fit best, with half a case of each class added. */
  private static double[] start(Samples cases, Activation output) {
    double[] start = new double[cases.targets().width()];
    for (int o = 0; o < start.length; o++) {
      double sum = output == Activation.LINEAR ? 0 : 0.5;
      double total = output == Activation.LINEAR ? Double.MIN_NORMAL : 1;
      for (int i = 0; i < cases.count(); i++) {
        double target = cases.targets().get(cases.start(i), o);
        sum += Double.isNaN(target) ? 0 : cases.weight(cases.start(i)) * target;
        total += Double.isNaN(target) ? 0 : cases.weight(cases.start(i));
      }
      double mean = sum / total;
      start[o] =
          output == Activation.LINEAR
              ? mean
              : Math.log(output == Activation.SOFTMAX ? mean : mean / (1 - mean));
    }
    return start;
  }

  /** Writes each sum's slope and curvature, and returns the mean loss. */
  private static double differentiate(Lesson lesson, double[] sums, double[] derivatives) {
    Samples cases = lesson.cases();
    int outputs = cases.targets().width();
    boolean linear = lesson.output() == Activation.LINEAR;
    boolean softmax = lesson.output() == Activation.SOFTMAX;
    // Softmax outputs all step at once and against each other, which this allows for.
    double coupling = softmax ? outputs / (outputs - 1.0) : 1;
    double[] values = new double[outputs];
    double loss = 0;
    for (int i = 0; i < cases.count(); i++) {
      System.arraycopy(sums, i * outputs, values, 0, outputs);
      activate(lesson.output(), values);
      for (int o = 0; o < outputs; o++) {
        double y = values[o];
        double target = cases.targets().get(cases.start(i), o);
        double weight = Double.isNaN(target) ? 0 : cases.weight(cases.start(i));
        double error = weight == 0 ? 0 : y - target;
        derivatives[2 * (i * outputs + o)] = weight * error;
        derivatives[2 * (i * outputs + o) + 1] = weight * (linear ? 1 : coupling * y * (1 - y));
        if (linear) {
          loss += weight * error * error;
        } else if (!softmax || target > 0) {
          loss -= weight * Math.log(Math.max(1 - Math.abs(error), Double.MIN_NORMAL));
        }
      }
    }
    return loss / (softmax ? cases.count() : sums.length);
  }

  static void activate(Activation output, double[] sums) {
    if (output == Activation.SOFTMAX) {
      double top = sums[Vectors.largest(sums, 0, sums.length)];
      double total = 0;
      for (int o = 0; o < sums.length; o++) {
        sums[o] = Math.exp(sums[o] - top);
        total += sums[o];
      }
      for (int o = 0; o < sums.length; o++) {
        sums[o] /= total;
      }
    } else if (output == Activation.LOGISTIC) {
      for (int o = 0; o < sums.length; o++) {
        sums[o] = output.value(sums[o]);
      }
    }
  }
}
