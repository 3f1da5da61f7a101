package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Calibration.Interval;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Finds a {@link Calibration} from the answers for rows that did not train. */
final class Calibrator {
  private static final double LEVEL = 0.9;

  /** The parts of an interval's mean reach that may follow the members' spread. */
  private static final double[] SPREAD_PARTS = {0, 0.15, 0.3, 0.45, 0.6};

  /** The deviation of the prior on ln(temperature). Without it, no errors would mean certainty. */
  private static final double PRIOR = 0.4;

  private static final double LEAST_PROBABILITY = 1e-12;

  private Calibrator() {}

  static Calibration fit(Predictions answers, Table truth, double[] weights) {
    Map<String, Double> temperatures = new HashMap<>();
    Map<String, Interval> intervals = new HashMap<>();
    List<Decoder> decoders = answers.model().decoding().decoders();
    for (int target = 0; target < decoders.size(); target++) {
      Column column = truth.column(decoders.get(target).column());
      if (decoders.get(target) instanceof LabelDecoder labels) {
        temperatures.put(
            column.name(), temperature(answers, target, labels.classes(truth), weights));
      } else {
        int[] known =
            IntStream.range(0, answers.rows())
                .filter(row -> weights[row] > 0 && Double.isFinite(column.number(row)))
                .toArray();
        if (known.length > 0) {
          intervals.put(column.name(), interval(answers, target, column, known));
        }
      }
    }
    return new Calibration(temperatures, intervals);
  }

  /** The same, for members whose spread is so many times that of those that were calibrated. */
  static Calibration forWider(Calibration calibration, double factor) {
    Map<String, Interval> intervals = new HashMap<>(calibration.intervals());
    intervals.replaceAll(
        (target, old) -> new Interval(old.level(), old.base(), old.perSpread() / factor));
    return new Calibration(calibration.temperatures(), intervals);
  }

  /** The temperature of least cross-entropy (Guo and others, 2017). */
  private static double temperature(
      Predictions answers, int target, int[] classes, double[] weights) {
    double[][] logs = new double[classes.length][answers.labels(target).size()];
    for (int i = 0; i < classes.length; i++) {
      int row = i;
      Arrays.setAll(
          logs[row],
          label -> Math.log(Math.max(answers.probability(row, target, label), LEAST_PROBABILITY)));
    }
    DoubleUnaryOperator slope =
        logExponent -> {
          double exponent = Math.exp(logExponent);
          double sum = 0;
          for (int row = 0; row < classes.length; row++) {
            if (classes[row] >= 0) {
              sum += weights[row] * (meanLog(logs[row], exponent) - logs[row][classes[row]]);
            }
          }
          return exponent * sum + logExponent / (PRIOR * PRIOR);
        };
    double logExponent = 0;
    for (double step = 0.75; step > 1e-3; step /= 2) {
      logExponent -= Math.signum(slope.applyAsDouble(logExponent)) * step;
    }
    return Math.exp(-logExponent);
  }

  /** The mean of ln p, when each class has a chance in proportion to p^exponent. */
  private static double meanLog(double[] logs, double exponent) {
    double sum = 0;
    double total = 0;
    for (double log : logs) {
      double chance = Math.exp(exponent * log);
      sum += chance * log;
      total += chance;
    }
    return sum / total;
  }

  /** Of the shapes of interval that cover 90% of the rows, the one of least quantile loss. */
  private static Interval interval(Predictions answers, int target, Column truth, int[] rows) {
    double[] errors = new double[rows.length];
    double[] spreads = new double[rows.length];
    Arrays.setAll(errors, i -> Math.abs(answers.number(rows[i], target) - truth.number(rows[i])));
    Arrays.setAll(spreads, i -> answers.spread(rows[i], target));
    double usual = Arrays.stream(spreads).average().orElse(0);
    Interval best = covering(errors, spreads, 1, 0);
    for (int i = 1;
        i < SPREAD_PARTS.length && answers.model().members().size() > 1 && usual > 0;
        i++) {
      Interval interval = covering(errors, spreads, 1 - SPREAD_PARTS[i], SPREAD_PARTS[i] / usual);
      best = loss(interval, errors, spreads) < loss(best, errors, spreads) ? interval : best;
    }
    return best;
  }

  private static Interval covering(
      double[] errors, double[] spreads, double base, double perSpread) {
    double[] ratios = new double[errors.length];
    Arrays.setAll(ratios, i -> errors[i] / (base + perSpread * spreads[i]));
    Arrays.sort(ratios);
    double scale =
        ratios[Math.min(ratios.length, (int) Math.round(LEVEL * (ratios.length + 1))) - 1];
    return new Interval(LEVEL, scale * base, scale * perSpread);
  }

  private static double loss(Interval interval, double[] errors, double[] spreads) {
    double loss = 0;
    for (int i = 0; i < errors.length; i++) {
      double excess = errors[i] - interval.reach(spreads[i]);
      loss += excess * (excess > 0 ? LEVEL : LEVEL - 1);
    }
    return loss;
  }
}
