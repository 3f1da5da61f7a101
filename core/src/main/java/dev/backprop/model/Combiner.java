package dev.backprop.model;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns the members' outputs for one case into the model's answer. It serves one thread. */
final class Combiner {
  /** Where the members' outputs go before {@link #combine}, which overwrites them. */
  final double[][] outputs;

  /** A target that is a class: its outputs, and the power that its temperature gives. */
  private record Classes(int from, int to, double exponent) {}

  // Each member's decoders as arrays over the outputs, so that one loop decodes them all.
  private final double[][] shifts;
  private final double[][] gains;
  private final double[][] centers;

  private final double[] shares;
  private final Classes[] classes;

  /** The outputs that are combined by their median. */
  private final int[] medians;

  private final double[] sorted;

  Combiner(Model model) {
    List<Member> members = model.members();
    int width = model.decoding().width();
    outputs = new double[members.size()][width];
    shifts = new double[members.size()][width];
    gains = new double[members.size()][width];
    centers = new double[members.size()][width];
    shares = new double[members.size()];
    sorted = new double[members.size()];
    double total = 0;
    for (Member member : members) {
      total += member.share();
    }
    for (int m = 0; m < shares.length; m++) {
      shares[m] = members.get(m).share() / total;
      takeScales(m, members.get(m).decoding());
    }
    List<Classes> labelled = new ArrayList<>();
    int[] numbers = new int[width];
    int count = 0;
    int at = 0;
    for (Decoder decoder : model.decoding().decoders()) {
      if (decoder instanceof NumberDecoder) {
        numbers[count++] = at;
      } else {
        double temperature = model.calibration().temperatures().getOrDefault(decoder.column(), 1.0);
        labelled.add(new Classes(at, at + decoder.width(), 1 / temperature));
      }
      at += decoder.width();
    }
    classes = labelled.toArray(new Classes[0]);
    medians = Arrays.copyOf(numbers, model.combination() == Model.Combination.MEDIAN ? count : 0);
  }

  private void takeScales(int member, Decoding decoding) {
    Arrays.fill(gains[member], 1);
    int at = 0;
    for (Decoder decoder : decoding.decoders()) {
      if (decoder instanceof NumberDecoder number) {
        Feature scale = number.scale();
        shifts[member][at] = scale.shift();
        // A constant has no gain, and decodes to its center.
        gains[member][at] = scale.gain() == 0 ? Double.POSITIVE_INFINITY : scale.gain();
        centers[member][at] = scale.center();
      }
      at += decoder.width();
    }
  }

  /** Writes each target's number or probabilities in turn; false if one is not finite. */
  boolean combine(double[] values) {
    Arrays.fill(values, 0);
    for (int m = 0; m < shares.length; m++) {
      double[] own = outputs[m];
      double[] shift = shifts[m];
      double[] gain = gains[m];
      double[] center = centers[m];
      for (int i = 0; i < own.length; i++) {
        own[i] = (own[i] - shift[i]) / gain[i] + center[i];
      }
      for (Classes target : classes) {
        normalise(own, target.from, target.to);
      }
      double share = shares[m];
      for (int i = 0; i < own.length; i++) {
        values[i] += share * own[i];
      }
    }
    for (int at : medians) {
      values[at] = median(at);
    }
    for (Classes target : classes) {
      if (target.exponent != 1) {
        temper(values, target);
      }
    }
    for (double value : values) {
      if (!Double.isFinite(value)) {
        return false;
      }
    }
    return true;
  }

  /** By insertion, since the library's sort may allocate. A NaN counts as the largest. */
  private double median(int at) {
    for (int m = 0; m < sorted.length; m++) {
      int place = m;
      for (; place > 0 && Double.compare(sorted[place - 1], outputs[m][at]) > 0; place--) {
        sorted[place] = sorted[place - 1];
      }
      sorted[place] = outputs[m][at];
    }
    return sorted[(sorted.length - 1) / 2] / 2 + sorted[sorted.length / 2] / 2;
  }

  /** Makes outputs probabilities. If none is above 0, the largest gets 1. A NaN spreads. */
  private static void normalise(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[i] < 0 ? 0 : values[i];
    }
    if (sum == 0) {
      values[Vectors.largest(values, from, to)] = 1;
      sum = 1;
    }
    for (int i = from; i < to; i++) {
      values[i] = values[i] < 0 ? 0 : values[i] / sum;
    }
  }

  private static void temper(double[] values, Classes target) {
    double top = values[Vectors.largest(values, target.from, target.to)];
    for (int i = target.from; i < target.to; i++) {
      values[i] = Math.pow(values[i] / top, target.exponent);
    }
    normalise(values, target.from, target.to);
  }

  /** After {@link #combine}: the standard deviation of the members' numbers at one output. */
  double spread(int at) {
    double mean = 0;
    for (int m = 0; m < shares.length; m++) {
      mean += shares[m] * outputs[m][at];
    }
    double variance = 0;
    for (int m = 0; m < shares.length; m++) {
      variance += shares[m] * (outputs[m][at] - mean) * (outputs[m][at] - mean);
    }
    return Math.sqrt(variance);
  }
}
