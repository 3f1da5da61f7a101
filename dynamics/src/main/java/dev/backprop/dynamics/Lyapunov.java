package dev.backprop.dynamics;

import dev.backprop.kernel.Rng;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How fast nearby states part, on average, along a run: in e-folds per unit of time or per step. A
 * first exponent clearly above 0 means chaos.
 *
 * @param exponents the largest first
 * @param errors the standard error of each, from its spread over ten parts of the run
 * @param duration the time over which they were averaged, after a tenth as much to settle
 */
public record Lyapunov(List<Double> exponents, List<Double> errors, double duration) {
  private static final int PARTS = 10;

  public Lyapunov {
    exponents = List.copyOf(exponents);
    errors = List.copyOf(errors);
  }

  public double largest() {
    return exponents.get(0);
  }

  /** Benettin's method: carry perturbations along, and make them orthonormal again and again. */
  static Lyapunov measure(Motion motion, int count, double duration, long seed) {
    double[] state = motion.system.start();
    // Within five of the fastest time constants, the perturbations cannot all fall into one line.
    double longest =
        motion.discrete ? 1 : Math.min(motion.system.timeScale(), 5 / motion.fastestRate(state));
    double legs = Math.ceil(duration / PARTS / longest);
    Motion.requireSteps(legs * PARTS, "average over a shorter time");
    double leg = motion.discrete ? 1 : duration / PARTS / legs;
    Rng random = new Rng(seed);
    double[][] pushes = new double[count][state.length];
    orthonormalize(pushes, new double[count], random);
    Tangents tangents = new Tangents(motion, count);
    double[][] growth = new double[PARTS + 1][count];
    long done = 0;
    for (double[] part : growth) {
      for (int i = 0; i < legs; i++) {
        tangents.advance(state, pushes, done * leg, leg);
        BlowUpException.check(state, motion.system, ++done * leg);
        orthonormalize(pushes, part, random);
      }
    }
    List<Double> exponents = new ArrayList<>();
    List<Double> errors = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      double[] rates = new double[PARTS];
      for (int part = 0; part < PARTS; part++) {
        rates[part] = growth[part + 1][k] / (legs * leg);
      }
      double mean = Arrays.stream(rates).sum() / PARTS;
      double squares = Arrays.stream(rates).map(rate -> (rate - mean) * (rate - mean)).sum();
      exponents.add(mean);
      errors.add(Math.sqrt(squares / (PARTS * (PARTS - 1))));
    }
    return new Lyapunov(exponents, errors, PARTS * legs * leg);
  }

  /** Gram-Schmidt. Adds the log of each length, and draws a vanished perturbation afresh. */
  private static void orthonormalize(double[][] pushes, double[] growth, Rng random) {
    for (int k = 0; k < pushes.length; k++) {
      double[] push = pushes[k];
      double length = removeEarlier(pushes, k);
      growth[k] += Math.log(length);
      if (length == 0) {
        Arrays.setAll(push, i -> random.nextGaussian());
        length = removeEarlier(pushes, k);
      }
      for (int i = 0; i < push.length; i++) {
        push[i] /= length;
      }
    }
  }

  private static double removeEarlier(double[][] pushes, int k) {
    for (int earlier = 0; earlier < k; earlier++) {
      double overlap = Vectors.dot(pushes[k], pushes[earlier]);
      Vectors.addScaled(pushes[k], -overlap, pushes[earlier], pushes[k]);
    }
    return Vectors.norm(pushes[k]);
  }
}
