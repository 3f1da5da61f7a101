package dev.backprop.cli;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.report.Report;
import dev.backprop.series.Backtest;
import dev.backprop.series.Forecast;
import dev.backprop.series.ForecastFit;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Forecasting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "forecast",
    description = "Continues a time series, with 90%% bands and a backtest.")
final class ForecastCommand extends Subcommand {
  @Parameters(paramLabel = "DATA", description = "The history, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--target",
      order = 1,
      paramLabel = "COLS",
      description = "The columns to forecast: names, or numbers from 1.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--horizon",
      order = 2,
      paramLabel = "H",
      description = "The steps ahead (default with --future: its rows).")
  private @Nullable Integer horizon;

  @Option(
      names = "--inputs",
      order = 5,
      paramLabel = "COLS",
      description = "Columns that drive the targets (default: those of --future).")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--future",
      order = 6,
      paramLabel = "FILE",
      description = "The inputs' future values.")
  private @Nullable Path futureFile;

  @Option(
      names = "--holdout",
      order = 7,
      paramLabel = "N",
      description = "Keep the last N steps out of the fit, and backtest on them.")
  private int holdout;

  @Option(
      names = "--model",
      order = 8,
      paramLabel = "MODEL",
      description = "Use a saved forecaster instead of fitting one.")
  private @Nullable Path modelFile;

  @Option(names = "--out", order = 9, paramLabel = "MODEL", description = "Save the forecaster.")
  private @Nullable OutputFile out;

  @Mixin private RecordFlags record = new RecordFlags();
  @Mixin private ForecastFlags fitting = new ForecastFlags();
  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private ReportOption report = new ReportOption();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    if (horizon == null && futureFile == null) {
      throw usage("say how many steps ahead to forecast, as in: --horizon 12");
    }
    Forecaster saved =
        modelFile == null ? null : Forecaster.of(reading.recall(Model.load(modelFile)));
    Table table = record.part(reading.read(data, terminal()));
    table.origin().notes().forEach(this::note);
    Table future = futureFile == null ? null : reading.read(futureFile, terminal());
    int steps = horizon != null ? horizon : rowsPerRun(future);
    ForecastFit fit = saved == null ? fit(table, future, steps) : reuse(saved, table, steps);
    Forecast forecast = fit.forecaster().forecast(table, future, steps);
    if (out != null) {
      reading.rememberIn(fit.forecaster().model()).save(out.path());
    }
    forecast.notes().forEach(this::note);
    fit.forecaster().description().forEach(this::note);
    for (Backtest backtest : fit.backtests()) {
      if (!quiet) {
        ForecastPrinter.backtest(terminal().err(), backtest);
      }
      if (backtest.verdict() == Backtest.Verdict.NO_BETTER) {
        warn(backtest.conclusion());
      } else {
        note(backtest.conclusion());
      }
    }
    report.write(this, () -> Report.of(fit, forecast));
    if (json) {
      printJson(ForecastPrinter.json(fit, forecast));
    } else {
      ForecastPrinter.csv(out(), forecast);
    }
  }

  private int rowsPerRun(@Nullable Table future) {
    if (future == null || record.runs == null || future.find(record.runs).isEmpty()) {
      return future == null ? 0 : future.rowCount();
    }
    return future.rowCount()
        / Math.max(1, future.column(record.runs).as(Kind.CATEGORY).levels().size());
  }

  private ForecastFit fit(Table table, @Nullable Table future, int steps) {
    List<String> names = table.names();
    if (targets.isEmpty() && names.size() > 1) {
      throw usage("say which column to forecast, as in: --target " + names.get(names.size() - 1));
    }
    String[] chosen =
        targets.isEmpty() ? names.toArray(String[]::new) : TrainCommand.columns(targets, table);
    Forecasting forecasting =
        fitting
            .applyTo(Forecasting.of(chosen))
            .horizon(steps)
            .holdout(holdout)
            .seed(run.seed())
            .threads(run.threads());
    forecasting = record.time == null ? forecasting : forecasting.time(record.time);
    forecasting = record.runs == null ? forecasting : forecasting.runs(record.runs);
    if (!inputs.isEmpty()) {
      forecasting = forecasting.inputs(TrainCommand.columns(inputs, table));
    } else if (future != null) {
      forecasting = forecasting.inputsOf(table, future);
    }
    forecasting.requireFuture(table, future);
    return forecasting.run(table);
  }

  private ForecastFit reuse(Forecaster saved, Table table, int steps) {
    for (String option : ForecastFlags.NAMES) {
      if (parsed().hasMatchedOption(option)) {
        throw usage(option + " says how to fit a forecaster, but --model uses one as it is");
      }
    }
    Forecaster forecaster = saved;
    requireSame("--target", targets, forecaster.targets(), table);
    requireSame("--inputs", inputs, forecaster.inputs(), table);
    if (record.time != null) {
      forecaster = forecaster.withTime(RecordFlags.nameIn(table, record.time));
    }
    if (record.runs != null) {
      forecaster = forecaster.withRuns(RecordFlags.nameIn(table, record.runs));
    }
    return new ForecastFit(
        forecaster, holdout == 0 ? List.of() : forecaster.backtest(table, holdout, steps));
  }

  private void requireSame(String option, List<String> given, List<String> own, Table table) {
    List<Column> chosen =
        table.select(table.resolve(List.of(TrainCommand.columns(given, table)))).columns();
    if (!given.isEmpty() && !chosen.equals(table.select(own).columns())) {
      throw usage(
          "the model's %s is %s, so leave %s out"
              .formatted(option, own.isEmpty() ? "none" : String.join(",", own), option));
    }
  }
}
