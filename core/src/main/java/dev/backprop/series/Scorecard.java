package dev.backprop.series;

import dev.backprop.series.Backtest.Comparison;
import dev.backprop.series.Backtest.Errors;
import dev.backprop.series.Backtest.Outcome;
import dev.backprop.series.Backtest.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Collects one target's trials, beside the baselines, into a {@link Backtest}. */
final class Scorecard {
  private static final int AUTOCORRELATION_LAGS = 24;

  /** Forecasts whose errors are above this share of the baseline's are no better. */
  private static final double TIE = 0.98;

  /** The errors of one forecast value. */
  private record Miss(
      int step, double model, double repeatLast, double seasonal, boolean covered) {}

  private record Entry(Trial trial, double firstForecast, List<Miss> misses) {}

  private final Series series;
  private final int target;
  private final List<Integer> seasons;
  private final List<Entry> entries = new ArrayList<>();
  private int season = 1;

  /** The seasonal-naive baseline gets whichever of the seasons serves it best. */
  Scorecard(Series series, int target, List<Double> seasons) {
    this.series = series;
    this.target = target;
    this.seasons = seasons.stream().map(length -> (int) Math.round(length)).toList();
    double least = Double.POSITIVE_INFINITY;
    for (int length : this.seasons) {
      double error =
          series.columns(target).stream()
              .flatMapToDouble(
                  values ->
                      IntStream.range(length, values.length)
                          .mapToDouble(step -> Math.abs(values[step] - values[step - length])))
              .filter(Double::isFinite)
              .average()
              .orElse(Double.NaN);
      if (error < least) {
        least = error;
        season = length;
      }
    }
  }

  /** Adds trials, with the shares and bands that were known before them. */
  void add(Banded forecaster, List<Trial> trials) {
    double[] reaches =
        forecaster.reaches(target, trials.stream().mapToInt(trial -> trial.steps).max().orElse(0));
    for (Trial trial : trials) {
      double last = lastKnown(trial, trial.origin - 1, 1);
      List<Miss> misses = new ArrayList<>();
      double first = Double.NaN;
      for (int step = 0; step < trial.steps && !Double.isNaN(last); step++) {
        double actual = trial.actual(step, target);
        if (!Double.isNaN(actual)) {
          Forecast.Step made =
              forecaster.step(
                  "", target, trial.forecast(forecaster.ensemble(), step, target), reaches[step]);
          double seasonal = lastKnown(trial, trial.origin - season + step % season, season);
          first = step == 0 ? made.value() : first;
          misses.add(
              new Miss(
                  step,
                  made.value() - actual,
                  last - actual,
                  (Double.isNaN(seasonal) ? last : seasonal) - actual,
                  made.low() <= actual && actual <= made.high()));
        }
      }
      if (!misses.isEmpty()) {
        entries.add(new Entry(trial, first, misses));
      }
    }
  }

  private double lastKnown(Trial trial, int from, int stride) {
    int step = from;
    while (step >= 0 && Double.isNaN(trial.run.values[step][target])) {
      step -= stride;
    }
    return step < 0 ? Double.NaN : trial.run.values[step][target];
  }

  /** Empty if nothing could be scored. */
  Optional<Backtest> backtest() {
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> entry.trial.run.name)
            .thenComparingInt(entry -> entry.trial.origin));
    List<Miss> all = entries.stream().flatMap(entry -> entry.misses.stream()).toList();
    List<List<Miss>> byStep = new ArrayList<>();
    for (Miss miss : all) {
      while (byStep.size() <= miss.step) {
        byStep.add(new ArrayList<>());
      }
      byStep.get(miss.step).add(miss);
    }
    List<Outcome> outcomes =
        entries.stream()
            .filter(entry -> !Double.isNaN(entry.firstForecast))
            .map(
                entry ->
                    new Outcome(
                        entry.trial.run.name,
                        series.clock().format(entry.trial.run.times[entry.trial.origin]),
                        entry.trial.actual(0, target),
                        entry.firstForecast))
            .toList();
    Comparison overall = compare(all);
    return Optional.of(
        new Backtest(
            series.roles().targets().get(target),
            entries.size(),
            season,
            overall,
            byStep.stream().map(Scorecard::compare).toList(),
            (double) all.stream().filter(Miss::covered).count() / all.size(),
            verdict(overall),
            outcomes,
            autocorrelation()));
  }

  private static Comparison compare(List<Miss> misses) {
    return new Comparison(
        misses.size(),
        errors(misses, Miss::model),
        errors(misses, Miss::repeatLast),
        errors(misses, Miss::seasonal));
  }

  private static Errors errors(List<Miss> misses, ToDoubleFunction<Miss> error) {
    double[] sample = misses.stream().mapToDouble(error).toArray();
    return new Errors(Statistics.meanAbsolute(sample), Statistics.rootMeanSquare(sample));
  }

  private Verdict verdict(Comparison overall) {
    boolean seasonal = overall.seasonalNaive().mae() < overall.repeatLast().mae();
    if (!(overall.model().mae()
        < TIE * (seasonal ? overall.seasonalNaive() : overall.repeatLast()).mae())) {
      return Verdict.NO_BETTER;
    }
    double[] gains = new double[entries.size()];
    for (int i = 0; i < gains.length; i++) {
      for (Miss miss : entries.get(i).misses) {
        gains[i] += Math.abs(seasonal ? miss.seasonal : miss.repeatLast) - Math.abs(miss.model);
      }
    }
    double freedom = Trial.independent(entries.stream().map(Entry::trial).toList()) - 1;
    double deviation = Math.sqrt(Statistics.autocovariance(List.of(gains), 0)[0]);
    // The 95th percentile of Student's t, to within 3% from two degrees of freedom on.
    double critical = 1.645 + 1.52 / freedom + 1.9 / (freedom * freedom);
    return Statistics.mean(gains) * Math.sqrt(freedom) > critical * deviation
        ? Verdict.BETTER
        : Verdict.UNCLEAR;
  }

  /** Of the one-step errors; empty unless they were made at consecutive steps. */
  private List<Double> autocorrelation() {
    List<double[]> runs = new ArrayList<>();
    Run current = null;
    for (Entry entry : entries) {
      if (entry.trial.run != current) {
        current = entry.trial.run;
        runs.add(new double[current.length()]);
        Arrays.fill(runs.get(runs.size() - 1), Double.NaN);
      }
      runs.get(runs.size() - 1)[entry.trial.origin] =
          entry.firstForecast - entry.trial.actual(0, target);
    }
    double[] covariances =
        Statistics.autocovariance(runs, Math.min(AUTOCORRELATION_LAGS, entries.size() / 4));
    if (covariances.length < 2 || covariances[1] == 0) {
      return List.of();
    }
    return Arrays.stream(covariances).skip(1).map(value -> value / covariances[0]).boxed().toList();
  }
}
