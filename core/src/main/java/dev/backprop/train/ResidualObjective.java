package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A user's least-squares problem, whose Jacobian is made a block of rows at a time. */
final class ResidualObjective implements LeastSquares {
  private static final int BLOCK = 64;

  /** The cube root of the rounding error, which balances it against truncation. */
  private static final double RELATIVE_STEP = 6e-6;

  private final int count;
  private final Residual residual;
  private final Slopes slopes;
  private final double[] row;
  private final double[] shifted;
  private final double[] errors = new double[BLOCK];
  private final Rows jacobian;

  ResidualObjective(int size, int count, Residual residual, @Nullable Slopes slopes) {
    require(size > 0, "there must be at least one weight", size);
    require(count > 0, "there must be at least one residual", count);
    this.count = count;
    this.residual = residual;
    jacobian = Rows.zeros(Precision.FLOAT64, BLOCK, size);
    row = new double[size];
    shifted = new double[size];
    this.slopes = slopes == null ? this::centralDifferences : slopes;
  }

  @Override
  public int size() {
    return row.length;
  }

  @Override
  public double residualCount() {
    return count;
  }

  @Override
  public double value(double[] weights) {
    double sum = 0;
    for (int index = 0; index < count; index++) {
      double error = residual.at(weights, index);
      sum += error * error;
    }
    return sum / count;
  }

  @Override
  public double gradient(double[] weights, double[] gradient) {
    Arrays.fill(gradient, 0);
    double sum = 0;
    for (int index = 0; index < count; index++) {
      double error = residual.at(weights, index);
      slopes.at(weights, index, row);
      Vectors.addScaled(gradient, 2 * error / count, row, gradient);
      sum += error * error;
    }
    return sum / count;
  }

  @Override
  public double linearize(double[] weights, NormalEquations equations) {
    equations.clear();
    double sum = 0;
    for (int index = 0; index < count; index++) {
      int slot = index % BLOCK;
      errors[slot] = residual.at(weights, index);
      sum += errors[slot] * errors[slot];
      slopes.at(weights, index, row);
      jacobian.setRow(slot, row);
      if (slot == BLOCK - 1 || index == count - 1) {
        equations.add(jacobian, errors, slot + 1, 1.0 / count);
      }
    }
    return sum / count;
  }

  private void centralDifferences(double[] weights, int index, double[] derivatives) {
    Vectors.copy(weights, shifted);
    for (int i = 0; i < weights.length; i++) {
      // A step in proportion to the weight suits constants of any size, but near zero it would
      // drown in rounding.
      double step = RELATIVE_STEP * Math.max(Math.abs(weights[i]), 1e-4);
      shifted[i] = weights[i] + step;
      double above = residual.at(shifted, index);
      shifted[i] = weights[i] - step;
      derivatives[i] = (above - residual.at(shifted, index)) / (2 * step);
      shifted[i] = weights[i];
    }
  }
}
