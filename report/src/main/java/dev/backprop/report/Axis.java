package dev.backprop.report;

import java.util.HashMap;
import java.util.Map;

/** An axis of a {@link Plot}. Unless it is told otherwise, it spans the data. */
final class Axis {
  private final Map<String, Object> spec = new HashMap<>();

  private Axis(String title, String scale) {
    spec.put("title", title);
    spec.put("scale", scale);
  }

  static Axis of(String title) {
    return new Axis(title, "linear");
  }

  /** For whole numbers, such as epochs, rows and years. */
  static Axis counting(String title) {
    return new Axis(title, "whole");
  }

  /** Logarithmic if the values are positive and span more than a few tens. */
  static Axis wide(String title) {
    return new Axis(title, "log");
  }

  /** Milliseconds since 1970, shown as dates. */
  static Axis dates(String title) {
    return new Axis(title, "time");
  }

  /** Shares from 0 to 1, shown as percentages. */
  static Axis share(String title) {
    return new Axis(title, "percent").within(0, 1);
  }

  Axis within(double min, double max) {
    spec.put("min", min);
    spec.put("max", max);
    return this;
  }

  /** Spans at least this range, and ends at round numbers. */
  Axis covering(double low, double high) {
    spec.put("covering", new double[] {low, high});
    return this;
  }

  Map<String, Object> spec() {
    return spec;
  }
}
