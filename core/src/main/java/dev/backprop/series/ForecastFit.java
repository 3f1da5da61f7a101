package dev.backprop.series;

import java.util.List;

/**
 * A fitted forecaster, and how it did.
 *
 * @param backtests one for each target, unless the series is too short for any
 */
public record ForecastFit(Forecaster forecaster, List<Backtest> backtests) {
  public ForecastFit {
    backtests = List.copyOf(backtests);
  }
}
