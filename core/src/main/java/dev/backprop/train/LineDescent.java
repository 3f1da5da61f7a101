package dev.backprop.train;

import dev.backprop.util.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each epoch searches along a {@link Direction} for a step that meets a {@link StepRule}. */
final class LineDescent extends GradientSearch {
  private final Direction chooser;
  private final LineSearch line;
  private final double[] direction;
  private final double[] moved;
  private final double[] turned;

  /** The last step's length times its first slope; 0 when the direction is steepest descent. */
  private double lastPromise;

  private double lastLength;
  private boolean stalled;

  LineDescent(Problem problem, Trainer<?> trainer, Direction chooser) {
    super(problem);
    this.chooser = chooser;
    direction = new double[weights.length];
    moved = new double[weights.length];
    turned = new double[weights.length];
    line = new LineSearch(this, direction, trainer);
  }

  @Override
  void step(int epoch) {
    if (!(lastPromise < 0 && descend())) {
      // What was learned leads nowhere, so start again from steepest descent.
      chooser.forget();
      lastPromise = 0;
      Vectors.scale(-1, gradient, direction);
      stalled = !descend();
    }
  }

  private boolean descend() {
    double slope = Vectors.dot(gradient, direction);
    if (!(slope < 0)) {
      return false;
    }
    // A direction with no length of its own is tried as far as promises the last step's fall.
    double guess =
        chooser.hasLength() ? 1 : lastPromise < 0 ? lastPromise / slope : 1 / gradientNorm;
    double length = line.search(guess, slope);
    if (length == 0) {
      return false;
    }
    Vectors.addScaled(trial, -1, weights, moved);
    Vectors.addScaled(trialGradient, -1, gradient, turned);
    accept(line.loss());
    lastPromise = length * slope;
    lastLength = Vectors.norm(moved);
    chooser.next(moved, turned, gradient, direction);
    return true;
  }

  @Override
  @Nullable Stop stall() {
    return stalled ? Stop.STEP : null;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("direction", direction);
    lastPromise = state.number("promise", lastPromise);
    stalled = state.flag("stalled", stalled);
    chooser.exchange(state);
  }

  @Override
  List<String> details() {
    return List.of("step");
  }

  @Override
  double detail(int index) {
    return lastLength;
  }
}
