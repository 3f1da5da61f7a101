package dev.backprop.kernel;

/** Internal: applies a {@link Curve} to a panel of sums, by the fastest loops that it has. */
public final class CurveLoops {
  private final Curve curve;
  private final Loops loops;
  private final boolean probabilities;

  /** With {@code probabilities}, small outputs of a logistic keep all their digits. */
  public CurveLoops(Curve curve, Precision precision, boolean probabilities) {
    this.probabilities = probabilities;
    this.curve = curve;
    this.loops = Loops.of(precision);
  }

  /** Whether the slope follows from the output, so that the output may replace the sum. */
  public boolean slopeFollowsOutput() {
    return curve == StandardCurve.LINEAR
        || curve == StandardCurve.RELU
        || curve == StandardCurve.LEAKY_RELU
        || curve == StandardCurve.TANH
        || curve == StandardCurve.LOGISTIC;
  }

  /** {@code y = f(z)}, for a curve whose slope follows from its output. */
  public void apply(PanelMatrix y, PanelMatrix z, int panel) {
    if (curve == StandardCurve.RELU) {
      loops.rectify(y, z, panel);
    } else if (curve == StandardCurve.LEAKY_RELU) {
      loops.gate(y, z, z, StandardCurve.LEAK, panel);
    } else if (curve == StandardCurve.LOGISTIC && probabilities) {
      loops.squash(y, Squash.LOGISTIC, z, panel);
    } else if (curve != StandardCurve.LINEAR) {
      loops.sigmoid(y, curve == StandardCurve.TANH ? Squash.TANH : Squash.LOGISTIC, z, panel);
    } else if (y != z) {
      y.copy(panel, z, panel);
    }
  }

  /** Multiplies x by the slope where the output is y. */
  public void timesSlope(PanelMatrix x, PanelMatrix y, int panel) {
    if (curve == StandardCurve.RELU || curve == StandardCurve.LEAKY_RELU) {
      loops.gate(x, x, y, leak(), panel);
    } else if (curve == StandardCurve.TANH) {
      loops.timesTanhSlope(x, x, y, panel);
    } else if (curve == StandardCurve.LOGISTIC) {
      loops.timesLogisticSlope(x, x, y, panel);
    }
  }

  private double leak() {
    return curve == StandardCurve.RELU ? 0 : StandardCurve.LEAK;
  }

  /** {@code y = f(z)} and {@code slopes = f'(z)}, for any curve and three distinct matrices. */
  public void applyWithSlopes(PanelMatrix y, PanelMatrix slopes, PanelMatrix z, int panel) {
    if (slopeFollowsOutput()) {
      apply(y, z, panel);
      slopes.fill(panel, 1);
      timesSlope(slopes, y, panel);
    } else if (curve == StandardCurve.SILU) {
      loops.squash(slopes, Squash.LOGISTIC, z, panel);
      loops.timesLogisticSlope(y, z, slopes, panel);
      swishFrom(y, slopes, z, panel);
    } else if (curve == StandardCurve.GELU) {
      gelu(y, slopes, z, panel);
    } else if (curve == StandardCurve.ELU) {
      elu(y, slopes, z, 1, 1, panel);
    } else if (curve == StandardCurve.SELU) {
      elu(y, slopes, z, StandardCurve.SELU_SCALE, StandardCurve.SELU_ALPHA, panel);
    } else if (curve == StandardCurve.MISH) {
      mish(y, slopes, z, panel);
    } else {
      for (int i = 0; i < y.rows * y.lanes; i++) {
        double sum = z.read(z.at(panel) + i);
        y.write(y.at(panel) + i, curve.value(sum));
        slopes.write(slopes.at(panel) + i, curve.slope(sum));
      }
    }
  }

  /** From a gate s in slopes and {@code z s'} in y, makes {@code y = z s} and its slope. */
  private void swishFrom(PanelMatrix y, PanelMatrix slopes, PanelMatrix z, int panel) {
    loops.combine(y, 1, y, 1, slopes, panel);
    loops.multiply(slopes, z, slopes, panel);
    int here = y.at(panel);
    int there = slopes.at(panel);
    for (int i = 0; i < y.rows * y.lanes; i++) {
      double slope = y.read(here + i);
      y.write(here + i, slopes.read(there + i));
      slopes.write(there + i, slope);
    }
  }

  private void gelu(PanelMatrix y, PanelMatrix slopes, PanelMatrix z, int panel) {
    double a = StandardCurve.GELU_A;
    double b = StandardCurve.GELU_B;
    int at = z.at(panel);
    loops.quadratic(slopes, slopes.at(panel), z, at, z, at, slopes.span, a, 0, b);
    loops.squash(slopes, Squash.LOGISTIC, slopes, panel);
    loops.quadratic(y, y.at(panel), z, at, z, at, y.span, a, 0, 3 * b);
    loops.timesLogisticSlope(y, y, slopes, panel);
    swishFrom(y, slopes, z, panel);
  }

  private void elu(
      PanelMatrix y, PanelMatrix slopes, PanelMatrix z, double scale, double alpha, int panel) {
    // With p = max(z, 0) and e = exp(z - p) - 1, the value is scale (p + alpha e), and the slope
    // is scale where z > 0 and scale alpha (e + 1) elsewhere.
    loops.rectify(y, z, panel);
    loops.combine(slopes, 1, z, -1, y, panel);
    loops.squash(slopes, Squash.EXPM1, slopes, panel);
    loops.combine(y, scale, y, scale * alpha, slopes, panel);
    int at = slopes.at(panel);
    for (int i = 0; i < y.rows * y.lanes; i++) {
      slopes.write(at + i, scale * (slopes.read(at + i) + 1));
    }
    loops.gate(slopes, slopes, z, alpha, panel);
  }

  private void mish(PanelMatrix y, PanelMatrix slopes, PanelMatrix z, int panel) {
    // With s = logistic(z) and q = (1 - s)^2,  tanh(softplus(z)) = (1 - q) / (1 + q).
    loops.squash(slopes, Squash.LOGISTIC, z, panel);
    int here = y.at(panel);
    int there = slopes.at(panel);
    int from = z.at(panel);
    for (int i = 0; i < y.rows * y.lanes; i++) {
      double s = slopes.read(there + i);
      double top = s * (2 - s);
      double gate = top / (2 - top);
      double sum = z.read(from + i);
      y.write(here + i, sum * gate);
      slopes.write(there + i, gate + sum * (1 - gate * gate) * s);
    }
  }
}
