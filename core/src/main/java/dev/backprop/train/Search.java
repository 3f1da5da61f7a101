package dev.backprop.train;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A training method under way. It takes steps; {@link Loop} decides everything else. */
abstract class Search {
  final Problem problem;
  final double[] weights;
  double loss = Double.NaN;
  double gradientNorm = Double.NaN;

  Search(Problem problem) {
    this.problem = problem;
    weights = problem.start.clone();
  }

  /** Evaluates the first weights. A resumed search is restored instead. */
  abstract void begin();

  /** Runs one epoch, after {@code epoch} earlier ones. */
  abstract void step(int epoch);

  /** Saves or restores all that the next step depends on. */
  void exchange(State state) {
    state.array("weights", weights);
    loss = state.number("loss", loss);
    gradientNorm = state.number("gradient.norm", gradientNorm);
  }

  /** Roughly the work of a run, counted in forward passes. A gradient takes three. */
  double expectedPasses(int epochs) {
    return 3.0 * epochs;
  }

  /** The present weights, not copied. */
  double[] weights() {
    return weights;
  }

  /** Why no further step is possible, if so. */
  @Nullable Stop stall() {
    return null;
  }

  boolean hasDiverged(int epoch) {
    return !Double.isFinite(loss) || !Double.isFinite(gradientNorm);
  }

  /** Whether the loss is that of the present weights, rather than a mean over the last epoch. */
  boolean knowsItsLoss() {
    return true;
  }

  /** Whether later weights are better even when their loss is higher. */
  boolean prefersLatest() {
    return false;
  }

  /** The names of the search's own columns in the history. */
  List<String> details() {
    return List.of();
  }

  double detail(int index) {
    throw new IndexOutOfBoundsException(index);
  }

  Optional<Evidence> evidence() {
    return Optional.empty();
  }
}
