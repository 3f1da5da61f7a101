package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.series.Backtest.Outcome;
import dev.backprop.series.Backtest.Verdict;
import dev.backprop.series.Forecast.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Faults that users have met in other libraries' handling of time series. */
class SeriesTrapsTest {
  private static final Forecasting Y = Forecasting.of("y").networks(1);

  @Test
  void nothingThatIsChosenSeesTheFuture() {
    double[] values = Made.noisy(100, 0.5, 1, step -> 20 + 3 * Math.sin(step * Math.PI / 3));
    double[] changed = Made.values(100, step -> step < 92 ? values[step] : -1000 * values[step]);
    List<Outcome> before =
        Y.horizon(3).run(Made.table(values)).backtests().get(0).oneStepForecasts();
    List<Outcome> after =
        Y.horizon(3).run(Made.table(changed)).backtests().get(0).oneStepForecasts();
    int unchanged = before.size() - 8;
    assertThat(unchanged).isGreaterThan(15);
    assertThat(after.subList(0, unchanged)).isEqualTo(before.subList(0, unchanged));

    Table start = Made.rows(Made.table(values), 0, 92);
    assertThat(Y.holdout(8).fit(Made.table(changed)).forecast(start, 2))
        .isEqualTo(Y.fit(start).forecast(start, 2));
  }

  @Test
  void noWindowIsLostAndNoneSpansAGapOrABoundary() {
    double[][] first = {{1}, {2}, {3}, {Double.NaN}, {5}, {6}, {7}, {8}};
    double[][] second = {{9}, {10}, {11}};
    List<Signals> stretches =
        Signals.stretches(List.of(new Signals(first, first), new Signals(second, second)));
    Narx shape = new Narx(0, 1, Lags.NONE, Lags.of(1, 2), 0, true);
    assertThat(
            stretches.stream()
                .flatMap(
                    part ->
                        IntStream.range(2, part.length())
                            .mapToObj(step -> shape.window(part, step))))
        .containsExactly(
            new double[] {2, 1}, new double[] {6, 5}, new double[] {7, 6}, new double[] {10, 9});
    assertThat(Signals.windows(stretches, 2)).isEqualTo(4);
  }

  @Test
  void runsOfUnequalLengthWithGapsAreEachContinued() {
    int[] starts = {0, 40, 65, 120};
    String[] names = new String[120];
    double[] values = new double[120];
    for (int run = 0; run < 3; run++) {
      for (int row = starts[run]; row < starts[run + 1]; row++) {
        names[row] = "run" + run;
        values[row] =
            row == 20 || row == 118
                ? Double.NaN
                : 10 * Math.sin(0.5 * (row - starts[run]) + 2 * run);
      }
    }
    Table table =
        Table.of(
            Column.categories("run", names),
            Column.numbers("y", Made.noisy(120, 0.01, 1, row -> values[row])));
    Forecast forecast = Y.runs("run").horizon(2).fit(table).forecast(table, 2);
    for (int run = 0; run < 3; run++) {
      int length = starts[run + 1] - starts[run];
      Step step = forecast.outlooks().get(run).steps().get(1);
      assertThat(step.time()).isEqualTo(Integer.toString(length + 2));
      assertThat(step.value()).isCloseTo(10 * Math.sin(0.5 * (length + 1) + 2 * run), within(0.7));
      assertThat(step.value()).isStrictlyBetween(step.low(), step.high());
    }
  }

  @Test
  void futureInputsAreAskedForByNameAndUsedAtLagZero() {
    double[] price = Made.noisy(53, 1, 2, step -> 10);
    Table table =
        Table.of(
            Column.numbers("price", price),
            Column.numbers("y", Made.noisy(53, 0.05, 3, step -> 100 - 4 * price[step])));
    Table history = Made.rows(table, 0, 50);
    Forecaster forecaster = Y.inputs("price").horizon(3).fit(history);
    assertThatThrownBy(() -> forecaster.forecast(history, 3))
        .hasMessageContainingAll("price", "--future");

    List<Step> steps =
        forecaster.forecast(history, Made.rows(table, 50, 53).select(List.of("price")), 3).steps();
    assertThat(Made.valuesOf(steps))
        .containsExactly(Made.values(3, step -> 100 - 4 * price[50 + step]), within(0.3));
    Table blanks =
        table.with(
            Column.numbers(
                "y",
                Made.values(53, step -> step < 50 ? table.column("y").number(step) : Double.NaN)));
    assertThat(forecaster.forecast(blanks, 3).steps()).isEqualTo(steps);
  }

  @Test
  void oneStepAndFreeRunErrorsAreBothReported() {
    Backtest backtest = Y.horizon(6).run(Made.table(Made.walk(90, 4))).backtests().get(0);
    assertThat(backtest.byStep()).hasSize(6);
    assertThat(backtest.allSteps().model().rmse())
        .isGreaterThan(1.2 * backtest.oneStep().model().rmse());
  }

  @Test
  void aForecastThatDivergesIsRefused() {
    Table growing = Made.table(Made.values(40, step -> Math.pow(1.03, step)));
    Forecaster forecaster = Y.lags(Lags.of(1)).hidden(0).transform(Transform.NONE).fit(growing);
    assertThatThrownBy(() -> forecaster.forecast(growing, 5000)).hasMessageContaining("diverges");
  }

  @Test
  void aRandomWalkIsNotSaidToBeForecastable() {
    double[] walk = Made.walk(150, 5);
    Backtest backtest = Y.run(Made.table(walk)).backtests().get(0);
    assertThat(backtest.verdict()).isNotEqualTo(Verdict.BETTER);
    assertThat(backtest.conclusion()).contains("does not", "repeating the last value");
    double[] changes = Made.values(backtest.origins(), i -> walk[149 - i] - walk[148 - i]);
    assertThat(backtest.oneStep().repeatLast().mae())
        .isCloseTo(Statistics.meanAbsolute(changes), within(1e-12));
  }

  @Test
  void bandsHoldNineTenthsOfNewValues() {
    double[] coverages = new double[6];
    Arrays.setAll(
        coverages,
        seed -> {
          double[] walk = Made.walk(400, seed);
          double[] values = Made.noisy(400, 2, seed + 10, step -> walk[step] + 5 * (step % 4));
          return Y.horizon(4).holdout(310).run(Made.table(values)).backtests().get(0).coverage();
        });
    assertThat(Statistics.mean(coverages)).isBetween(0.85, 0.95);
  }
}
