package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rng;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.series.Backtest.Verdict;
import dev.backprop.series.Forecast.Step;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {
  private static final Forecasting Y = Forecasting.of("y").networks(1);
  private static final Table CYCLE =
      Made.table(Made.noisy(110, 0.3, 1, step -> 3 * Math.sin(0.7 * step)));

  @Test
  void findsAGrowingSeasonWithoutATimeColumn() {
    IntToDoubleFunction logOfTruth =
        step -> 3 + 0.03 * step + (step % 12 == 11 ? 0.5 : 0.2 * Math.sin(step * Math.PI / 6));
    double[] logs = Made.noisy(84, 0.02, 1, logOfTruth);
    Table table = Made.table(Made.values(84, step -> Math.exp(logs[step])));
    ForecastFit fit = Y.horizon(12).run(table);
    assertThat(fit.forecaster().seasons(0)).containsExactly(12.0);
    assertThat(fit.forecaster().transform(0)).isEqualTo(Transform.LOG);
    assertThat(fit.backtests().get(0).verdict()).isEqualTo(Verdict.BETTER);
    assertThat(fit.forecaster().forecast(table, 12).steps().get(11).value())
        .isCloseTo(Math.exp(logOfTruth.applyAsDouble(95)), withinPercentage(6));
  }

  @Test
  void takesAnUnusualSeasonOnlyIfItRecursOften() {
    IntToDoubleFunction spikes = step -> step % 37 < 3 ? 5 : 0;
    assertThat(Seasons.suggest(Made.noisy(110, 0.3, 1, spikes))).doesNotContain(37.0);
    assertThat(Seasons.suggest(Made.noisy(150, 0.3, 1, spikes))).contains(37.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"targets", "transforms", "families", "profiles", "bands"})
  void refusesASectionThatDoesNotMatchItsNetworks(String field) {
    Model model = Y.hidden(0).fit(Made.table(Made.walk(12, 1))).model();
    JsonObject section = model.section(Forecaster.SECTION).orElseThrow();
    section.put(field, List.of());
    assertThatThrownBy(() -> Forecaster.of(model.withSection(Forecaster.SECTION, section)))
        .hasMessageContaining("section 'series' is damaged");
  }

  @Test
  void tanhNetworksTakeOverWhereTheRuleIsNotLinear() {
    double[] chaos = new double[201];
    chaos[0] = 0.3;
    for (int step = 1; step < chaos.length; step++) {
      chaos[step] = 3.9 * chaos[step - 1] * (1 - chaos[step - 1]);
    }
    Backtest backtest = Y.holdout(30).run(Made.table(chaos)).backtests().get(0);
    assertThat(backtest.oneStep().model().rmse()).isLessThan(0.03);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 7, -1e-9, 1e150})
  void continuesAConstantAndALineAtAnyScale(double size) {
    Table constant = Made.table(Made.values(30, step -> size));
    assertThat(Y.fit(constant).forecast(constant, 3).steps())
        .allSatisfy(
            step -> assertThat(step.value()).isCloseTo(size, within(1e-9 * Math.abs(size))));
    Table line = Made.table(Made.values(30, step -> size * (step - 10)));
    assertThat(Y.fit(line).forecast(line, 3).steps().get(2).value())
        .isCloseTo(22 * size, within(0.2 * Math.abs(size)));
  }

  @Test
  void countsAreNeverForecastBelowZero() {
    Rng random = new Rng(1);
    Table table =
        Made.table(Made.values(60, step -> random.nextDouble() < 0.3 ? 1 + random.nextInt(4) : 0));
    assertThat(Y.horizon(5).fit(table).forecast(table, 5).steps())
        .allSatisfy(step -> assertThat(step.low()).isZero())
        .allSatisfy(step -> assertThat(step.value()).isBetween(0.2, 1.5));
  }

  @Test
  void oneTargetMayLeadAnother() {
    double[] lead = Made.noisy(121, 1, 1, step -> 0);
    Table table =
        Table.of(
            Column.numbers("a", Made.values(120, step -> lead[step + 1])),
            Column.numbers("b", Made.noisy(120, 0.05, 2, step -> lead[step])));
    Forecast forecast = Forecasting.of("a", "b").networks(1).fit(table).forecast(table, 1);
    assertThat(forecast.steps("b").get(0).value()).isCloseTo(lead[120], within(0.35));
  }

  @Test
  void aSavedForecasterGivesTheSameBitsAtAnyThreadCount(@TempDir Path folder) {
    Forecaster fitted = Y.threads(1).fit(Made.rows(CYCLE, 0, 90));
    fitted.save(folder.resolve("y.model"));
    Forecast expected = fitted.forecast(CYCLE, 4);
    assertThat(Forecaster.load(folder.resolve("y.model")).forecast(CYCLE, 4)).isEqualTo(expected);
    assertThat(Y.threads(3).fit(Made.rows(CYCLE, 0, 90)).forecast(CYCLE, 4)).isEqualTo(expected);
    assertThat(expected.steps().get(0).time()).isEqualTo("111");
    assertThat(fitted.forecast(Made.rows(CYCLE, 70, 110), 1).steps().get(0).value())
        .isCloseTo(expected.steps().get(0).value(), within(0.3));
  }

  @Test
  void itsModelIsAnOrdinaryClosedLoop() {
    Forecaster forecaster = Y.fit(CYCLE);
    Predictor predictor = forecaster.model().predictor();
    for (double value : CYCLE.column("y").toNumbers()) {
      predictor.prime(new double[0], new double[] {value});
    }
    double[] output = new double[1];
    for (Step step : forecaster.forecast(CYCLE, 5).steps()) {
      predictor.predict(new double[0], output);
      assertThat(output[0]).isCloseTo(step.value(), within(1e-10));
    }
  }

  @Test
  void takesOneObservationAtATime() {
    Forecaster forecaster = Y.fit(Made.rows(CYCLE, 0, 90));
    LiveForecaster live = forecaster.follow(Made.rows(CYCLE, 0, 90));
    for (int step = 90; step < 110; step++) {
      live.observe(CYCLE.column("y").number(step));
    }
    List<Step> expected = forecaster.forecast(CYCLE, 3).steps();
    assertThat(live.forecast(3).get(0)).isEqualTo(expected);
    live.observe(Double.NaN);
    assertThat(live.next().time()).isEqualTo("112");
    assertThat(live.next().value()).isCloseTo(expected.get(1).value(), within(0.2));
  }

  @Test
  void keepsLearningWhenTheRuleChanges() {
    Forecaster forecaster = Y.lags(Lags.range(1, 3)).hidden(3).fit(CYCLE);
    LiveForecaster frozen = forecaster.follow(CYCLE);
    LiveForecaster learning = forecaster.follow(CYCLE).learning(0.2);
    double[] faster = Made.values(200, step -> 3 * Math.sin(1.5 * step));
    double[] errors = new double[2];
    for (int step = 0; step < faster.length; step++) {
      errors[0] += step < 150 ? 0 : Math.abs(frozen.next().value() - faster[step]);
      errors[1] += step < 150 ? 0 : Math.abs(learning.next().value() - faster[step]);
      frozen.observe(faster[step]);
      learning.observe(faster[step]);
    }
    assertThat(errors[1]).isLessThan(errors[0] / 5);
    assertThat(learning.snapshot().forecast(Made.table(faster), 1).steps().get(0).value())
        .isCloseTo(learning.next().value(), within(1e-10));
  }

  @Test
  void refusesWhatCannotBeDone() {
    assertThatThrownBy(() -> Y.fit(Made.table(1, 2, 3)))
        .hasMessageContainingAll("too short", "at least 4");
    assertThatThrownBy(() -> Y.lags(Lags.range(1, 12)).fit(Made.rows(CYCLE, 0, 13)))
        .hasMessageContainingAll("too short for its lags", "15", "13");
    assertThatThrownBy(() -> Y.horizon(2_000_000_000)).hasMessageContaining("100,000");
    assertThatThrownBy(() -> Y.transform(Transform.LOG).fit(CYCLE))
        .hasMessageContaining("has no log");
    assertThatThrownBy(() -> Y.inputs("y").fit(CYCLE))
        .hasMessageContaining("both a target and an input");
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 8, 17})
  void theShortestSeriesGetFiniteBands(int length) {
    Table table = Made.table(Made.walk(length, length));
    assertThat(Y.horizon(20).fit(table).forecast(table, 20).steps())
        .allSatisfy(step -> assertThat(step.value()).isStrictlyBetween(step.low(), step.high()))
        .allSatisfy(step -> assertThat(step.high()).isLessThan(300));
  }
}
