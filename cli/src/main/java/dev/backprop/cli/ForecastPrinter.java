package dev.backprop.cli;

import dev.backprop.series.Backtest;
import dev.backprop.series.Backtest.Comparison;
import dev.backprop.series.Forecast;
import dev.backprop.series.Forecast.Outlook;
import dev.backprop.series.Forecast.Step;
import dev.backprop.series.ForecastFit;
import dev.backprop.series.Forecaster;
import dev.backprop.util.Figures;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints forecasts and backtests. */
final class ForecastPrinter {
  private ForecastPrinter() {}

  /**
   * The names of the columns: the time, each target with its band, and the run if there are
   * several.
   */
  private static List<String> header(Forecast forecast) {
    List<String> names = new ArrayList<>(List.of(forecast.timeColumn()));
    forecast.outlooks().stream()
        .map(Outlook::target)
        .distinct()
        .forEach(target -> names.addAll(List.of(target, target + "_low", target + "_high")));
    forecast.runColumn().ifPresent(names::add);
    return names;
  }

  private static List<List<Object>> rows(Forecast forecast) {
    List<List<Object>> rows = new ArrayList<>();
    Map<String, List<Outlook>> runs =
        forecast.outlooks().stream()
            .collect(Collectors.groupingBy(Outlook::run, LinkedHashMap::new, Collectors.toList()));
    runs.forEach(
        (run, outlooks) -> {
          for (int ahead = 0; ahead < outlooks.get(0).steps().size(); ahead++) {
            List<Object> row =
                new ArrayList<>(
                    List.of(ResultRows.time(outlooks.get(0).steps().get(ahead).time())));
            for (Outlook outlook : outlooks) {
              Step step = outlook.steps().get(ahead);
              row.addAll(List.of(step.value(), step.low(), step.high()));
            }
            forecast.runColumn().ifPresent(column -> row.add(run));
            rows.add(row);
          }
        });
    return rows;
  }

  static void csv(PrintWriter out, Forecast forecast) {
    new ResultRows(header(forecast), rows(forecast)).writeCsv(out);
  }

  static Map<String, Object> json(ForecastFit fit, Forecast forecast) {
    Forecaster forecaster = fit.forecaster();
    List<Map<String, Object>> targets = new ArrayList<>();
    for (String name : forecaster.targets()) {
      Map<String, Object> target = new LinkedHashMap<>();
      target.put("name", name);
      target.put("transform", forecaster.transform(targets.size()).toString());
      target.put("seasons", forecaster.seasons(targets.size()));
      targets.add(target);
    }
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("forecast", new ResultRows(header(forecast), rows(forecast)).toMaps());
    result.put("level", Forecast.LEVEL);
    result.put("targets", targets);
    result.put("backtests", fit.backtests().stream().map(Backtest::toMap).toList());
    result.put("notes", forecast.notes());
    return result;
  }

  static void backtest(PrintWriter out, Backtest backtest) {
    out.println(
        Terminal.printable(
            "Backtest of %s from %s; the bands held %s%% of the values"
                .formatted(
                    backtest.target(),
                    Figures.count(backtest.origins(), "origin"),
                    Math.round(100 * backtest.coverage()))));
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("steps ahead", "error", "forecast", "repeat last value", "seasonal naive"));
    addLines(lines, "1", backtest.oneStep(), backtest.season());
    if (backtest.byStep().size() > 1) {
      addLines(lines, "1 to " + backtest.byStep().size(), backtest.allSteps(), backtest.season());
    }
    Text.table(out, 2, lines);
  }

  private static void addLines(
      List<List<String>> lines, String steps, Comparison errors, int season) {
    lines.add(
        List.of(
            steps,
            "MAE",
            Text.number(errors.model().mae()),
            Text.number(errors.repeatLast().mae()),
            season > 1 ? Text.number(errors.seasonalNaive().mae()) : "no season"));
    lines.add(
        List.of(
            "",
            "RMSE",
            Text.number(errors.model().rmse()),
            Text.number(errors.repeatLast().rmse()),
            season > 1 ? Text.number(errors.seasonalNaive().rmse()) : ""));
  }
}
