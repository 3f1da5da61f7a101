package dev.backprop.dynamics;

import dev.backprop.util.Vectors;
import java.util.Arrays;
import org.hipparchus.linear.MatrixUtils;

/** Carries small perturbations along with a state, by the rule's Jacobian, on one thread. */
final class Tangents {
  private final Motion motion;
  private final int size;
  private final double[][] jacobian;
  private final double[] point;
  private final double[] image;

  /** The state, and after it each perturbation. */
  private final double[] joint;

  private final double[] next;
  private final Flow flow;

  Tangents(Motion motion, int count) {
    this.motion = motion;
    size = motion.region.size();
    jacobian = new double[size][size];
    point = new double[size];
    image = new double[size];
    joint = new double[size * (1 + count)];
    next = new double[joint.length];
    flow = new Flow(motion.system, this::applyJointly, joint.length, motion.stepping.tolerance());
  }

  /** What becomes of a unit push along each axis: the columns of the Jacobian of a whole run. */
  double[][] across(double[] start, double duration) {
    double[][] pushes = MatrixUtils.createRealIdentityMatrix(size).getData();
    advance(start.clone(), pushes, 0, duration);
    return pushes;
  }

  /** Moves a state and its perturbations, in place. */
  void advance(double[] state, double[][] pushes, double from, double duration) {
    System.arraycopy(state, 0, joint, 0, size);
    for (int k = 0; k < pushes.length; k++) {
      System.arraycopy(pushes[k], 0, joint, size * (k + 1), size);
    }
    if (motion.discrete) {
      for (int step = 0; step < duration; step++) {
        applyJointly(joint, next);
        System.arraycopy(next, 0, joint, 0, joint.length);
      }
    } else {
      flow.run(joint, from, from + duration, step -> true);
    }
    System.arraycopy(joint, 0, state, 0, size);
    for (int k = 0; k < pushes.length; k++) {
      System.arraycopy(joint, size * (k + 1), pushes[k], 0, size);
    }
  }

  private void applyJointly(double[] from, double[] result) {
    System.arraycopy(from, 0, point, 0, size);
    motion.rule.apply(point, image);
    System.arraycopy(image, 0, result, 0, size);
    motion.rule.jacobian(point, jacobian);
    for (int offset = size; offset < from.length; offset += size) {
      System.arraycopy(from, offset, point, 0, size);
      Arrays.setAll(image, i -> Vectors.dot(jacobian[i], point));
      System.arraycopy(image, 0, result, offset, size);
    }
  }
}
