package dev.backprop.train;

import dev.backprop.util.Vectors;

/**
 * {@code p = -H g}, where H is the identity after BFGS updates by the last few steps. With one
 * step, it is the one-step secant method.
 */
final class LimitedBfgs implements Direction {
  private final boolean scaled;
  private final double[][] moves;
  private final double[][] turns;
  private final double[] curvatures;
  private final double[] shares;
  private int newest;
  private int count;

  LimitedBfgs(int size, Trainer<?> trainer) {
    int memory = trainer.find(Parameter.MEMORY).orElse(1);
    Limits.requireVectors(trainer, size, 2.0 * memory, "set a shorter memory, or use adam");
    scaled = trainer.get(Parameter.RELATIVE);
    moves = new double[memory][size];
    turns = new double[memory][size];
    curvatures = new double[memory];
    shares = new double[memory];
  }

  @Override
  public void next(double[] moved, double[] turned, double[] gradient, double[] direction) {
    double curvature = Vectors.dot(moved, turned);
    if (curvature > 0) { // Or else the update would leave H indefinite.
      newest = (newest + 1) % moves.length;
      count = Math.min(count + 1, moves.length);
      Vectors.copy(moved, moves[newest]);
      Vectors.copy(turned, turns[newest]);
      curvatures[newest] = curvature;
    }
    Vectors.scale(-1, gradient, direction);
    for (int age = 0; age < count; age++) {
      int slot = Math.floorMod(newest - age, moves.length);
      shares[slot] = Vectors.dot(moves[slot], direction) / curvatures[slot];
      Vectors.addScaled(direction, -shares[slot], turns[slot], direction);
    }
    if (scaled && count > 0) {
      double scale = curvatures[newest] / Vectors.dot(turns[newest], turns[newest]);
      Vectors.scale(scale, direction, direction);
    }
    for (int age = count - 1; age >= 0; age--) {
      int slot = Math.floorMod(newest - age, moves.length);
      double share = shares[slot] - Vectors.dot(turns[slot], direction) / curvatures[slot];
      Vectors.addScaled(direction, share, moves[slot], direction);
    }
  }

  @Override
  public void forget() {
    count = 0;
  }

  @Override
  public boolean hasLength() {
    return count > 0;
  }

  @Override
  public void exchange(State state) {
    newest = state.count("newest", newest, moves.length - 1);
    count = state.count("count", count, moves.length);
    state.rows("moves", moves);
    state.rows("turns", turns);
    state.array("curvatures", curvatures);
  }
}
