package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Rows;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SmootherTest {
  /**
   * Muth (1960): exponential smoothing is best where the changes are e(t) - (1 - alpha) e(t - 1).
   */
  @Test
  void isExponentialSmoothingForAWalkWithNoise() {
    double alpha = 0.3;
    double[] autocovariance = new double[200];
    autocovariance[0] = 1 + (1 - alpha) * (1 - alpha);
    autocovariance[1] = -(1 - alpha);
    Smoother smoother = new Smoother(autocovariance);
    assertThat(smoother.weights())
        .containsExactly(Made.values(200, lag -> alpha * Math.pow(1 - alpha, lag)), within(1e-12));
    assertThat(smoother.growth(5))
        .containsExactly(
            Made.values(5, step -> Math.sqrt(1 + step * alpha * alpha)), within(1e-12));
  }

  @Test
  void levinsonSolvesTheNormalEquations() {
    double[] signal = Made.noisy(40, 1, 3, step -> Math.sin(step));
    double[] autocovariance = Statistics.autocovariance(List.of(signal), 9);
    // The rows of a zero-padded signal's lags have exactly the sample autocovariance.
    double mean = Statistics.mean(signal);
    double[][] rows = new double[50][];
    Arrays.setAll(
        rows,
        at ->
            Made.values(
                9,
                lag -> at - lag - 1 < 0 || at - lag - 1 >= 40 ? 0 : signal[at - lag - 1] - mean));
    NormalEquations equations = new NormalEquations(9, 1);
    equations.add(Rows.of(rows), Made.values(50, at -> at < 40 ? signal[at] - mean : 0), 50, 1);
    double[] right = new double[9];
    double[] solution = new double[9];
    equations.halfGradient(right);
    assertThat(equations.solve(new double[9], right, solution)).isTrue();
    assertThat(new Levinson(autocovariance).finalWeights())
        .containsExactly(solution, within(1e-10));
  }

  @Test
  void aHistoryFilledOutBackwardGivesTheForecastOfTheShortOne() {
    Components parts = new Components(List.of(4.0), 30);
    double[] autocovariance = parts.autocovariance(new double[parts.size()]);
    double[] history = Made.walk(10, 1);
    double[] padded =
        new Smoother(autocovariance)
            .complete(Made.values(31, step -> step < 21 ? Double.NaN : history[step - 21]));
    assertThat(next(autocovariance, padded))
        .isCloseTo(next(Arrays.copyOf(autocovariance, 10), history), within(1e-8));
  }

  private static double next(double[] autocovariance, double[] history) {
    double[] weights = new Smoother(autocovariance).weights();
    return Arrays.stream(
            Made.values(weights.length, lag -> weights[lag] * history[history.length - 1 - lag]))
        .sum();
  }
}
