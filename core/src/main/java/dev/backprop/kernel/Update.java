package dev.backprop.kernel;

/**
 * Internal: the numbers of one step of an {@link UpdateRule}.
 *
 * <p>Adam's moments are kept as plain decayed sums, {@code m = beta1 m + g} and {@code v = beta2 v
 * + g g}. Their weights and bias corrections go into the step and into epsilon, once for all.
 */
public final class Update {
  private static final Twins<Adam> ADAM32 = new Twins<>(Adam.class, Precision.FLOAT32);
  private static final Twins<Adam> ADAM64 = new Twins<>(Adam.class, Precision.FLOAT64);

  private final UpdateRule rule;
  private final Loops loops;
  final double beta1;
  final double beta2;
  double scale;
  double step;
  double epsilon;
  private double keep;

  public Update(UpdateRule rule, Precision precision) {
    this.rule = rule;
    this.loops = Loops.of(precision);
    this.beta1 = rule.beta1();
    this.beta2 = rule.beta2();
  }

  /**
   * Gets ready for a step.
   *
   * @param number the step, counted from 1
   * @param scale what the gradient must be multiplied by
   */
  public void prepare(long number, double rate, double scale) {
    this.scale = scale;
    keep = 1 - rate * rule.decay();
    step = rate;
    if (beta2 > 0) {
      double root = Math.sqrt((1 - beta2) / (1 - Math.pow(beta2, (double) number)));
      step *= (1 - beta1) / (1 - Math.pow(beta1, (double) number)) / root;
      epsilon = rule.epsilon() / root;
    }
  }

  /**
   * Updates a patch of the weights.
   *
   * @param moments as many matrices as the rule has moments, laid out as the weights are
   * @param biases the number of first rows that do not decay
   */
  public void apply(
      PanelMatrix weights, PanelMatrix[] moments, PanelMatrix gradient, Patch patch, int biases) {
    int split = keep == 1 ? patch.fromRow() : Math.max(patch.fromRow(), biases);
    for (int column = patch.fromColumn(); column < patch.toColumn(); column += weights.lanes) {
      if (split > patch.fromRow()) {
        applyToRows(weights, moments, gradient, patch.fromRow(), split, column, 1);
      }
      applyToRows(weights, moments, gradient, split, patch.toRow(), column, keep);
    }
  }

  /**
   * The same, with each weight's change multiplied by a factor.
   *
   * @param before scratch space, laid out as the weights are
   */
  public void applyScaled(
      PanelMatrix weights,
      PanelMatrix[] moments,
      PanelMatrix gradient,
      Patch patch,
      int biases,
      PanelMatrix factors,
      PanelMatrix before) {
    int n = (patch.toRow() - patch.fromRow()) * weights.lanes;
    for (int column = patch.fromColumn(); column < patch.toColumn(); column += weights.lanes) {
      int at = weights.index(patch.fromRow(), column);
      loops.combine(before, at, 1, weights, at, 0, weights, at, n);
    }
    apply(weights, moments, gradient, patch, biases);
    for (int column = patch.fromColumn(); column < patch.toColumn(); column += weights.lanes) {
      int at = weights.index(patch.fromRow(), column);
      loops.combine(weights, at, 1, weights, at, -1, before, at, n);
      loops.multiplyAdd(weights, at, weights, at, factors, at, before, at, n);
    }
  }

  private void applyToRows(
      PanelMatrix w,
      PanelMatrix[] moments,
      PanelMatrix g,
      int fromRow,
      int toRow,
      int column,
      double kept) {
    int at = w.index(fromRow, column);
    int from = g.index(fromRow, column);
    int n = (toRow - fromRow) * w.lanes;
    if (moments.length == 2) {
      (w.single ? ADAM32 : ADAM64)
          .get()
          .step(w, moments[0], moments[1], at, g, from, n, this, kept);
    } else if (moments.length == 1) {
      loops.combine(moments[0], at, beta1, moments[0], at, scale, g, from, n);
      loops.combine(w, at, kept, w, at, -step, moments[0], at, n);
    } else {
      loops.combine(w, at, kept, w, at, -step * scale, g, from, n);
    }
  }

  /** Adds a patch of one gradient to another. */
  public static void add(PanelMatrix sum, PanelMatrix part, Patch patch) {
    Loops loops = Loops.of(sum.precision());
    int n = (patch.toRow() - patch.fromRow()) * sum.lanes;
    for (int column = patch.fromColumn(); column < patch.toColumn(); column += sum.lanes) {
      int at = sum.index(patch.fromRow(), column);
      loops.combine(sum, at, 1, sum, at, 1, part, at, n);
    }
  }
}
