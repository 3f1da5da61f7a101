package dev.backprop.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** What each family forecast from one origin of a run. */
final class Trial {
  private static final int LEAST_ORIGINS = 8;

  final Run run;

  /** The first step that was forecast. */
  final int origin;

  /** The number of steps that count. */
  final int steps;

  /** By step and target, in the user's units. */
  private final Map<Family, double[][]> forecasts;

  private Trial(Run run, int origin, int steps, Map<Family, double[][]> forecasts) {
    this.run = run;
    this.origin = origin;
    this.steps = steps;
    this.forecasts = forecasts;
  }

  /**
   * Rolls an ensemble along part of each run, and forecasts from evenly spaced origins.
   *
   * @param first the first origin in a run
   * @param end the step at which the origins end
   * @param budget about the most steps to forecast, from all the origins together
   */
  static List<Trial> roll(
      Ensemble ensemble,
      Series series,
      ToIntFunction<Run> first,
      ToIntFunction<Run> end,
      int horizon,
      int budget) {
    long span =
        series.runs().stream().mapToLong(run -> end.applyAsInt(run) - first.applyAsInt(run)).sum();
    int stride =
        stride(span, Math.max(LEAST_ORIGINS, budget / Math.min(horizon, series.longest())));
    List<Signals> signals = ensemble.scales().signals(series);
    List<Trial> trials = new ArrayList<>();
    int passed = 0;
    for (int i = 0; i < signals.size(); i++) {
      Run run = series.runs().get(i);
      Signals scaled = signals.get(i);
      int from = Math.max(ensemble.leastHistory(), first.applyAsInt(run));
      if (from >= end.applyAsInt(run)) {
        continue;
      }
      Cursor cursor = new Cursor(ensemble, ensemble.recent(scaled.slice(0, from)));
      for (int origin = from; origin < end.applyAsInt(run); origin++) {
        if (passed++ % stride == 0) {
          double[][] inputs =
              Arrays.copyOfRange(scaled.inputs, origin, Math.min(run.length(), origin + horizon));
          trials.add(new Trial(run, origin, inputs.length, forecasts(ensemble, cursor, inputs)));
        }
        cursor.observe(scaled.inputs[origin], scaled.targets[origin]);
      }
    }
    return trials;
  }

  /** A stride with no factor in common with a usual season, so that it meets every phase of one. */
  private static int stride(long span, int origins) {
    int stride = (int) Math.max(1, (span + origins - 1) / origins);
    while (stride > 1
        && (stride % 2 == 0 || stride % 3 == 0 || stride % 5 == 0 || stride % 7 == 0)) {
      stride++;
    }
    return stride;
  }

  private static Map<Family, double[][]> forecasts(
      Ensemble ensemble, Cursor cursor, double[][] inputs) {
    Map<Family, double[][]> forecasts = new EnumMap<>(Family.class);
    for (Family family : ensemble.families()) {
      if (!forecasts.containsKey(family)) {
        double[][] steps = cursor.forecast(inputs, family);
        for (double[] step : steps) {
          Arrays.setAll(step, target -> ensemble.scales().decode(target, step[target]));
        }
        forecasts.put(family, steps);
      }
    }
    return forecasts;
  }

  /** The same trial, as far as it could be judged before a step. */
  Trial before(int end) {
    return new Trial(run, origin, Math.max(0, Math.min(steps, end - origin)), forecasts);
  }

  /** What happened, or NaN. */
  double actual(int step, int target) {
    return run.values[origin + step][target];
  }

  /** A family's scaled forecast. For one that took no part, the first that did stands in. */
  double forecast(Scales scales, Family family, int step, int target) {
    double[][] steps = forecasts.get(family);
    return scales.encode(
        target, (steps == null ? forecasts.values().iterator().next() : steps)[step][target]);
  }

  /** The scaled forecast of an ensemble with these members' shares. */
  double forecast(Ensemble ensemble, int step, int target) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < ensemble.members().size(); i++) {
      double share = ensemble.members().get(i).share();
      sum += share * forecast(ensemble.scales(), ensemble.families().get(i), step, target);
      total += share;
    }
    return sum / total;
  }

  /** How many of some trials overlap so little that their errors are nearly independent. */
  static int independent(List<Trial> trials) {
    int count = 0;
    Trial last = null;
    for (Trial trial : trials) {
      if (last == null
          || trial.run != last.run
          || 2 * Math.abs(trial.origin - last.origin) >= last.steps) {
        count++;
        last = trial;
      }
    }
    return count;
  }
}
