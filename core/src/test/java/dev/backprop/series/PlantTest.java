package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.model.Predictor;
import dev.backprop.series.Simulation.Accuracy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlantTest {
  private static final Identification SMALL =
      Identification.of("y").lags(Lags.range(1, 2)).hidden(3).networks(3);
  private static final Plant TANK = SMALL.fit(Made.tank(400, 1));
  private static final Table RECORD = Made.tank(200, 2);

  private static List<Double> run(Plant plant, Table record) {
    return plant.simulate(record).traces().get(0).simulated();
  }

  @Test
  void runsFreelyOnAnotherRecordBetterThanALinearModel() {
    Accuracy score = TANK.simulate(RECORD).scores().get(0);
    assertThat(score.steps()).isEqualTo(198);
    assertThat(score.rmse()).isLessThan(0.025).isLessThan(score.holdRmse() / 10);
    assertThat(score.oneStepRmse()).isLessThan(score.repeatLastRmse());
    assertThat(SMALL.hidden(0).fit(Made.tank(400, 1)).simulate(RECORD).scores().get(0).rmse())
        .isGreaterThan(2 * score.rmse());
  }

  @Test
  void readsNoOutputAfterTheWarmUp() {
    Table spoiled =
        RECORD.with(
            Column.numbers(
                "y", Made.values(200, step -> step < 2 ? RECORD.column("y").number(step) : 99)));
    assertThat(run(TANK, spoiled)).isEqualTo(run(TANK, RECORD));
  }

  @Test
  void withoutOutputsItStartsFromRest() {
    Simulation simulation = TANK.simulate(Table.of(Column.numbers("u", 0.7, 0.7, 0.7)));
    assertThat(simulation.scores()).isEmpty();
    assertThat(simulation.traces().get(0).simulated())
        .allSatisfy(level -> assertThat(level).isCloseTo(1, within(0.03)));
  }

  @Test
  void isSavedAsAnOrdinaryClosedLoop(@TempDir Path folder) {
    TANK.save(folder.resolve("tank.model"));
    Plant loaded = Plant.load(folder.resolve("tank.model"));
    List<Double> expected = run(TANK, RECORD);
    assertThat(run(loaded, RECORD)).isEqualTo(expected);

    Predictor predictor = loaded.model().predictor();
    for (int step = 0; step < 50; step++) {
      double[] pump = {RECORD.column("u").number(step)};
      double[] level = {RECORD.column("y").number(step)};
      if (step < 2) {
        predictor.prime(pump, level);
      } else {
        predictor.predict(pump, level);
      }
      assertThat(level[0]).isCloseTo(expected.get(step), within(1e-10));
    }
  }

  @Test
  void refusesWhatCannotBeDone() {
    assertThatThrownBy(() -> SMALL.fit(Made.tank(8, 1)))
        .hasMessageContaining("too short for its lags");
    assertThatThrownBy(() -> SMALL.fit(Made.table(Made.walk(50, 1))))
        .hasMessageContaining("must have an input");
    assertThatThrownBy(() -> TANK.simulate(Table.of(Column.numbers("u", 1, Double.NaN))))
        .hasMessageContainingAll("'u'", "row 2");
    assertThatThrownBy(() -> TANK.simulate(RECORD, 200))
        .hasMessageContaining("longer than its warm-up");
    assertThatThrownBy(() -> TANK.simulate(Table.of(Column.numbers("u", 1e9, 1e9))))
        .hasMessageContaining("diverges");
  }
}
