package dev.backprop.data;

import java.util.Arrays;

/** How much of a target one input explains alone, over some rows. Each share is from 0 to 1. */
final class Association {
  private final Column input;
  private final boolean labelled;
  private final double[] x;
  private final double[] y;

  Association(Column input, Column target, int[] rows) {
    this.input = input;
    double[] inputs = new double[rows.length];
    double[] targets = new double[rows.length];
    int count = 0;
    boolean binary = true;
    for (int row : rows) {
      double value = target.cells.get(row);
      if (Double.isFinite(value)) {
        inputs[count] = input.cells.get(row);
        targets[count++] = value;
        binary &= value == 0 || value == 1;
      }
    }
    x = Arrays.copyOf(inputs, count);
    y = Arrays.copyOf(targets, count);
    labelled = binary || !target.kind().isNumeric();
  }

  /** The share explained by whether the input is missing. */
  double byGaps() {
    int[] groups = new int[x.length];
    int gaps = 0;
    for (int i = 0; i < x.length; i++) {
      groups[i] = Double.isNaN(x[i]) ? 1 : 0;
      gaps += groups[i];
    }
    return gaps == 0 ? 0 : byGroups(groups, 2);
  }

  /** The share explained by the input's labels, by a line through its numbers, or by thresholds. */
  double byValues() {
    if (input.kind() == Kind.NUMBER || input.levels().isEmpty()) {
      return labelled ? byThresholds() : squaredCorrelation();
    }
    int[] groups = new int[x.length];
    for (int i = 0; i < x.length; i++) {
      groups[i] = Double.isNaN(x[i]) ? 0 : (int) x[i] + 1;
    }
    int count = input.levels().size() + 1;
    return 5L * count > x.length ? 0 : byGroups(groups, count);
  }

  /** Whether the input has values for one class only, in more rows than chance could explain. */
  boolean isOneSided() {
    double only = Double.NaN;
    int present = 0;
    for (int i = 0; i < x.length && labelled; i++) {
      if (!Double.isNaN(x[i])) {
        if (present++ > 0 && y[i] != only) {
          return false;
        }
        only = y[i];
      }
    }
    int members = 0;
    for (double label : y) {
      members += label == only ? 1 : 0;
    }
    return present > 0 && Math.pow((double) members / y.length, present) < 1e-9;
  }

  /** One less the ratio of the variance, or of the Gini impurity, within groups to the whole. */
  private double byGroups(int[] groups, int count) {
    double whole = spread(new int[x.length], 1);
    return whole > 0 ? 1 - spread(groups, count) / whole : 0;
  }

  private double spread(int[] groups, int count) {
    double[] sizes = new double[count];
    double[] sums = new double[count];
    long[] pairs = new long[y.length];
    for (int i = 0; i < y.length; i++) {
      sizes[groups[i]]++;
      sums[groups[i]] += y[i];
      pairs[i] = (long) groups[i] << 32 | (labelled ? (int) y[i] : 0);
    }
    double spread = 0;
    if (!labelled) {
      for (int i = 0; i < y.length; i++) {
        double deviation = y[i] - sums[groups[i]] / sizes[groups[i]];
        spread += deviation * deviation;
      }
      return spread;
    }
    Arrays.sort(pairs);
    for (int from = 0, to = 0; from < pairs.length; from = to) {
      while (to < pairs.length && pairs[to] == pairs[from]) {
        to++;
      }
      spread += (to - from) * (1 - (to - from) / sizes[(int) (pairs[from] >>> 32)]);
    }
    return spread;
  }

  private double squaredCorrelation() {
    double n = 0;
    double meanX = 0;
    double meanY = 0;
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int i = 0; i < x.length; i++) {
      if (Double.isFinite(x[i])) { // Welford's update.
        double dx = x[i] - meanX;
        double dy = y[i] - meanY;
        n++;
        meanX += dx / n;
        meanY += dy / n;
        xx += dx * (x[i] - meanX);
        yy += dy * (y[i] - meanY);
        xy += dx * (y[i] - meanY);
      }
    }
    return xx > 0 && yy > 0 && 2 * n > x.length ? xy / xx * (xy / yy) : 0;
  }

  /** 1 if every class has a range of the input to itself, and else 0. */
  private double byThresholds() {
    int classes = 0;
    for (double label : y) {
      classes = Math.max(classes, (int) label + 1);
    }
    if (classes < 2 || 5L * classes > x.length) {
      return 0;
    }
    double[] low = new double[classes];
    double[] high = new double[classes];
    int[] members = new int[classes];
    Arrays.fill(low, Double.POSITIVE_INFINITY);
    Arrays.fill(high, Double.NEGATIVE_INFINITY);
    for (int i = 0; i < x.length; i++) { // A gap makes a range NaN, which is apart from none.
      low[(int) y[i]] = Math.min(low[(int) y[i]], x[i]);
      high[(int) y[i]] = Math.max(high[(int) y[i]], x[i]);
      members[(int) y[i]]++;
    }
    int seen = 0;
    for (int a = 0; a < classes; a++) {
      seen += members[a] >= 3 && low[a] <= high[a] ? 1 : 0; // Fewer can lie apart by chance.
      for (int b = 0; b < a; b++) {
        if (!(high[a] < low[b] || high[b] < low[a])) {
          return 0;
        }
      }
    }
    return seen > 1 ? 1 : 0;
  }
}
