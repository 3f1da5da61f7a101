package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Numbers;
import dev.backprop.data.Table;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Parameter;
import dev.backprop.train.Schedule;
import dev.backprop.train.Trainer;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fits a {@link Forecaster}. What is left out is chosen from the data. Each setting returns a
 * changed copy.
 *
 * <pre>{@code
 * Forecast forecast = Forecasting.of("sales").horizon(12).fit(table).forecast(table, 12);
 * }</pre>
 */
public final class Forecasting {
  /** The most steps ahead. */
  public static final int MAX_HORIZON = 100_000;

  /**
   * The textbook's online predictor: one tanh layer that learns pattern by pattern, in a fresh
   * random order each epoch but with the newest two patterns last, at a rate of {@code eta exp(-3
   * epoch / epochs)}.
   */
  public static final Trainer<? super LeastSquares> ONLINE =
      Trainer.ONLINE
          .with(Parameter.SCHEDULE, Schedule.EXPONENTIAL)
          .with(Parameter.KEEP_LAST, 2)
          .with(Parameter.PATIENCE, 0);

  private final Plan plan;

  private Forecasting(Plan plan) {
    this.plan = plan;
  }

  /** Forecasts these columns: names, or numbers from 1. */
  public static Forecasting of(String... targets) {
    return new Forecasting(new Plan(Roles.of(targets)));
  }

  private Forecasting with(Consumer<Plan> change) {
    Plan copy = plan.copy();
    change.accept(copy);
    return new Forecasting(copy);
  }

  /** The steps ahead on which the networks are judged and the bands measured. The default is 1. */
  public Forecasting horizon(int steps) {
    requireHorizon(steps);
    return with(copy -> copy.horizon = steps);
  }

  static void requireHorizon(int steps) {
    require(
        steps >= 1 && steps <= MAX_HORIZON, "the horizon must be from 1 to 100,000 steps", steps);
  }

  /** The column of times, or {@code none} to take the rows as they come. By default it is found. */
  public Forecasting time(String column) {
    return with(copy -> copy.roles = copy.roles.withTime(column));
  }

  /** The column that tells separate runs apart. One forecaster learns from them all. */
  public Forecasting runs(String column) {
    return with(copy -> copy.roles = copy.roles.withRuns(column));
  }

  /** Columns that drive the targets, and whose future values will be given. */
  public Forecasting inputs(String... columns) {
    return with(copy -> copy.roles = copy.roles.withInputs(List.of(columns)));
  }

  /** Takes as inputs the columns of a table of future values, but for the time, run and targets. */
  public Forecasting inputsOf(Table history, Table future) {
    Series series = SeriesReader.read(history, plan.roles.in(history));
    List<String> others = series.roles().taken(history);
    others.add(series.timeName());
    List<String> inputs = new ArrayList<>();
    for (Column column : future.columns()) {
      String name = history.column(column.name()).name();
      if (!others.contains(name) && !(series.timed() && column.kind() == Kind.TIME)) {
        inputs.add(name);
      }
    }
    return inputs(inputs.toArray(String[]::new));
  }

  /** The only lags of the targets that the forecaster reads. */
  public Forecasting lags(Lags lags) {
    require(lags.requireFeedback().count() > 0, "there must be a lag", "given none");
    return with(copy -> copy.lags = lags);
  }

  /** The lags of the inputs that the networks read; 0 is the step being forecast. */
  public Forecasting inputLags(Lags lags) {
    return with(copy -> copy.inputLags = lags);
  }

  /** The lengths of the seasons in steps, which need not be whole; none for no season. */
  public Forecasting seasons(double... lengths) {
    require(lengths.length <= 3, "the number of seasons must be at most 3", lengths.length);
    for (double length : lengths) {
      require(
          length >= 2 && length <= Diagnosis.MAX_SEASON,
          "a season must be from 2 to 1,500 steps",
          length);
    }
    return with(copy -> copy.seasons = Arrays.stream(lengths).distinct().boxed().toList());
  }

  public Forecasting transform(Transform transform) {
    return with(copy -> copy.transform = transform);
  }

  /** Uses only networks with this many tanh units; with 0, only linear ones. */
  public Forecasting hidden(int units) {
    return with(copy -> copy.hidden = Plan.checkedHidden(units));
  }

  /** How many tanh networks of each kind are fitted, from different first weights. */
  public Forecasting networks(int count) {
    return with(copy -> copy.networks = Plan.checkedNetworks(count));
  }

  /** Uses only networks, trained one step ahead by this trainer. See {@link #ONLINE}. */
  public Forecasting trainer(Trainer<? super LeastSquares> trainer) {
    return with(copy -> copy.trainer = trainer);
  }

  /**
   * Stops a {@link #trainer} when an epoch's one-step errors, squared and summed, fall to this.
   * They are in the first target's units, after any transform.
   */
  public Forecasting goal(double summedSquaredError) {
    require(summedSquaredError > 0, "the goal must be above 0", summedSquaredError);
    return with(copy -> copy.goal = summedSquaredError);
  }

  /** Keeps the last steps of each run out of the fit, and backtests on those alone. */
  public Forecasting holdout(int steps) {
    require(steps >= 0, "the steps held out must not be negative", steps);
    return with(copy -> copy.holdout = steps);
  }

  public Forecasting seed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /** The cores to use. It never changes a result. */
  public Forecasting threads(int threads) {
    return with(copy -> copy.threads = Plan.checkedThreads(threads));
  }

  public Forecaster fit(Table table) {
    return run(table).forecaster();
  }

  /** Fits, and returns the backtests too. */
  public ForecastFit run(Table table) {
    Series whole = SeriesReader.read(table, plan.roles.in(table)).cut(Run::trimmed);
    Series series = whole.cut(run -> run.slice(0, Math.max(0, run.length() - plan.holdout)));
    requireEnough(series);
    RollingFit fit = new RollingFit(series, plan);
    Forecaster forecaster = Forecaster.of(series, fit.forecaster, plan);
    List<Backtest> backtests =
        plan.holdout == 0 ? fit.backtests : forecaster.backtest(table, plan.holdout, plan.horizon);
    List<String> conclusions = new ArrayList<>(forecaster.description());
    backtests.forEach(backtest -> conclusions.add(backtest.conclusion()));
    return new ForecastFit(forecaster.withNotes(conclusions), backtests);
  }

  /** Refuses now, before any time is spent, a forecast that lacks its future inputs. */
  public void requireFuture(Table history, @Nullable Table future) {
    Future.of(SeriesReader.read(history, plan.roles.in(history)), future, plan.horizon);
  }

  private void requireEnough(Series series) {
    String source = series.table().origin().source();
    String held = plan.holdout > 0 ? " before the " + plan.holdout + " steps held out" : "";
    for (int target = 0; target < series.targets(); target++) {
      String name = series.roles().targets().get(target);
      double[] values = series.known(target);
      if (values.length < RollingFit.LEAST_VALUES) {
        throw new BadInputException(
            "the series is too short: a forecast needs at least %s values of '%s', but %s has %s%s"
                .formatted(RollingFit.LEAST_VALUES, name, source, values.length, held));
      }
      double least = Arrays.stream(values).min().orElseThrow();
      if (plan.transform != null && !plan.transform.accepts(least)) {
        throw new BadInputException(
            "'%s' has the value %s, which has no %s; choose another transform"
                .formatted(name, Numbers.format(least), plan.transform));
      }
    }
    if (series.longest() < 2) {
      throw new BadInputException(
          "every run of "
              + source
              + " has just one row; check the column that tells the runs apart");
    }
    int memory =
        Math.max(
            plan.lags == null ? 1 : plan.lags.longest(),
            plan.inputLags == null ? 0 : plan.inputLags.longest());
    List<Signals> stretches =
        Signals.stretches(
            series.runs().stream().map(run -> new Signals(run.values, run.values)).toList());
    if (!plan.allows(Family.SMOOTHER)
        && Signals.windows(stretches, memory) < Autoregressions.LEAST_WINDOWS) {
      throw new BadInputException(
          "the series is too short for its lags: lag %s needs %s steps in a row without a gap, but %s has %s%s; use shorter lags"
              .formatted(
                  memory,
                  memory + Autoregressions.LEAST_WINDOWS,
                  source,
                  stretches.stream().mapToInt(Signals::length).max().orElse(0),
                  held));
    }
  }
}
