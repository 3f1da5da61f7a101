package dev.backprop.bench;

import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.series.Forecast.Step;
import dev.backprop.series.Forecasting;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Compares the default forecaster with exponential smoothing, on what {@code bench/series/ets.R}
 * wrote. Arguments: that folder, {@code held} or {@code tuning}, and optionally {@code untimed} to
 * hide the dates.
 */
public final class Forecasts {
  private Forecasts() {}

  /** The sums over the cases of one group. */
  private static final class Tally {
    int cases;
    int wins;
    double logMae;
    double logRmse;
    double coverage;
    double theirCoverage;

    void add(Misses ours, Misses theirs) {
      cases++;
      wins += ours.absolute < theirs.absolute ? 1 : 0;
      logMae += Math.log(ours.absolute / theirs.absolute);
      logRmse += Math.log(ours.squared / theirs.squared) / 2;
      coverage += ours.covered;
      theirCoverage += theirs.covered;
    }

    void print(String group) {
      System.out.printf(
          Locale.ROOT,
          "%-14s %5d %9.3f %10.3f %5.0f%% %8.1f%% %8.1f%%%n",
          group,
          cases,
          Math.exp(logMae / cases),
          Math.exp(logRmse / cases),
          100.0 * wins / cases,
          100 * coverage / cases,
          100 * theirCoverage / cases);
    }
  }

  /** The means over the steps of one forecast. */
  private static final class Misses {
    double absolute;
    double squared;
    double covered;

    void add(double actual, double forecast, double low, double high, int steps) {
      absolute += Math.abs(forecast - actual) / steps;
      squared += (forecast - actual) * (forecast - actual) / steps;
      covered += low <= actual && actual <= high ? 1.0 / steps : 0;
    }
  }

  public static void main(String[] args) {
    Path folder = Path.of(args[0]);
    Table cases = Tables.read(folder.resolve("cases.csv"));
    Map<String, Tally> tallies = new TreeMap<>();
    for (int row = 0; row < cases.rowCount(); row++) {
      if (!args[1].equals(cases.column("part").text(row))) {
        continue;
      }
      Table table = Tables.read(folder.resolve(String.valueOf(cases.column("file").text(row))));
      int size = (int) cases.column("size").number(row);
      int horizon = (int) cases.column("horizon").number(row);
      boolean timed = args.length < 3 && table.find("date").isPresent();
      Table past =
          table.rows(Splits.all(size)).select(timed ? List.of("date", "value") : List.of("value"));
      List<Step> steps =
          Forecasting.of("value").horizon(horizon).fit(past).forecast(past, horizon).steps();
      Misses ours = new Misses();
      Misses theirs = new Misses();
      for (int ahead = 0; ahead < horizon; ahead++) {
        int at = size + ahead;
        double actual = table.column("value").number(at);
        Step step = steps.get(ahead);
        ours.add(actual, step.value(), step.low(), step.high(), horizon);
        theirs.add(
            actual,
            table.column("ets").number(at),
            table.column("low").number(at),
            table.column("high").number(at),
            horizon);
      }
      System.err.printf(
          Locale.ROOT,
          "%s: MAE ratio %.3f, coverage %.2f%n",
          cases.column("file").text(row),
          ours.absolute / theirs.absolute,
          ours.covered);
      // A ratio to no error at all says nothing.
      if (theirs.absolute > 1e-9 && ours.absolute > 1e-9) {
        for (String group :
            List.of(
                "all",
                kind(cases.column("season").number(row)),
                size < 100 ? "under 100" : "100 or more")) {
          tallies.computeIfAbsent(group, name -> new Tally()).add(ours, theirs);
        }
      }
    }
    System.out.println("series         cases MAE ratio RMSE ratio   wins  coverage  (of ETS)");
    tallies.forEach((group, tally) -> tally.print(group));
  }

  private static String kind(double season) {
    return season <= 1
        ? "no season"
        : season == 4 ? "quarterly" : season == 12 ? "monthly" : "other season";
  }
}
