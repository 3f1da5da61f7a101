package dev.backprop.series;

import dev.backprop.kernel.Parallel;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Fits a forecaster to a series, and also to each of several earlier parts of it, from which it
 * forecasts what came next. Every choice, from the transform to the shares and the bands, is made
 * afresh from each part alone, so the backtest is one of the whole procedure.
 */
final class RollingFit {
  /** The fewest values of each target. */
  static final int LEAST_VALUES = 4;

  private static final int FOLDS = 4;

  /** The steps forecast from all the origins of a fold together. */
  private static final int STEPS_PER_FOLD = 20_000;

  /** The share of a series before the first origin. */
  private static final double FIRST_CUT = 0.6;

  /** In a long series the origins lie in the last so many steps, or horizons if that is more. */
  private static final int LONGEST_SPAN = 2_000;

  private static final int HORIZONS_SPANNED = 20;

  /** An earlier fit, and what it forecast. */
  private record Fold(Ensemble ensemble, List<Trial> trials) {}

  final Banded forecaster;
  final List<Backtest> backtests = new ArrayList<>();

  private final Series series;
  private final Plan plan;

  RollingFit(Series series, Plan plan) {
    this.series = series;
    this.plan = plan;
    Map<Integer, Fold> folds = new ConcurrentHashMap<>();
    // The longest fits go first, so that the threads end together.
    Parallel.forEach(
        FOLDS + 1,
        plan.threads,
        job -> fold(FOLDS - job).ifPresent(fold -> folds.put(FOLDS - job, fold)));
    Ensemble whole = Objects.requireNonNull(folds.get(FOLDS)).ensemble;
    if (whole.members().isEmpty()) {
      throw new BadInputException(
          "every network that was fitted runs away when it feeds on its own forecasts; try other lags, or leave the choice to Backprop");
    }

    List<Scorecard> cards =
        IntStream.range(0, series.targets())
            .mapToObj(target -> scorecard(series, whole, target))
            .toList();
    List<Trial> trials = new ArrayList<>();
    for (int index = 0; index < FOLDS; index++) {
      Fold fold = folds.get(index);
      if (fold == null) {
        continue;
      }
      ToIntFunction<Run> known = cut(index);
      List<Trial> earlier =
          trials.stream().map(trial -> trial.before(known.applyAsInt(trial.run))).toList();
      // The first fold only gives the others something to choose their shares and bands by.
      if (!fold.trials.isEmpty() && (!earlier.isEmpty() || index == FOLDS - 1)) {
        Banded then = Banded.of(fold.ensemble, earlier);
        cards.forEach(card -> card.add(then, fold.trials));
      }
      trials.addAll(fold.trials);
    }
    forecaster = Banded.of(whole, trials);
    cards.forEach(card -> card.backtest().ifPresent(backtests::add));
  }

  static Scorecard scorecard(Series series, Ensemble ensemble, int target) {
    List<Double> found = ensemble.profiles().get(target).seasons;
    return new Scorecard(
        series,
        target,
        found.isEmpty() ? series.clock().seasons().stream().limit(1).toList() : found);
  }

  /** The step of a run at which a fold's origins begin. */
  private ToIntFunction<Run> cut(int fold) {
    double span = Math.max(LONGEST_SPAN, (double) HORIZONS_SPANNED * plan.horizon);
    return run ->
        run.length()
            - (int)
                Math.round(Math.min(span, (1 - FIRST_CUT) * run.length()) * (FOLDS - fold) / FOLDS);
  }

  /** Empty if too little precedes it. The fold after the last is the fit to the whole series. */
  private Optional<Fold> fold(int index) {
    ToIntFunction<Run> first = cut(index);
    Series past = series.cut(run -> run.slice(0, first.applyAsInt(run)));
    if (IntStream.range(0, past.targets())
        .anyMatch(target -> past.known(target).length < LEAST_VALUES - 1)) {
      return Optional.empty();
    }
    Ensemble ensemble = EnsembleFit.of(past, plan);
    boolean idle = index == FOLDS || ensemble.members().isEmpty();
    return Optional.of(
        new Fold(
            ensemble,
            idle
                ? List.of()
                : Trial.roll(
                    ensemble, series, first, cut(index + 1), plan.horizon, STEPS_PER_FOLD)));
  }
}
