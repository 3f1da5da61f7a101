package dev.backprop.series;

import dev.backprop.net.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A series' changes from step to step. A tanh unit cannot carry a trend beyond the levels that it
 * has seen, but the changes stay in range. A network of the changes is then rewritten, exactly, as
 * one of the levels.
 */
final class Changes {
  final List<Signals> stretches = new ArrayList<>();

  /** What brings each target's changes to a root mean square of 1. */
  private final double[] gains;

  Changes(List<Signals> levels, int targets) {
    gains = new double[targets];
    for (Signals stretch : levels) {
      if (stretch.length() > 1) {
        stretches.add(new Signals(differences(stretch.inputs), differences(stretch.targets)));
      }
    }
    List<double[]> steps = stretches.stream().flatMap(part -> Arrays.stream(part.targets)).toList();
    for (int i = 0; i < targets; i++) {
      int target = i;
      double square =
          steps.stream().mapToDouble(step -> step[target] * step[target]).average().orElse(0);
      gains[target] = square > 1e-20 ? 1 / Math.sqrt(square) : 1;
      steps.forEach(step -> step[target] *= gains[target]);
    }
  }

  double gain(int target) {
    return gains[target];
  }

  private static double[][] differences(double[][] steps) {
    double[][] differences = new double[steps.length - 1][steps[0].length];
    for (int step = 0; step < differences.length; step++) {
      for (int i = 0; i < steps[0].length; i++) {
        differences[step][i] = steps[step + 1][i] - steps[step][i];
      }
    }
    return differences;
  }

  /** The shape that reads the levels which a shape's changes are made of. */
  static Narx ofLevels(Narx shape) {
    return new Narx(
        shape.inputs(),
        shape.outputs(),
        widened(shape.inputLags()),
        widened(shape.feedbackLags()).and(Lags.of(1)),
        shape.hidden(),
        true);
  }

  private static Lags widened(Lags lags) {
    return lags.and(new Lags(lags.steps().stream().map(lag -> lag + 1).toList()));
  }

  /** The weights of {@link #ofLevels}: {@code y(t) = y(t - 1) + f(gain * changes) / gain}. */
  double[] weightsOfLevels(Narx shape, double[] weights) {
    Narx levels = ofLevels(shape);
    List<Block> from = shape.overWindows().blocks();
    List<Block> to = levels.overWindows().blocks();
    double[] rewritten = new double[levels.overWindows().weightCount()];
    for (int b = 0; b < from.size(); b++) {
      boolean isOutput = b == from.size() - 1;
      int firstTap = isOutput ? shape.hidden() : 0;
      for (int unit = 0; unit < from.get(b).width(); unit++) {
        double scale = isOutput ? 1 / gains[unit] : 1;
        // Row -1 is the bias.
        for (int row = -1; row < firstTap; row++) {
          rewritten[to.get(b).weightIndex(row, unit)] =
              scale * weights[from.get(b).weightIndex(row, unit)];
        }
        double[] ofChanges = new double[shape.taps()];
        for (int tap = 0; tap < ofChanges.length; tap++) {
          ofChanges[tap] = scale * weights[from.get(b).weightIndex(firstTap + tap, unit)];
        }
        double[] ofLevels = spread(shape, levels, ofChanges);
        if (isOutput) {
          ofLevels[levels.feedbackTap(0, unit)] += 1;
        }
        for (int tap = 0; tap < ofLevels.length; tap++) {
          rewritten[to.get(b).weightIndex(firstTap + tap, unit)] = ofLevels[tap];
        }
      }
    }
    return rewritten;
  }

  /** A weight w on the change at lag k is w on the level at lag k, and -w on that at k + 1. */
  private double[] spread(Narx shape, Narx levels, double[] ofChanges) {
    double[] ofLevels = new double[levels.taps()];
    for (int i = 0; i < shape.inputLags().count(); i++) {
      int at = levels.inputLags().steps().indexOf(shape.inputLags().steps().get(i));
      for (int input = 0; input < shape.inputs(); input++) {
        ofLevels[levels.inputTap(at, input)] += ofChanges[shape.inputTap(i, input)];
        ofLevels[levels.inputTap(at + 1, input)] -= ofChanges[shape.inputTap(i, input)];
      }
    }
    for (int i = 0; i < shape.feedbackLags().count(); i++) {
      int at = levels.feedbackLags().steps().indexOf(shape.feedbackLags().steps().get(i));
      for (int output = 0; output < shape.outputs(); output++) {
        double weight = gains[output] * ofChanges[shape.feedbackTap(i, output)];
        ofLevels[levels.feedbackTap(at, output)] += weight;
        ofLevels[levels.feedbackTap(at + 1, output)] -= weight;
      }
    }
    return ofLevels;
  }
}
