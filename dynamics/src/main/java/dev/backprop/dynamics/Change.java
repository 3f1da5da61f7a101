package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

/** A parameter, such as an input, that takes a new value during a run, from {@code time} on. */
public record Change(double time, String parameter, double value) {
  public Change {
    require(time >= 0 && Double.isFinite(time), "the time of a change must be 0 or more", time);
  }
}
