package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonObject;
import dev.backprop.kernel.Rng;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeriesCommandsTest {
  @TempDir Path folder;

  private Path write(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    List<String> lines = new ArrayList<>(List.of(header));
    IntStream.range(0, rows).mapToObj(row).forEach(lines::add);
    return Files.write(folder.resolve(name), lines);
  }

  private static String month(int row) {
    return LocalDate.of(2020, 1, 1).plusMonths(row)
        + ","
        + (50 + row + 10 * (row % 12 / 9) + row * 7 % 5);
  }

  private static double cell(String line, int column) {
    return Double.parseDouble(line.split(",", -1)[column]);
  }

  @Test
  void savedModelsKeepTheWordsForAMissingValue() throws IOException {
    IntFunction<String> sound = row -> row * 7 % 5 + "," + (10 + row * 3 % 7);
    Path marked = write("marked.csv", "u,y", 30, row -> row == 28 ? "1,-99" : sound.apply(row));
    Path empty = write("empty.csv", "u,y", 30, row -> row == 28 ? "1," : sound.apply(row));
    Path model = folder.resolve("kept.model");

    Run.ok("forecast", marked, "--target=y", "--horizon=1", "--missing=-99", "--out", model);
    assertThat(Run.ok("forecast", marked, "--horizon=1", "--model", model).out())
        .isEqualTo(Run.ok("forecast", empty, "--horizon=1", "--model", model).out());

    Run.ok("identify", marked, "--target=y", "--hidden=0", "--missing=-99", "--out", model);
    assertThat(Run.ok("simulate", model, marked).err()).contains("count as gaps: 1");

    Run.ok("sequences", marked, "--target=u", "--epochs=1", "--missing=-99", "--out", model);
    assertThat(Run.ok("sequences", marked, "--model", model).out())
        .isEqualTo(Run.ok("sequences", empty, "--model", model).out());
  }

  @Test
  void forecastsMonthsInEitherOrderAndFromASavedModel() throws IOException {
    Path sales = write("sales.csv", "month,sales", 48, SeriesCommandsTest::month);
    Path model = folder.resolve("sales.model");
    Run run = Run.ok("forecast", sales, "--target", "Sales", "--horizon", 3, "--out", model);
    assertThat(run.lines()).hasSize(4).first().isEqualTo("month,sales,sales_low,sales_high");
    assertThat(run.lines().get(3)).startsWith("2024-03-01,");
    assertThat(run.err()).contains("repeat last value", "seasonal naive", "a season of 12");

    Path newestFirst = write("reversed.csv", "month,sales", 48, row -> month(47 - row));
    assertThat(Run.ok("forecast", newestFirst, "--target", "sales", "--horizon", 3).out())
        .isEqualTo(run.out());
    assertThat(Run.ok("forecast", sales, "--model", model, "--horizon", 3).out())
        .isEqualTo(run.out());

    Path longer = write("longer.csv", "month,sales", 54, SeriesCommandsTest::month);
    JsonObject later =
        Run.ok("forecast", longer, "--model", model, "--horizon", 1, "--holdout", 6, "--json")
            .json();
    assertThat(later.getArray("forecast").getObject(0).getString("month")).isEqualTo("2024-07-01");
    assertThat(later.getArray("backtests").getObject(0).getInt("origins")).isEqualTo(6);
    assertThat(Run.refused("predict", model, sales)).contains("forecast DATA --model");
  }

  @Test
  void theColumnsOfTheFutureAreTheInputs() throws IOException {
    IntFunction<String> day =
        row -> LocalDate.of(2024, 1, 1).plusDays(row) + "," + (row * row % 11 < 3 ? "yes" : "no");
    Path history =
        write(
            "history.csv",
            "date,offer,sold",
            44,
            row -> day.apply(row) + "," + (row * row % 11 < 3 ? 30 : 10));
    Path future = write("future.csv", "Date,Offer", 3, row -> day.apply(44 + row));
    List<String> lines =
        Run.ok("forecast", history, "--target", "sold", "--future", future).lines();
    assertThat(lines).hasSize(4);
    assertThat(cell(lines.get(2), 1)).isCloseTo(30, within(1.0));
    assertThat(cell(lines.get(3), 1)).isCloseTo(10, within(1.0));

    assertThat(
            Run.refused(
                "forecast", history, "--target", "sold", "--inputs", "offer", "--horizon", 2))
        .contains("offer", "--future");
    assertThat(
            Run.refused(
                "forecast", history, "--target", "sold", "--future", future, "--horizon", 4))
        .contains("has 3");
    Path late = write("late.csv", "date,offer", 3, row -> day.apply(50 + row));
    assertThat(Run.refused("forecast", history, "--target", "sold", "--future", late))
        .contains("inputs of 2024-02-14 are needed");
  }

  @Test
  void withoutTimesTheStepsAreCounted() throws IOException {
    Path wave = write("wave.csv", "a,b", 40, row -> Math.sin(row) + "," + Math.cos(row));
    List<String> lines =
        Run.ok(
                "forecast",
                wave,
                "--target",
                "a,b",
                "--horizon",
                2,
                "--trainer",
                "online",
                "--lags",
                "1:2")
            .lines();
    assertThat(lines.get(0)).isEqualTo("step,a,a_low,a_high,b,b_low,b_high");
    assertThat(lines.get(1)).startsWith("41,");
    assertThat(cell(lines.get(1), 4)).isCloseTo(Math.cos(40), within(0.2));
    assertThat(Run.refused("forecast", wave, "--target", "a", "--horizon", 1_000_000_000))
        .contains("horizon");
    assertThat(Run.of("forecast", wave, "--target", "a").status()).isEqualTo(2);
  }

  @Test
  void identifiesAPlantAndSimulatesItOnOtherRows() throws IOException {
    Rng random = new Rng(1);
    double[] level = {0};
    Path record =
        write(
            "record.csv",
            "u,y",
            200,
            row -> {
              double input = random.nextGaussian();
              level[0] = 0.8 * level[0] + input;
              return input + "," + level[0];
            });
    Path model = folder.resolve("plant.model");
    Run.ok("identify", record, "--target", "y", "--rows", "1:150", "--hidden", 0, "--out", model);
    JsonObject scores =
        Run.ok("simulate", model, record, "--rows", "151:", "--warm-up", 10, "--json").json();
    assertThat(scores.getInt("steps")).isEqualTo(40);
    assertThat(scores.getDouble("rmse")).isLessThan(1e-4);

    Path step = write("step.csv", "pump", 3, row -> row == 0 ? "0" : "1");
    List<String> lines = Run.ok("simulate", model, step, "--inputs", "pump").lines();
    assertThat(cell(lines.get(3), 1)).isCloseTo(1.8, within(1e-3));
    assertThat(Run.refused("simulate", model, step)).contains("'u'");
  }

  @Test
  void classifiesSequences() throws IOException {
    Path ramps =
        write(
            "ramps.csv",
            "id,x,way",
            200,
            row -> row / 5 + "," + (row / 5 % 2 == 0 ? row % 5 + ",up" : 4 - row % 5 + ",down"));
    Path model = folder.resolve("ramps.model");
    JsonObject fit =
        Run.ok(
                "sequences",
                ramps,
                "--target",
                "way",
                "--runs",
                "id",
                "--wiring",
                "LSTM",
                "--epochs",
                20,
                "--out",
                model,
                "--json")
            .json();
    assertThat(fit.getObject("validation").getDouble("accuracy")).isEqualTo(1);
    List<String> lines = Run.ok("sequences", ramps, "--model", model).lines();
    assertThat(lines).hasSize(41).first().isEqualTo("way,way_down,way_up,id");
    assertThat(lines.get(2)).startsWith("down,").endsWith(",1");
  }
}
