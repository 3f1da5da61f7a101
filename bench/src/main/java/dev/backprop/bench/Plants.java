package dev.backprop.bench;

import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.series.Backtest;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Forecasting;
import dev.backprop.series.Identification;
import dev.backprop.series.Plant;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Scores the defaults on three published protocols. Arguments: {@code tanks} or {@code silverbox}
 * with the benchmark's CSV file, or {@code sunspots} with the example; then any seeds.
 */
public final class Plants {
  /** The measured samples at the start of a test record that may set the state. */
  private static final int WARM_UP = 50;

  /** The variance by which Weigend, Huberman and Rumelhart (1990) divide. */
  private static final double SUNSPOT_VARIANCE = 1535;

  private Plants() {}

  public static void main(String[] args) {
    Table table = Tables.read(Path.of(args[1]));
    for (String text : args.length > 2 ? List.of(args).subList(2, args.length) : List.of("1")) {
      long seed = Long.parseLong(text);
      long began = System.nanoTime();
      String scores =
          switch (args[0]) {
            case "tanks" -> tanks(table, seed);
            case "silverbox" -> silverbox(table, seed);
            case "sunspots" -> sunspots(table, seed);
            default -> throw new IllegalArgumentException("no benchmark is named " + args[0]);
          };
      System.out.printf(
          Locale.ROOT,
          "%s, seed %d: %s; %.1f s%n",
          args[0],
          seed,
          scores,
          (System.nanoTime() - began) / 1e9);
    }
  }

  private static String tanks(Table table, long seed) {
    Plant plant = Identification.of("yEst").inputs("uEst").seed(seed).fit(table);
    Table test =
        Table.of(table.column("uVal").renamed("uEst"), table.column("yVal").renamed("yEst"));
    return String.format(Locale.ROOT, "free-run RMSE %.3f V", rmse(plant, test));
  }

  private static String silverbox(Table table, long seed) {
    Plant plant = Identification.of("V2").inputs("V1").seed(seed).fit(rows(table, 40_650, 105_712));
    return String.format(
        Locale.ROOT,
        "free-run RMSE %.3f mV on the multisine, %.3f on the arrow, %.3f on the short arrow",
        1000 * rmse(plant, rows(table, 105_712, 127_400)),
        1000 * rmse(plant, rows(table, 100, 40_575)),
        1000 * rmse(plant, rows(table, 100, 32_100)));
  }

  private static String sunspots(Table table, long seed) {
    Forecaster forecaster = Forecasting.of("sunspots").seed(seed).fit(rows(table, 0, 1921 - 1700));
    return String.format(
        Locale.ROOT,
        "average relative variance %.4f in 1921-1955, %.4f in 1956-1979",
        relativeVariance(forecaster.backtest(rows(table, 0, 1956 - 1700), 35, 1).get(0)),
        relativeVariance(forecaster.backtest(rows(table, 0, 1980 - 1700), 24, 1).get(0)));
  }

  private static double relativeVariance(Backtest backtest) {
    return Math.pow(backtest.oneStep().model().rmse(), 2) / SUNSPOT_VARIANCE;
  }

  private static double rmse(Plant plant, Table record) {
    return plant.simulate(record, WARM_UP).scores().get(0).rmse();
  }

  private static Table rows(Table table, int from, int to) {
    return table.rows(IntStream.range(from, to).toArray());
  }
}
