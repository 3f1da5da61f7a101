package dev.backprop.series;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Block;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Trains a {@link Narx} by Levenberg-Marquardt: as a linear model, then in open loop, then in
 * closed loop. The weights have a fixed normal prior, so their decay is the noise's variance over
 * the prior's: strong on a noisy series, and next to none on a clean one.
 */
final class NarxFit {
  /** The iterations between two estimates of the noise. */
  private static final int ROUND = 12;

  /** A round that gains less than this share of the loss is the last. */
  private static final double SETTLED = 0.003;

  private static final double LEAST_NOISE = 1e-10;

  /** One over the prior variance of each kind of weight, on standardised signals. */
  interface Prior {
    /** Of a weight into or out of a hidden unit. */
    double hidden();

    /** Of the skip from a tap to an output. */
    double skip(Narx shape, int tap, int output);
  }

  private final Narx shape;
  private final List<Signals> stretches;
  private final Prior prior;
  private final Samples windows;

  /** Learns from stretches that have no gap and are longer than the network's memory. */
  NarxFit(Narx shape, List<Signals> stretches, Prior prior) {
    this.shape = shape;
    this.stretches = stretches;
    this.prior = prior;
    int count = Signals.windows(stretches, shape.memory());
    Rows lagged = Rows.zeros(Precision.FLOAT64, count, shape.taps());
    Rows next = Rows.zeros(Precision.FLOAT64, count, shape.outputs());
    int row = 0;
    for (Signals stretch : stretches) {
      for (int step = shape.memory(); step < stretch.length(); step++, row++) {
        lagged.setRow(row, shape.window(stretch, step));
        next.setRow(row, stretch.targets[step]);
      }
    }
    windows = Samples.of(lagged, next);
  }

  /** The one-step error, with the windows in the order of time. */
  NetworkObjective openLoop() {
    return new NetworkObjective(shape.overWindows(), windows, Loss.SQUARED_ERROR, 1);
  }

  /** The error of free runs of about so many steps, each begun from measured outputs. */
  NetworkObjective closedLoop(int segment) {
    int steps = stretches.stream().mapToInt(Signals::length).sum();
    Rows inputs = Rows.zeros(Precision.FLOAT64, steps, shape.inputs());
    Rows targets = Rows.zeros(Precision.FLOAT64, steps, shape.outputs());
    List<int[]> segments = new ArrayList<>();
    int row = 0;
    for (Signals stretch : stretches) {
      long free = (long) stretch.length() - shape.memory();
      long parts = (free + segment - 1) / segment;
      for (long part = 0; part < parts; part++) {
        int from = (int) (free * part / parts);
        segments.add(
            new int[] {row + shape.memory() + from, (int) (free * (part + 1) / parts) - from});
      }
      for (int step = 0; step < stretch.length(); step++, row++) {
        inputs.setRow(row, stretch.inputs[step]);
        targets.setRow(row, stretch.targets[step]);
      }
    }
    Samples samples =
        Samples.of(inputs, targets)
            .sequences(
                segments.stream().mapToInt(part -> part[0]).toArray(),
                segments.stream().mapToInt(part -> part[1]).toArray(),
                shape.memory());
    return new NetworkObjective(shape.closedLoop(), samples, Loss.SQUARED_ERROR, 1);
  }

  /** The best linear model's weights in the skip, beside hidden units that add nothing yet. */
  double[] start(long seed) {
    Narx linear = shape.withHidden(0);
    Network network = linear.overWindows();
    NetworkObjective objective = new NetworkObjective(network, windows, Loss.SQUARED_ERROR, 1);
    double[] line = new double[network.weightCount()];
    for (int round = 0; round < 3; round++) {
      line =
          Training.of(Trainer.LM.epochs(1).with(Parameter.MU, 1e-10), objective)
              .penalty(penalty(linear, objective, objective.value(line)))
              .run(line)
              .weights();
    }
    if (shape.hidden() == 0) {
      return line;
    }
    double[] weights = Init.LECUN.draw(shape.overWindows(), seed);
    double[] biases = Init.gaussian(0.5).draw(shape.overWindows(), seed + 1);
    System.arraycopy(biases, 0, weights, 0, shape.hidden());
    Block output = shape.outputBlock();
    Arrays.fill(weights, output.offset(), output.end(), 0);
    System.arraycopy(line, 0, weights, output.biasIndex(0), shape.outputs());
    System.arraycopy(
        line,
        shape.outputs(),
        weights,
        output.weightIndex(shape.hidden(), 0),
        line.length - shape.outputs());
    return weights;
  }

  /**
   * Trains for at most so many iterations.
   *
   * @param fresh whether the hidden units are new; their decay then starts weak, since a strong one
   *     would silence them before they had found anything
   */
  double[] refine(NetworkObjective objective, double[] start, int iterations, boolean fresh) {
    double[] weights = start;
    double loss = objective.value(weights);
    double damping = 1e-3;
    NetworkObjective oneStep = openLoop();
    for (int done = 0; done < iterations && Double.isFinite(loss); done += ROUND) {
      boolean gentle = fresh && done == 0;
      var result =
          Training.of(
                  Trainer.LM.epochs(Math.min(ROUND, iterations - done)).with(Parameter.MU, damping),
                  objective)
              .penalty(penalty(shape, objective, oneStep.value(weights) / (gentle ? 10 : 1)))
              .run(weights);
      weights = result.weights();
      double[] dampings = result.history().column("mu");
      damping = Math.max(1e-12, Math.min(1, dampings[dampings.length - 1]));
      double before = loss;
      loss = objective.value(weights);
      if (!gentle && Math.abs(before - loss) < SETTLED * loss) {
        break;
      }
    }
    return weights;
  }

  /** The decay of each weight, for a loss that is a mean, given the one-step loss. */
  double[] penalty(Narx form, NetworkObjective objective, double loss) {
    // Fitted errors understate the noise, by about the share of the weights among the targets.
    double count = objective.residualCount();
    double noise =
        Math.max(LEAST_NOISE, loss * count / Math.max(count / 2, count - objective.size()));
    double[] penalty = objective.penaltyOnWeights(prior.hidden() * noise / count);
    Block output = form.outputBlock();
    for (int tap = 0; form.skip() && tap < form.taps(); tap++) {
      for (int to = 0; to < form.outputs(); to++) {
        penalty[output.weightIndex(form.hidden() + tap, to)] =
            prior.skip(form, tap, to) * noise / count;
      }
    }
    return penalty;
  }
}
