package dev.backprop.series;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How one target's forecasts did from a rolling origin, on values that came after everything that
 * the forecaster had seen. Errors are in the target's own units.
 *
 * @param origins the number of moments from which a forecast was made
 * @param season the steps that the seasonal-naive baseline looks back; 1 if there is no season
 * @param allSteps the errors of all steps ahead together
 * @param byStep the errors of 1, 2, ... steps ahead, as far as the data allowed
 * @param coverage the share of the values that fell inside their bands
 * @param verdict how it compares with the better of the two baselines
 * @param oneStepForecasts what was forecast one step ahead, in the order of time
 * @param autocorrelation of their errors at lags 1, 2, ...; values well beyond {@code 2 /
 *     sqrt(origins)} show a pattern that the forecaster misses. Empty if the origins are far apart.
 */
public record Backtest(
    String target,
    int origins,
    int season,
    Comparison allSteps,
    List<Comparison> byStep,
    double coverage,
    Verdict verdict,
    List<Outcome> oneStepForecasts,
    List<Double> autocorrelation) {

  public Backtest {
    byStep = List.copyOf(byStep);
    oneStepForecasts = List.copyOf(oneStepForecasts);
    autocorrelation = List.copyOf(autocorrelation);
  }

  /** The mean absolute and the root mean squared error. */
  public record Errors(double mae, double rmse) {
    Map<String, Object> toMap() {
      Map<String, Object> map = new LinkedHashMap<>();
      map.put("mae", mae);
      map.put("rmse", rmse);
      return map;
    }
  }

  /** The errors of the forecaster and of the baselines, on the same {@code count} values. */
  public record Comparison(int count, Errors model, Errors repeatLast, Errors seasonalNaive) {
    /** As plain maps and numbers, for JSON. */
    public Map<String, Object> toMap() {
      Map<String, Object> map = model.toMap();
      map.put("count", count);
      map.put("repeatLast", repeatLast.toMap());
      map.put("seasonalNaive", seasonalNaive.toMap());
      return map;
    }
  }

  /** A forecast beside what happened. */
  public record Outcome(String run, String time, double actual, double forecast) {}

  /** The outcome of a one-sided Diebold-Mariano test of the absolute errors, at 5%. */
  public enum Verdict {
    /** Its errors are smaller, by more than chance explains. */
    BETTER,
    /** Its errors are smaller, but chance could explain that. */
    UNCLEAR,
    /** Its errors are no smaller, or within 2%. */
    NO_BETTER
  }

  public Comparison oneStep() {
    return byStep.get(0);
  }

  /** The verdict as a sentence. */
  public String conclusion() {
    boolean seasonal = allSteps.seasonalNaive.mae < allSteps.repeatLast.mae;
    String baseline = seasonal ? "repeating the last season" : "repeating the last value";
    double ratio =
        allSteps.model.mae / Math.min(allSteps.seasonalNaive.mae, allSteps.repeatLast.mae);
    long gain = Math.round(100 * (1 - ratio));
    return switch (verdict) {
      case BETTER ->
          "The forecast of %s beats %s: its error is %s%% smaller."
              .formatted(target, baseline, gain);
      case UNCLEAR ->
          "The forecast of %s does not clearly beat %s: its error is %s%% smaller, which could be chance."
              .formatted(target, baseline, gain);
      case NO_BETTER -> "The forecast of %s does not beat %s.".formatted(target, baseline);
    };
  }

  /** The scores as plain maps, lists and numbers, for JSON. */
  public Map<String, Object> toMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("target", target);
    map.put("origins", origins);
    map.put("season", season);
    map.put("oneStep", oneStep().toMap());
    map.put("allSteps", allSteps.toMap());
    map.put("byStep", byStep.stream().map(Comparison::toMap).toList());
    map.put("coverage", coverage);
    map.put("beatsBaselines", verdict == Verdict.BETTER);
    map.put("conclusion", conclusion());
    map.put("autocorrelation", autocorrelation);
    return map;
  }
}
