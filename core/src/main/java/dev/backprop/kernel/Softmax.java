package dev.backprop.kernel;

/** Internal: the softmax of each column of a matrix, with its cross-entropy. */
public final class Softmax {
  private final Loops loops;
  private final PanelMatrix sums;
  private final PanelMatrix outputs;

  /** For each column: the softmax's divisor, {@code weight sum(t)} and {@code weight sum(t z)}. */
  private final PanelMatrix totals;

  /** A softmax from {@code sums}, which it shifts, to {@code outputs}. */
  public Softmax(PanelMatrix sums, PanelMatrix outputs, int panels) {
    this.loops = Loops.of(sums.precision());
    this.sums = sums;
    this.outputs = outputs;
    this.totals = PanelMatrix.panels(sums.precision(), sums.lanes == 1, 3, 0, panels);
  }

  public void forward(int panel) {
    if (sums.lanes > 1) {
      RowLoops.of(sums.precision()).softmax(outputs, sums, totals, panel);
      return;
    }
    // One case has no time to find its largest sum first. It can do without, unless the total
    // shows that an exponent was clipped or that all of them were tiny.
    double shift = 0;
    double total = exponentiate(panel, shift);
    if (!(total > 1e-9 && total < 1e17)) {
      shift = largest(sums, sums.at(panel));
      total = exponentiate(panel, shift);
    }
    loops.combine(outputs, 1 / total, outputs, 0, outputs, panel);
    totals.set(0, panel, 0, total);
    totals.set(1, panel, 0, shift);
  }

  private double exponentiate(int panel, double shift) {
    loops.squash(
        outputs, outputs.at(panel), Squash.EXP, sums, sums.at(panel), -shift, outputs.span);
    return total(outputs, panel);
  }

  private static double largest(PanelMatrix column, int at) {
    double largest = column.read(at);
    for (int i = 1; i < column.rows; i++) {
      largest = Math.max(largest, column.read(at + i));
    }
    return largest;
  }

  private static double total(PanelMatrix column, int panel) {
    return Sums.of(column.precision()).sum(column, column.at(panel), column.rows);
  }

  /** Turns the derivatives by the outputs into those by the sums: {@code y (g - sum(y g))}. */
  public void backward(PanelMatrix gradient, int panel) {
    for (int lane = 0; lane < outputs.lanes; lane++) {
      double mean = 0;
      for (int row = 0; row < outputs.rows; row++) {
        mean += outputs.get(row, panel, lane) * gradient.get(row, panel, lane);
      }
      for (int row = 0; row < outputs.rows; row++) {
        double excess = gradient.get(row, panel, lane) - mean;
        gradient.set(row, panel, lane, outputs.get(row, panel, lane) * excess);
      }
    }
  }

  /**
   * Returns the sum over a panel of {@code weight sum(t (ln(total) - z))}, and writes its
   * derivatives by the sums.
   */
  public double crossEntropy(
      PanelMatrix deltas, PanelMatrix targets, PanelMatrix weights, int panel) {
    if (sums.lanes == 1) {
      double weight = weights.get(0, panel, 0);
      double mass = total(targets, panel);
      loops.combine(deltas, weight * mass, outputs, -weight, targets, panel);
      double logTotal = Math.log(totals.get(0, panel, 0)) + totals.get(1, panel, 0);
      return weight * (mass * logTotal - targets.dot(sums, panel));
    }
    RowLoops.of(sums.precision())
        .softmaxDeltas(deltas, outputs, sums, targets, weights, totals, panel);
    // Columns of equal weight share one logarithm. Each total lies between 1 and the number of
    // rows, so their product cannot overflow.
    int at = totals.at(panel);
    int lanes = sums.lanes;
    double loss = 0;
    double product = 1;
    double shared = totals.read(at + lanes);
    for (int lane = at; lane < at + lanes; lane++) {
      double factor = totals.read(lane + lanes);
      if (factor != shared) {
        loss += shared * Math.log(product);
        product = 1;
        shared = factor;
      }
      product *= totals.read(lane);
    }
    double score = Sums.of(sums.precision()).sum(totals, at + 2 * lanes, lanes);
    return loss + shared * Math.log(product) - score;
  }
}
