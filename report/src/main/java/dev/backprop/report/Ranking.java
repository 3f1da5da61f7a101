package dev.backprop.report;

import java.util.Arrays;

/** The points of the ROC and precision-recall curves, as a threshold falls through every value. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Ranking(double[] falseAlarms, double[] recall, double[] precision) {
  /** From the probabilities given to a class's own rows and to the others, each in rising order. */
  static Ranking of(double[] own, double[] others) {
    int most = own.length + others.length + 1;
    double[] falseAlarms = new double[most];
    double[] recall = new double[most];
    double[] precision = new double[most];
    int ownLeft = own.length;
    int othersLeft = others.length;
    int points = 1;
    for (; ownLeft + othersLeft > 0; points++) {
      double threshold =
          Math.max(ownLeft > 0 ? own[ownLeft - 1] : 0, othersLeft > 0 ? others[othersLeft - 1] : 0);
      ownLeft = below(own, ownLeft, threshold);
      othersLeft = below(others, othersLeft, threshold);
      double hits = own.length - ownLeft;
      double alarms = others.length - othersLeft;
      falseAlarms[points] = alarms / others.length;
      recall[points] = hits / own.length;
      precision[points] = hits / (hits + alarms);
    }
    precision[0] = precision[1]; // With no row chosen it is 0 / 0.
    return new Ranking(
        Arrays.copyOf(falseAlarms, points),
        Arrays.copyOf(recall, points),
        Arrays.copyOf(precision, points));
  }

  /** Ties cross the threshold together, since no threshold could part them. */
  private static int below(double[] values, int count, double threshold) {
    while (count > 0 && !(values[count - 1] < threshold)) {
      count--;
    }
    return count;
  }
}
