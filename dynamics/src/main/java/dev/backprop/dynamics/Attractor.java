package dev.backprop.dynamics;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run goes in the long term.
 *
 * @param time when it was seen to have settled, ended or blown up, or when the watch was given up
 * @param period that of a cycle; otherwise 0
 * @param stability that of a fixed point or a cycle; otherwise null
 * @param eigenvalues those of a fixed point, or the multipliers of a cycle, one of which is 1 in
 *     continuous time
 * @param orbit states on it: the point, one lap at even times, or the end of the run
 */
public record Attractor(
    Kind kind,
    double time,
    double period,
    @Nullable Stability stability,
    List<Eigenvalue> eigenvalues,
    List<List<Double>> orbit) {
  /** The ways in which a run can turn out. */
  public enum Kind {
    FIXED_POINT,
    CYCLE,
    /** It did not repeat in the time allowed: chaos, a torus, a drift or a very slow approach. */
    IRREGULAR,
    /** The system ended the run, as an agent does that arrives or fails. */
    ENDED,
    BLOW_UP
  }

  public Attractor {
    eigenvalues = List.copyOf(eigenvalues);
    orbit = orbit.stream().map(List::copyOf).toList();
  }
}
