package dev.backprop.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Rng;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixedPointTest {
  private static final Variable X = new Variable("x", 0.7, -2, 2);
  private static final Variable Y = new Variable("y", 0.3, -2, 2);

  @Test
  void aStalledSearchIsASlowPointWithItsResidual() {
    Equations ghost = Equations.continuous((x, p, rate) -> rate[0] = x[0] * x[0] + 0.01, X);
    List<FixedPoint> points = Dynamics.of(ghost).fixedPoints(32);
    assertThat(points).hasSize(1);
    assertThat(points.get(0).slow()).isTrue();
    assertThat(points.get(0).attracts()).isFalse();
    assertThat(points.get(0).residual()).isCloseTo(0.01, within(1e-8));
  }

  @Test
  void pointsFoundTwiceAreMergedButNeighboursAreNot() {
    Equations pair = Equations.continuous((x, p, rate) -> rate[0] = x[0] * x[0] - 1e-6, X);
    assertThat(Dynamics.of(pair).fixedPoints(32))
        .allMatch(point -> !point.slow() && point.residual() < 1e-12)
        .extracting(FixedPoint::stability)
        .containsExactly(Stability.STABLE, Stability.UNSTABLE);
  }

  @Test
  void aDegeneratePointIsFoundOnce() {
    Equations cubic = Equations.continuous((x, p, rate) -> rate[0] = -x[0] * x[0] * x[0], X);
    assertThat(Dynamics.of(cubic).fixedPoints(32))
        .extracting(FixedPoint::stability)
        .containsExactly(Stability.MARGINAL);
  }

  @Test
  void aSystemThatNeverRestsHasNoPoints() {
    assertThat(Dynamics.of(Examples.projectile()).fixedPoints(16)).isEmpty();
  }

  @Test
  void stabilityIsByRealPartsInContinuousTimeAndByModuliInSteps() {
    assertThat(stabilities(0.5, 0.5, 0)).containsExactly(Stability.UNSTABLE, Stability.STABLE);
    assertThat(stabilities(-2, -2, 0)).containsExactly(Stability.STABLE, Stability.UNSTABLE);
    assertThat(stabilities(-0.8, -0.8, 0.8)).containsExactly(Stability.STABLE, Stability.UNSTABLE);
    assertThat(stabilities(-0.5, 2, 0)).containsExactly(Stability.SADDLE, Stability.SADDLE);
    assertThat(stabilities(0, 0, 1)).containsExactly(Stability.MARGINAL, Stability.MARGINAL);
  }

  /** Of the origin under one matrix, as a flow and as a map. */
  private static List<Stability> stabilities(double first, double second, double turn) {
    Equations.Formula linear =
        (s, p, result) -> {
          result[0] = first * s[0] - turn * s[1];
          result[1] = turn * s[0] + second * s[1];
        };
    return List.of(Equations.continuous(linear, X, Y), Equations.discrete(linear, X, Y)).stream()
        .map(system -> Dynamics.of(system).fixedPoints(4).get(0).stability())
        .toList();
  }

  @Test
  void unitsDoNotMatter() {
    for (double unit : new double[] {1e-9, 1e9}) {
      Equations scaled =
          Equations.continuous(
              (x, p, rate) -> rate[0] = unit * Math.sin(x[0] / unit) * Math.exp(-x[0] / unit / 9),
              new Variable("x", unit, unit, 5 * unit));
      Attractor rest = Dynamics.of(scaled).attractor();
      assertThat(rest.orbit().get(0).get(0) / unit).isCloseTo(Math.PI, within(1e-9));
      assertThat(rest.eigenvalues().get(0).real()).isCloseTo(-Math.exp(-Math.PI / 9), within(1e-6));
    }
  }

  @Test
  void eigenvaluesOfAwkwardMatricesAddUpToTheTrace() {
    Rng random = new Rng(1);
    for (int trial = 0; trial < 500; trial++) {
      double[][] matrix = new double[1 + trial % 9][1 + trial % 9];
      double trace = 0;
      double traceOfSquare = 0;
      for (double[] row : matrix) { // Sparse whole numbers give repeated and defective eigenvalues.
        Arrays.setAll(row, j -> random.nextInt(3) == 0 ? 2 * random.nextInt(2) - 1 : 0);
      }
      for (int i = 0; i < matrix.length; i++) {
        trace += matrix[i][i];
        for (int j = 0; j < matrix.length; j++) {
          traceOfSquare += matrix[i][j] * matrix[j][i];
        }
      }
      List<Eigenvalue> values = Spectrum.of(matrix, Time.DISCRETE);
      assertThat(values.stream().mapToDouble(Eigenvalue::real).sum())
          .isCloseTo(trace, within(1e-8));
      assertThat(
              values.stream()
                  .mapToDouble(v -> v.real() * v.real() - v.imaginary() * v.imaginary())
                  .sum())
          .isCloseTo(traceOfSquare, within(1e-8));
    }
  }
}
