package dev.backprop.dynamics;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Rows;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Finds where a system, or {@code period} steps of a discrete one, stands still. It minimises the
 * speed by Levenberg-Marquardt (after Sussillo and Barak, 2013), on one thread.
 */
final class Stillness {
  /** A speed below this, in widths of the region per time scale, is zero. */
  static final double FIXED = 1e-9;

  private static final int MAX_TRIES = 150;

  private final Motion motion;
  private final int period;
  private final int size;
  private final double timeScale;
  private final NormalEquations equations;
  private final double[][] jacobian;
  private final double[] scaled;

  Stillness(Motion motion, int period) {
    this.motion = motion;
    this.period = period;
    size = motion.region.size();
    timeScale = motion.discrete ? 1 : motion.system.timeScale();
    equations = new NormalEquations(size, 1);
    jacobian = new double[size][size];
    scaled = new double[size * size];
  }

  /** Moves a state down to a minimum of the speed, and returns that speed. */
  double descend(double[] state) {
    double[] residuals = residuals(state);
    double cost = Vectors.dot(residuals, residuals);
    double[] damping = new double[size];
    double[] gradient = new double[size];
    double[] step = new double[size];
    double[] trial = new double[size];
    double lambda = Math.max(1e-14, Math.min(1e-3, cost)); // Near a zero, Newton is safe.
    boolean moved = true;
    for (int tries = 0; tries < MAX_TRIES && cost > 1e-30 && lambda < 1e20; tries++) {
      if (moved) {
        linearize(state, residuals);
        equations.halfGradient(gradient);
      }
      Arrays.fill(damping, lambda);
      moved = false;
      if (!equations.solve(damping, gradient, step)) {
        lambda *= 10;
        continue;
      }
      double promised = Vectors.dot(step, gradient) + lambda * Vectors.dot(step, step);
      if (promised < 1e-9 * cost || Vectors.norm(step) < 1e-15) {
        break;
      }
      Arrays.setAll(trial, i -> state[i] - step[i] * motion.region.width(i));
      double[] there = residuals(trial);
      double gain = (cost - Vectors.dot(there, there)) / promised;
      moved = gain > 0;
      if (moved) {
        System.arraycopy(trial, 0, state, 0, size);
        residuals = there;
        cost = Vectors.dot(there, there);
      }
      // After Nielsen: at a slow point J'J lacks the curvature, and the damping must stand in.
      lambda *= moved ? Math.max(0.1, 1 - Math.pow(2 * gain - 1, 3)) : 8;
    }
    return Math.sqrt(cost);
  }

  /** The speed at a state, in widths of the region per time scale. */
  double speed(double[] state) {
    return Vectors.norm(residuals(state));
  }

  List<Eigenvalue> eigenvalues(double[] state) {
    differentiate(state);
    return Spectrum.of(jacobian, motion.system.time());
  }

  FixedPoint describe(double[] state) {
    double[] velocity = new double[size];
    motion.velocity(state, velocity);
    double[] outputs = new double[motion.system.outputs().size()];
    motion.rule.observe(state, outputs);
    List<Eigenvalue> eigenvalues = eigenvalues(state);
    return new FixedPoint(
        Vectors.list(state),
        Vectors.list(outputs),
        Vectors.norm(velocity),
        !(speed(state) < FIXED),
        Stability.of(eigenvalues, motion.system.time(), timeScale),
        eigenvalues);
  }

  private double[] residuals(double[] state) {
    double[] image = new double[size];
    motion.rule.apply(state, image);
    for (int step = 1; step < period; step++) {
      motion.rule.apply(image.clone(), image);
    }
    for (int i = 0; i < size; i++) {
      image[i] = (image[i] - (motion.discrete ? state[i] : 0)) * timeScale / motion.region.width(i);
    }
    return image;
  }

  private void differentiate(double[] state) {
    if (period == 1) {
      motion.rule.jacobian(state, jacobian);
      return;
    }
    double[][] columns = new Tangents(motion, size).across(state, period);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        jacobian[i][j] = columns[j][i];
      }
    }
  }

  private void linearize(double[] state, double[] residuals) {
    differentiate(state);
    for (int i = 0; i < size; i++) {
      jacobian[i][i] -= motion.discrete ? 1 : 0;
      double scale = timeScale / motion.region.width(i);
      for (int j = 0; j < size; j++) {
        scaled[i * size + j] = jacobian[i][j] * scale * motion.region.width(j);
      }
    }
    equations.clear();
    equations.add(Rows.wrap(scaled, size), residuals, size, 1);
  }
}
