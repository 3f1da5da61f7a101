package dev.backprop.series;

import java.util.List;
import java.util.stream.IntStream;

/** An ensemble with its shares settled, and a band for each target. */
record Banded(Ensemble ensemble, List<Band> bands) {
  /** Settles the shares and the bands from what the families did in some trials. */
  static Banded of(Ensemble fitted, List<Trial> trials) {
    Ensemble shared = Shares.assign(fitted, trials);
    return new Banded(
        shared,
        IntStream.range(0, shared.profiles().size())
            .mapToObj(target -> Band.fit(shared, target, trials))
            .toList());
  }

  double[] reaches(int target, int horizon) {
    return bands.get(target).reaches(ensemble.profiles().get(target), horizon);
  }

  /** A scaled forecast and its reach, in the user's units. */
  Forecast.Step step(String time, int target, double forecast, double reach) {
    return new Forecast.Step(
        time,
        ensemble.decode(target, forecast),
        ensemble.decode(target, forecast - reach),
        ensemble.decode(target, forecast + reach));
  }
}
