package dev.backprop.kernel;

/**
 * Internal: elementwise arithmetic on one panel of matrices that have the same rows. The result may
 * be one of the operands.
 */
public final class Loops {
  private static final Loops FLOAT32 = new Loops(Precision.FLOAT32);
  private static final Loops FLOAT64 = new Loops(Precision.FLOAT64);

  private final Twins<Elementwise> product;
  private final Twins<Elementwise> productSum;
  private final Twins<Elementwise> combination;
  private final Twins<Elementwise> quadratic;
  private final Twins<Elementwise> gate;
  private final Twins<Elementwise> rectifier;
  private final Twins<Squashes> squashes;

  private Loops(Precision precision) {
    product = new Twins<>(Elementwise.class, precision, Formula.PRODUCT);
    productSum = new Twins<>(Elementwise.class, precision, Formula.PRODUCT_SUM);
    combination = new Twins<>(Elementwise.class, precision, Formula.COMBINATION);
    quadratic = new Twins<>(Elementwise.class, precision, Formula.QUADRATIC);
    gate = new Twins<>(Elementwise.class, precision, Formula.GATE);
    rectifier = new Twins<>(Elementwise.class, precision, Formula.RECTIFIER);
    squashes = new Twins<>(Squashes.class, precision);
  }

  public static Loops of(Precision precision) {
    return precision == Precision.FLOAT32 ? FLOAT32 : FLOAT64;
  }

  /** {@code out = x y}. */
  public void multiply(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    multiply(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span);
  }

  /** {@code out = x y (1 - y)}: x times the slope of a logistic unit whose output is y. */
  public void timesLogisticSlope(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 0, 1, -1);
  }

  /** {@code out = x (1 - y y)}: x times the slope of a tanh unit whose output is y. */
  public void timesTanhSlope(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 1, 0, -1);
  }

  /** {@code out = x (1 - y)}. */
  public void timesComplement(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 1, -1, 0);
  }

  /** {@code out = x y + z}. */
  public void multiplyAdd(PanelMatrix out, PanelMatrix x, PanelMatrix y, PanelMatrix z, int panel) {
    multiplyAdd(out, out.at(panel), x, x.at(panel), y, y.at(panel), z, z.at(panel), out.span);
  }

  /** {@code out = a x + b y}. */
  public void combine(
      PanelMatrix out, double a, PanelMatrix x, double b, PanelMatrix y, int panel) {
    combine(out, out.at(panel), a, x, x.at(panel), b, y, y.at(panel), out.span);
  }

  /** Adds a multiple of one panel of a matrix to another. */
  public void addPanel(PanelMatrix matrix, int toPanel, double factor, int fromPanel) {
    int to = matrix.at(toPanel);
    combine(matrix, to, 1, matrix, to, factor, matrix, matrix.at(fromPanel), matrix.span);
  }

  /** {@code out = y > 0 ? x : leak x}. */
  void gate(PanelMatrix out, PanelMatrix x, PanelMatrix y, double leak, int panel) {
    gate.get().run(out, out.at(panel), x, x.at(panel), y, y.at(panel), y, 0, out.span, leak, 0, 0);
  }

  /** {@code out = x <= 0 ? 0 : x}, which keeps a NaN. */
  void rectify(PanelMatrix out, PanelMatrix x, int panel) {
    rectifier.get().run(out, out.at(panel), x, x.at(panel), x, 0, x, 0, out.span, 0, 0, 0);
  }

  /** {@code out = f(x)}. */
  public void squash(PanelMatrix out, Squash f, PanelMatrix x, int panel) {
    squash(out, out.at(panel), f, x, x.at(panel), 0, out.span);
  }

  /**
   * A faster {@link #squash} for tanh and the logistic. In float32 it is within 4e-7 of the truth,
   * which serves a hidden unit or a gate, but not a small probability.
   */
  public void sigmoid(PanelMatrix out, Squash f, PanelMatrix x, int panel) {
    if (out.single) {
      squashes.get().sigmoid(out, out.at(panel), f, x, x.at(panel), out.span);
    } else {
      squash(out, f, x, panel);
    }
  }

  /** {@code out = x (s0 + s1 y + s2 y y)}, for n numbers from the given indices. */
  void quadratic(
      PanelMatrix out,
      int o,
      PanelMatrix x,
      int i,
      PanelMatrix y,
      int j,
      int n,
      double s0,
      double s1,
      double s2) {
    quadratic.get().run(out, o, x, i, y, j, y, 0, n, s0, s1, s2);
  }

  void multiply(PanelMatrix out, int o, PanelMatrix x, int i, PanelMatrix y, int j, int n) {
    product.get().run(out, o, x, i, y, j, y, 0, n, 0, 0, 0);
  }

  void multiplyAdd(
      PanelMatrix out,
      int o,
      PanelMatrix x,
      int i,
      PanelMatrix y,
      int j,
      PanelMatrix z,
      int k,
      int n) {
    productSum.get().run(out, o, x, i, y, j, z, k, n, 0, 0, 0);
  }

  void combine(
      PanelMatrix out,
      int o,
      double a,
      PanelMatrix x,
      int i,
      double b,
      PanelMatrix y,
      int j,
      int n) {
    combination.get().run(out, o, x, i, y, j, y, 0, n, a, b, 0);
  }

  /** Adds {@code shift} to the exponent. */
  void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n) {
    squashes.get().squash(out, o, f, x, i, shift, n);
  }
}
