package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What makes a model's confidence honest, for the targets that are named.
 *
 * @param temperatures for a class: each probability is raised to the power 1 / temperature, and
 *     they are then scaled to add up to 1
 * @param intervals for a number: how far its prediction interval reaches
 */
public record Calibration(Map<String, Double> temperatures, Map<String, Interval> intervals) {
  public static final Calibration NONE = new Calibration(Map.of(), Map.of());

  /**
   * An interval that reaches {@code base + perSpread * spread} to either side of a prediction,
   * where the spread is the standard deviation of the members' predictions.
   *
   * @param level the fraction of cases that it should cover
   * @param base in the target's units
   */
  public record Interval(double level, double base, double perSpread) {
    public Interval {
      require(level > 0 && level < 1, "an interval's level must be between 0 and 1", level);
      require(
          base >= 0 && perSpread >= 0 && Double.isFinite(base + perSpread),
          "an interval's width must be finite and not negative",
          base + " + " + perSpread + " * spread");
    }

    public double reach(double spread) {
      return base + perSpread * spread;
    }
  }

  public Calibration {
    for (double temperature : temperatures.values()) {
      require(
          temperature > 0 && Double.isFinite(temperature),
          "a temperature must be finite and above 0",
          temperature);
    }
    temperatures = Collections.unmodifiableMap(new TreeMap<>(temperatures));
    intervals = Collections.unmodifiableMap(new TreeMap<>(intervals));
  }
}
