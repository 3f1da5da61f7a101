package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.Arrays;

/** {@code p = -H g}, where H is a full estimate of the inverse Hessian. */
final class Bfgs implements Direction {
  private static final int MAX_WEIGHTS = 20_000;

  private final boolean scaled;
  private final double[][] inverse;
  private final double[] product;
  private boolean started;

  Bfgs(int size, Trainer<?> trainer) {
    Limits.requireSquare(trainer, size, MAX_WEIGHTS, 1, "use lbfgs or trainscg");
    scaled = trainer.get(Parameter.RELATIVE);
    inverse = new double[size][size];
    product = new double[size];
  }

  @Override
  public void next(double[] moved, double[] turned, double[] gradient, double[] direction) {
    double curvature = Vectors.dot(moved, turned);
    if (curvature > 0) { // Or else the update would leave H indefinite.
      if (!started) {
        startFromIdentity(scaled ? curvature / Vectors.dot(turned, turned) : 1);
      }
      update(moved, turned, curvature);
    }
    for (int row = 0; row < direction.length; row++) {
      direction[row] = started ? -Vectors.dot(inverse[row], gradient) : -gradient[row];
    }
  }

  private void startFromIdentity(double scale) {
    for (int row = 0; row < inverse.length; row++) {
      Arrays.fill(inverse[row], 0);
      inverse[row][row] = scale;
    }
    started = true;
  }

  /** {@code H += ((1 + y'Hy / s'y) s s' - s (Hy)' - Hy s') / s'y}. */
  private void update(double[] s, double[] y, double curvature) {
    for (int row = 0; row < s.length; row++) {
      product[row] = Vectors.dot(inverse[row], y) / curvature;
    }
    double stretch = (1 + Vectors.dot(y, product)) / curvature;
    for (int row = 0; row < s.length; row++) {
      Vectors.addScaled(inverse[row], stretch * s[row] - product[row], s, inverse[row]);
      Vectors.addScaled(inverse[row], -s[row], product, inverse[row]);
    }
  }

  @Override
  public void forget() {
    started = false;
  }

  @Override
  public boolean hasLength() {
    return started;
  }

  @Override
  public void exchange(State state) {
    started = state.flag("started", started);
    state.rows("inverse", inverse);
  }
}
