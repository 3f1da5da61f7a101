package dev.backprop.dynamics;

import java.util.List;

/**
 * How a system's long-term behaviour changes with one parameter.
 *
 * @param variable the variable or output whose values are given
 * @param slices one for each value of the parameter, in order
 * @param points where a fixed point, or a short cycle of a discrete system, changes its stability
 */
public record Bifurcations(
    String parameter, String variable, List<Slice> slices, List<Point> points) {
  /**
   * The system at one value of the parameter.
   *
   * @param kind where the run from the system's start goes
   * @param time when it was seen to have settled, ended or blown up
   * @param period that of its cycle, or 0
   * @param visited the values that it keeps taking; in continuous time, their peaks and troughs
   * @param fixedPoints all that were found, stable or not
   */
  public record Slice(
      double parameter,
      Attractor.Kind kind,
      double time,
      double period,
      List<Double> visited,
      List<Branch> fixedPoints) {}

  /** A fixed point: the variable's value there, and its stability. */
  public record Branch(double value, Stability stability) {}

  /**
   * A bifurcation.
   *
   * @param period that of the orbit which changes: 1 for a fixed point
   * @param value the variable's value on that orbit
   */
  public record Point(double parameter, Kind kind, int period, double value) {}

  /** The kinds of bifurcation, which the eigenvalue that crosses over tells apart. */
  public enum Kind {
    /** Two orbits meet and vanish: a saddle-node. */
    FOLD,
    /** An orbit goes on, but trades stability with others: a pitchfork or a transcritical point. */
    BRANCH,
    /** An oscillation begins or ends; in discrete time, a Neimark-Sacker point. */
    HOPF,
    PERIOD_DOUBLING
  }

  public Bifurcations {
    slices = List.copyOf(slices);
    points = List.copyOf(points);
  }
}
