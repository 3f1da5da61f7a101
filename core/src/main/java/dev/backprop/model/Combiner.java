package dev.backprop.model;

import dev.backprop.data.Decoder;
import dev.backprop.data.NumberDecoder;
import java.util.List;

/** Turns the members' outputs for one case into the model's answer. It serves one thread. */
final class Combiner {
  /** Where the members' outputs go before {@link #combine}, which overwrites them. */
  final double[][] outputs;

  private final Decoder[][] decoders;
  private final double[] shares;
  private final double[] exponents;
  private final double[] sorted;
  private final boolean median;

  Combiner(Model model) {
    List<Member> members = model.members();
    outputs = new double[members.size()][model.decoding().width()];
    decoders = new Decoder[members.size()][];
    shares = new double[members.size()];
    sorted = new double[members.size()];
    median = model.combination() == Model.Combination.MEDIAN;
    double total = 0;
    for (Member member : members) {
      total += member.share();
    }
    for (int m = 0; m < shares.length; m++) {
      decoders[m] = members.get(m).decoding().decoders().toArray(new Decoder[0]);
      shares[m] = members.get(m).share() / total;
    }
    exponents = new double[decoders[0].length];
    for (int t = 0; t < exponents.length; t++) {
      exponents[t] =
          1 / model.calibration().temperatures().getOrDefault(decoders[0][t].column(), 1.0);
    }
  }

  /** Writes each target's number or probabilities in turn; false if one is not finite. */
  boolean combine(double[] values) {
    double zero = 0;
    int at = 0;
    for (int t = 0; t < exponents.length; t++) {
      if (decoders[0][t] instanceof NumberDecoder) {
        values[at] = number(t, at);
        zero += 0 * values[at++];
      } else {
        int end = at + decoders[0][t].width();
        zero += 0 * probabilities(at, end, exponents[t], values);
        at = end;
      }
    }
    return zero == 0;
  }

  private double number(int target, int at) {
    double mean = 0;
    for (int m = 0; m < shares.length; m++) {
      outputs[m][at] = ((NumberDecoder) decoders[m][target]).decode(outputs[m][at]);
      mean += shares[m] * outputs[m][at];
    }
    return median ? median(at) : mean;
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

  /** Returns the sum of the outputs, which tells whether all of them were finite. */
  private double probabilities(int from, int to, double exponent, double[] values) {
    double check = 0;
    for (int m = 0; m < shares.length; m++) {
      double[] own = outputs[m];
      double sum = 0;
      for (int i = from; i < to; i++) {
        check += own[i];
        sum += own[i] > 0 ? own[i] : 0;
      }
      int top = sum > 0 ? -1 : largest(own, from, to);
      for (int i = from; i < to; i++) {
        double probability = i == top ? 1 : own[i] > 0 ? own[i] / sum : 0;
        values[i] = (m == 0 ? 0 : values[i]) + shares[m] * probability;
      }
    }
    if (exponent != 1) {
      double top = values[largest(values, from, to)];
      double sum = 0;
      for (int i = from; i < to; i++) {
        values[i] = Math.pow(values[i] / top, exponent);
        sum += values[i];
      }
      for (int i = from; i < to; i++) {
        values[i] /= sum;
      }
    }
    return check;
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

  /** The index of the first of the largest. */
  static int largest(double[] values, int from, int to) {
    int top = from;
    for (int i = from + 1; i < to; i++) {
      top = values[i] > values[top] ? i : top;
    }
    return top;
  }
}
