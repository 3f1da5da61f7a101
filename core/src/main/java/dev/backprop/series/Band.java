package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How far a target's band reaches to each side of its scaled forecast, h steps ahead: {@code width
 * * growth(h) * min(h, tested)^bend}. The growth is the smoother's; held-out errors give the rest.
 *
 * @param tested the farthest step for which there were held-out errors
 */
record Band(double width, double bend, int tested) {
  /** The 95th percentile of a standard normal. */
  private static final double NORMAL_REACH = 1.645;

  /** The smoother's own idea of its errors counts as this many trials. */
  private static final double PRIOR_TRIALS = 4;

  /** So many trials earn half of the bend that they show. */
  private static final double BEND_TRIALS = 8;

  /** A width estimated from n trials is raised by this over n, as Student's t is over a normal. */
  private static final double CAUTION = 2;

  static Band fit(Ensemble ensemble, int target, List<Trial> trials) {
    Profile profile = ensemble.profiles().get(target);
    int tested = Math.max(1, trials.stream().mapToInt(trial -> trial.steps).max().orElse(0));
    double[] growth = profile.smoother.growth(tested);
    double[][] errors = new double[tested][];
    Arrays.setAll(
        errors,
        step ->
            errors(ensemble, target, trials, step).map(error -> error / growth[step]).toArray());
    double count = Trial.independent(trials);
    double bend = bend(errors) * count / (count + BEND_TRIALS);
    DoubleStream.Builder pooled = DoubleStream.builder();
    for (int step = 0; step < tested; step++) {
      for (double error : errors[step]) {
        pooled.add(error / Math.pow(step + 1, bend));
      }
    }
    double[] sample = pooled.build().toArray();
    double seen = sample.length == 0 ? 0 : count * Statistics.quantile(sample, Forecast.LEVEL);
    double weight = PRIOR_TRIALS + (sample.length == 0 ? 0 : count);
    double width = (seen + PRIOR_TRIALS * NORMAL_REACH * profile.deviation) / weight;
    return new Band(width * (1 + CAUTION / weight), bend, tested);
  }

  private static DoubleStream errors(Ensemble ensemble, int target, List<Trial> trials, int step) {
    return trials.stream()
        .filter(trial -> step < trial.steps)
        .mapToDouble(
            trial ->
                trial.forecast(ensemble, step, target)
                    - ensemble.scales().encode(target, trial.actual(step, target)))
        .filter(Double::isFinite)
        .map(Math::abs);
  }

  /** The slope of the log of the mean error against the log of the step. */
  private static double bend(double[][] errors) {
    double count = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumXy = 0;
    for (int step = 0; step < errors.length; step++) {
      double mean = Statistics.mean(errors[step]);
      if (mean > 0) {
        double weight = errors[step].length;
        double x = Math.log(step + 1);
        count += weight;
        sumX += weight * x;
        sumY += weight * Math.log(mean);
        sumXx += weight * x * x;
        sumXy += weight * x * Math.log(mean);
      }
    }
    double spread = count * sumXx - sumX * sumX;
    return spread > 1e-6 * count * count
        ? Math.max(-0.5, Math.min(1, (count * sumXy - sumX * sumY) / spread))
        : 0;
  }

  /** The reach at each step ahead. */
  double[] reaches(Profile profile, int horizon) {
    double[] reaches = profile.smoother.growth(horizon);
    Arrays.setAll(
        reaches, step -> width * reaches[step] * Math.pow(Math.min(step + 1, tested), bend));
    return reaches;
  }

  JsonObject toJson() {
    return JsonObject.builder()
        .value("width", width)
        .value("bend", bend)
        .value("tested", tested)
        .done();
  }

  static Band fromJson(JsonObject json) {
    Band band =
        new Band(
            json.getDouble("width", Double.NaN),
            json.getDouble("bend", Double.NaN),
            json.getInt("tested"));
    require(
        band.width >= 0 && Math.abs(band.bend) <= 1 && band.tested >= 1,
        "a band must have a width, a bend and a tested step",
        band);
    return band;
  }
}
