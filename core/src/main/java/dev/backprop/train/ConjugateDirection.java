package dev.backprop.train;

import dev.backprop.util.Vectors;

/** {@code p = -g + beta p}, by the rule of Fletcher-Reeves, Polak-Ribiere or Powell-Beale. */
final class ConjugateDirection implements Direction {
  private final Method method;

  /** The direction of Beale's last restart, and the change of gradient along it. */
  private final double[] anchor;

  private final double[] anchorTurn;
  private int steps;

  ConjugateDirection(Method method, int size) {
    this.method = method;
    anchor = new double[method == Method.TRAINCGB ? size : 0];
    anchorTurn = new double[anchor.length];
  }

  @Override
  public void next(double[] moved, double[] turned, double[] gradient, double[] direction) {
    double square = Vectors.dot(gradient, gradient);
    double alongTurn = Vectors.dot(gradient, turned);
    if (method == Method.TRAINCGB) {
      powellBeale(turned, gradient, direction, square, alongTurn);
      return;
    }
    double oldSquare = square - 2 * alongTurn + Vectors.dot(turned, turned);
    double beta = (method == Method.TRAINCGF ? square : alongTurn) / oldSquare;
    steps = (steps + 1) % gradient.length;
    conjugate(steps == 0 ? 0 : beta, gradient, direction);
  }

  /** Powell, "Restart procedures for the conjugate gradient method", 1977. */
  private void powellBeale(
      double[] turned, double[] gradient, double[] direction, double square, double alongTurn) {
    double beta = alongTurn / Vectors.dot(direction, turned);
    boolean restart =
        steps == 0 || steps >= gradient.length || Math.abs(square - alongTurn) >= 0.2 * square;
    double third = 0;
    if (!restart) {
      third = Vectors.dot(gradient, anchorTurn) / Vectors.dot(anchor, anchorTurn);
      double fall =
          square - beta * Vectors.dot(gradient, direction) - third * Vectors.dot(gradient, anchor);
      restart = !(fall >= 0.8 * square && fall <= 1.2 * square);
    }
    if (restart) {
      Vectors.copy(direction, anchor);
      Vectors.copy(turned, anchorTurn);
      steps = 0;
    }
    steps++;
    conjugate(beta, gradient, direction);
    if (!restart) {
      Vectors.addScaled(direction, third, anchor, direction);
    }
  }

  private static void conjugate(double beta, double[] gradient, double[] direction) {
    for (int i = 0; i < direction.length; i++) {
      direction[i] = beta * direction[i] - gradient[i];
    }
  }

  @Override
  public void forget() {
    steps = 0;
  }

  @Override
  public boolean hasLength() {
    return false;
  }

  @Override
  public void exchange(State state) {
    steps = state.count("steps", steps);
    state.array("anchor", anchor);
    state.array("anchor.turn", anchorTurn);
  }
}
