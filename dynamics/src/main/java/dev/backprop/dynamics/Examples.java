package dev.backprop.dynamics;

import dev.backprop.util.Naming;
import java.util.List;
import java.util.Optional;

/** Well-known systems, to learn from and to check against. */
public final class Examples {
  /** What {@link #named} knows. */
  public static final List<String> NAMES =
      List.of(
          "population",
          "logistic",
          "predator-prey",
          "projectile",
          "lorenz",
          "oscillator",
          "hopfield");

  private Examples() {}

  /** The example with this name, in any letter case. */
  public static Optional<DynamicalSystem> named(String name) {
    return Optional.ofNullable(
        switch (Naming.fold(name)) {
          case "population" -> population();
          case "logistic" -> logistic();
          case "predatorprey" -> predatorPrey();
          case "projectile" -> projectile();
          case "lorenz" -> lorenz();
          case "oscillator" -> oscillator();
          case "hopfield" -> hopfield();
          default -> null;
        });
  }

  /** Growth to a limit: {@code dN/dt = rate N (1 - N / capacity)}. */
  public static Equations population() {
    return Equations.continuous(
            (n, p, rate) -> rate[0] = p[0] * n[0] * (1 - n[0] / p[1]),
            new Variable("N", 10, 0, 1500))
        .parameter("rate", 0.25)
        .parameter("capacity", 1000);
  }

  /** Growth in generations, the logistic map: {@code x(n+1) = r x (1 - x)}. */
  public static Equations logistic() {
    return Equations.discrete(
            (x, p, next) -> next[0] = p[0] * x[0] * (1 - x[0]), new Variable("x", 0.2, 0, 1))
        .parameter("r", 3.2);
  }

  /** Rosenzweig and MacArthur's model, which cycles once the prey's capacity passes 3. */
  public static Equations predatorPrey() {
    return Equations.continuous(
            (x, p, rate) -> {
              double eaten = x[0] * x[1] / (1 + x[0]);
              rate[0] = x[0] * (1 - x[0] / p[0]) - eaten;
              rate[1] = eaten - p[1] * x[1];
            },
            new Variable("prey", 2, 0, 5),
            new Variable("predators", 1, 0, 4))
        .parameter("capacity", 4)
        .parameter("mortality", 0.5)
        .timeScale(3);
  }

  /** A thrown body, in metres and seconds, with a drag in proportion to its velocity. */
  public static Equations projectile() {
    return Equations.continuous(
            (s, p, rate) -> {
              rate[0] = s[2];
              rate[1] = s[3];
              rate[2] = -p[1] * s[2];
              rate[3] = -p[1] * s[3] - p[0];
            },
            new Variable("x", 0, 0, 80),
            new Variable("y", 0, 0, 25),
            new Variable("vx", 20, 0, 25),
            new Variable("vy", 19.62, -25, 25))
        .parameter("gravity", 9.81)
        .parameter("drag", 0)
        .timeScale(0.08);
  }

  /** Lorenz's model of convection (1963), which is chaotic. */
  public static Equations lorenz() {
    return Equations.continuous(
            (s, p, rate) -> {
              rate[0] = p[0] * (s[1] - s[0]);
              rate[1] = s[0] * (p[1] - s[2]) - s[1];
              rate[2] = s[0] * s[1] - p[2] * s[2];
            },
            new Variable("x", 1, -20, 20),
            new Variable("y", 1, -30, 30),
            new Variable("z", 1, 0, 50))
        .parameter("sigma", 10)
        .parameter("rho", 28)
        .parameter("beta", 8.0 / 3);
  }

  /** Two neurons that oscillate, after Beer (1995). */
  public static Circuit oscillator() {
    return Circuit.parse(
        """
        neurons  A      B
        bias     -2.75  -1.75
        from A   4.5    -1
        from B   1      4.5
        """);
  }

  /** A Hopfield memory of two patterns, started at the first with two of its units wrong. */
  public static Circuit hopfield() {
    return Circuit.parse(
        """
        pattern  1  1  1  1  1  1 -1 -1 -1 -1 -1 -1
        pattern  1  1  1 -1 -1 -1  1  1  1 -1 -1 -1
        start   -1  1  1  1  1  1 -1 -1  1 -1 -1 -1
        """);
  }
}
