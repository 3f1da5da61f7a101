package dev.backprop.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NormalEquationsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 70, 275})
  void solvesAndInvertsWhatWasAdded(int size) {
    int count = 131;
    Rng random = new Rng(size);
    Rows jacobian = Rows.wrap(random.doubles((long) count * size, -1, 1).toArray(), size);
    double[] residuals = random.doubles(count).toArray();
    double[] damping = random.doubles(size, 0.5, 1).toArray();
    NormalEquations part = new NormalEquations(size, 2);
    part.add(jacobian, residuals, count, 0.25);
    NormalEquations equations = new NormalEquations(size, 2);
    equations.add(jacobian, residuals, count, 0.75);
    equations.addPacked(part.packed());

    double[] right = new double[size];
    double[] solution = new double[size];
    equations.halfGradient(right);
    assertThat(equations.solve(damping, right, solution)).isTrue();
    // J'(J x - e) + D x = 0.
    double[] balance = new double[size];
    Arrays.setAll(balance, i -> damping[i] * solution[i]);
    for (int row = 0; row < count; row++) {
      double miss = -residuals[row];
      for (int i = 0; i < size; i++) {
        miss += jacobian.get(row, i) * solution[i];
      }
      for (int i = 0; i < size; i++) {
        balance[i] += jacobian.get(row, i) * miss;
      }
    }
    assertThat(balance).containsExactly(new double[size], within(1e-11));

    double[] diagonal = new double[size];
    equations.inverseDiagonal(diagonal);
    for (int i : new int[] {0, size / 2, size - 1}) {
      double[] unit = new double[size];
      unit[i] = 1;
      equations.solve(damping, unit, solution);
      assertThat(diagonal[i]).isCloseTo(solution[i], within(1e-12));
    }
  }

  @Test
  void givesTheDeterminantAndRefusesAnIndefiniteMatrix() {
    NormalEquations equations = new NormalEquations(2, 1);
    equations.addPacked(new double[] {4, 2, 3, 0, 0});
    assertThat(equations.solve(new double[2], new double[2], new double[2])).isTrue();
    assertThat(equations.logDeterminant()).isCloseTo(Math.log(8), within(1e-15));
    assertThat(equations.solve(new double[] {0, -2.5}, new double[2], new double[2])).isFalse();
    assertThat(equations.solve(new double[] {Double.NaN, 0}, new double[2], new double[2]))
        .isFalse();
  }
}
