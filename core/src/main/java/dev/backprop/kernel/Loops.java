package dev.backprop.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Internal: elementwise arithmetic on one panel of matrices that have the same rows. The result may
 * be one of the operands.
 */
public abstract class Loops {
  private final Precision precision;
  private final @Nullable Elementwise[] kernels = new Elementwise[Formula.values().length];

  Loops(Precision precision) {
    this.precision = precision;
  }

  public static Loops of(Precision precision) {
    return precision == Precision.FLOAT32 ? Float32.LOOPS : Float64.LOOPS;
  }

  // Each precision loads its kernels only when it is first used.
  private static final class Float32 {
    static final Loops LOOPS = Backend.kernels(Loops.class, Precision.FLOAT32);
  }

  private static final class Float64 {
    static final Loops LOOPS = Backend.kernels(Loops.class, Precision.FLOAT64);
  }

  /** {@code out = x y}. */
  public final void multiply(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    multiply(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span);
  }

  /** {@code out = x y (1 - y)}: x times the slope of a logistic unit whose output is y. */
  public final void timesLogisticSlope(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 0, 1, -1);
  }

  /** {@code out = x (1 - y y)}: x times the slope of a tanh unit whose output is y. */
  public final void timesTanhSlope(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 1, 0, -1);
  }

  /** {@code out = x (1 - y)}. */
  public final void timesComplement(PanelMatrix out, PanelMatrix x, PanelMatrix y, int panel) {
    quadratic(out, out.at(panel), x, x.at(panel), y, y.at(panel), out.span, 1, -1, 0);
  }

  /** {@code out = x y + z}. */
  public final void multiplyAdd(
      PanelMatrix out, PanelMatrix x, PanelMatrix y, PanelMatrix z, int panel) {
    multiplyAdd(out, out.at(panel), x, x.at(panel), y, y.at(panel), z, z.at(panel), out.span);
  }

  /** {@code out = a x + b y}. */
  public final void combine(
      PanelMatrix out, double a, PanelMatrix x, double b, PanelMatrix y, int panel) {
    combine(out, out.at(panel), a, x, x.at(panel), b, y, y.at(panel), out.span);
  }

  /** Adds a multiple of one panel of a matrix to another. */
  public final void addPanel(PanelMatrix matrix, int toPanel, double factor, int fromPanel) {
    int to = matrix.at(toPanel);
    combine(matrix, to, 1, matrix, to, factor, matrix, matrix.at(fromPanel), matrix.span);
  }

  /** {@code out = y > 0 ? x : leak x}. */
  public final void gate(PanelMatrix out, PanelMatrix x, PanelMatrix y, double leak, int panel) {
    kernel(Formula.GATE)
        .run(out, out.at(panel), x, x.at(panel), y, y.at(panel), y, 0, out.span, leak, 0, 0);
  }

  /** {@code out = x <= 0 ? 0 : x}, which keeps a NaN. */
  public final void rectify(PanelMatrix out, PanelMatrix x, int panel) {
    kernel(Formula.RECTIFIER)
        .run(out, out.at(panel), x, x.at(panel), x, 0, x, 0, out.span, 0, 0, 0);
  }

  /** {@code out = f(x)}. */
  public final void squash(PanelMatrix out, Squash f, PanelMatrix x, int panel) {
    squash(out, out.at(panel), f, x, x.at(panel), 0, out.span);
  }

  /**
   * A faster {@link #squash} for tanh and the logistic. In float32 it is within 4e-7 of the truth,
   * which serves a hidden unit or a gate, but not a small probability.
   */
  public final void sigmoid(PanelMatrix out, Squash f, PanelMatrix x, int panel) {
    sigmoid(out, out.at(panel), f, x, x.at(panel), out.span);
  }

  abstract void sigmoid(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, int n);

  /** {@code out = x (s0 + s1 y + s2 y y)}, for n numbers from the given indices. */
  final void quadratic(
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
    kernel(Formula.QUADRATIC).run(out, o, x, i, y, j, y, 0, n, s0, s1, s2);
  }

  final void multiply(PanelMatrix out, int o, PanelMatrix x, int i, PanelMatrix y, int j, int n) {
    kernel(Formula.PRODUCT).run(out, o, x, i, y, j, y, 0, n, 0, 0, 0);
  }

  final void multiplyAdd(
      PanelMatrix out,
      int o,
      PanelMatrix x,
      int i,
      PanelMatrix y,
      int j,
      PanelMatrix z,
      int k,
      int n) {
    kernel(Formula.PRODUCT_SUM).run(out, o, x, i, y, j, z, k, n, 0, 0, 0);
  }

  final void combine(
      PanelMatrix out,
      int o,
      double a,
      PanelMatrix x,
      int i,
      double b,
      PanelMatrix y,
      int j,
      int n) {
    kernel(Formula.COMBINATION).run(out, o, x, i, y, j, y, 0, n, a, b, 0);
  }

  @SuppressWarnings("EnumOrdinal") // An index into a cache that is never stored.
  private Elementwise kernel(Formula formula) {
    Elementwise kernel = kernels[formula.ordinal()];
    return kernel != null ? kernel : createKernel(formula.ordinal(), formula);
  }

  private synchronized Elementwise createKernel(int slot, Formula formula) {
    Elementwise kernel = kernels[slot];
    if (kernel == null) {
      kernel = Backend.shaped(Elementwise.class, precision, formula);
      kernels[slot] = kernel;
    }
    return kernel;
  }

  /** Adds {@code shift} to the exponent. */
  abstract void squash(PanelMatrix out, int o, Squash f, PanelMatrix x, int i, double shift, int n);

  /** A step of Adam on whole panel rows, as {@link Update} defines it. All but g share an index. */
  abstract void adam(
      PanelMatrix w,
      PanelMatrix m,
      PanelMatrix v,
      int o,
      PanelMatrix g,
      int i,
      int n,
      Update update,
      double keep);
}
