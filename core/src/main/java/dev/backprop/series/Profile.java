package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import java.util.Arrays;
import java.util.List;

/**
 * What is known of one target apart from the networks. It fills the gaps in a history, and says how
 * errors grow with the horizon.
 */
final class Profile {
  final List<Double> seasons;
  final Smoother smoother;

  /** What one unit of each encoded input adds to the scaled target. */
  final double[] effects;

  /** The deviation of the smoother's one-step error, on the scaled target. */
  final double deviation;

  /** Whether the target has never been negative, so that no forecast is. */
  final boolean nonNegative;

  Profile(
      List<Double> seasons,
      Smoother smoother,
      double[] effects,
      double deviation,
      boolean nonNegative) {
    this.seasons = seasons.stream().sorted().toList();
    this.smoother = smoother;
    this.effects = effects;
    this.deviation = deviation;
    this.nonNegative = nonNegative;
  }

  /** The target's values with no NaN left. */
  double[] complete(double[] values, double[][] inputs) {
    double[] driven = new double[values.length];
    for (int step = 0; step < values.length; step++) {
      for (int input = 0; input < effects.length; input++) {
        driven[step] += effects[input] * inputs[step][input];
      }
    }
    double[] remainder = new double[values.length];
    Arrays.setAll(remainder, step -> values[step] - driven[step]);
    double[] completed = smoother.complete(remainder);
    Arrays.setAll(
        remainder,
        step -> Double.isNaN(values[step]) ? completed[step] + driven[step] : values[step]);
    return remainder;
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.put("seasons", seasons);
    json.put("autocovariance", Arrays.stream(smoother.autocovariance()).boxed().toList());
    json.put("effects", Arrays.stream(effects).boxed().toList());
    json.put("deviation", deviation);
    json.put("nonNegative", nonNegative);
    return json;
  }

  static Profile fromJson(JsonObject json) {
    double[] seasons = numbers(json.getArray("seasons"));
    double[] autocovariance = numbers(json.getArray("autocovariance"));
    require(
        Arrays.stream(seasons).allMatch(season -> season >= 2 && season <= Diagnosis.MAX_SEASON)
            && autocovariance.length > 0
            && autocovariance[0] > 0,
        "a profile must have possible seasons and a variance",
        Arrays.toString(seasons));
    return new Profile(
        Arrays.stream(seasons).boxed().toList(),
        new Smoother(autocovariance),
        numbers(json.getArray("effects")),
        json.getDouble("deviation"),
        json.getBoolean("nonNegative"));
  }

  private static double[] numbers(JsonArray array) {
    return array.stream().mapToDouble(number -> ((Number) number).doubleValue()).toArray();
  }
}
