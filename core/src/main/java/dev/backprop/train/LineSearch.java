package dev.backprop.train;

import dev.backprop.util.Vectors;

/** Finds how far to go along a direction (Nocedal and Wright, 2006, section 3.5). */
final class LineSearch {
  private static final int MAX_TRIALS = 30;

  private final GradientSearch search;
  private final double[] direction;
  private final double sufficientFall;
  private final double flatness;

  /** The lowest point so far that fell enough, and a point on the far side of the minimum. */
  private final Point low = new Point();

  private final Point high = new Point();
  private final Point last = new Point();

  LineSearch(GradientSearch search, double[] direction, Trainer<?> trainer) {
    this.search = search;
    this.direction = direction;
    sufficientFall = trainer.get(Parameter.SUFFICIENT_FALL);
    // Backtracking is the same search, content with any slope.
    flatness =
        trainer.get(Parameter.SEARCH) == StepRule.WOLFE
            ? trainer.get(Parameter.FLATNESS)
            : Double.POSITIVE_INFINITY;
  }

  /** Returns the length of a step, which is then the search's trial; 0 if none lowers the loss. */
  double search(double guess, double slope) {
    low.set(0, search.loss, slope);
    boolean bracketed = false;
    double length = guess;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
      visit(length);
      boolean fell =
          last.loss < low.loss
              && last.loss <= search.loss + sufficientFall * length * slope
              && Double.isFinite(last.loss + last.slope);
      if (!fell) {
        high.set(last);
        bracketed = true;
      } else if (Math.abs(last.slope) <= -flatness * slope) {
        return length;
      } else {
        boolean passedMinimum = last.slope * (last.length - low.length) > 0;
        if (passedMinimum || !bracketed) {
          high.set(low);
        }
        bracketed |= passedMinimum;
        low.set(last);
      }
      length = bracketed ? interpolate() : extrapolate();
    }
    if (low.length > 0) {
      visit(low.length);
    }
    return low.length;
  }

  /** The loss at the step that was returned. */
  double loss() {
    return last.loss;
  }

  private void visit(double length) {
    double loss = search.tryStep(length, direction);
    last.set(length, loss, Vectors.dot(search.trialGradient, direction));
  }

  /** A point well inside the bracket, so that the bracket always shrinks. */
  private double interpolate() {
    double fraction = cubicMinimum(low, high);
    fraction = Double.isNaN(fraction) ? 0.1 : Math.max(0.05, Math.min(0.9, fraction));
    return low.length + fraction * (high.length - low.length);
  }

  /** A point beyond the low one; here the high one is that before it. */
  private double extrapolate() {
    double multiple = cubicMinimum(high, low);
    multiple = multiple > 1 ? Math.max(1.2, Math.min(8, multiple)) : 4;
    return high.length + multiple * (low.length - high.length);
  }

  /** Where the cubic through two points is lowest, with a at 0 and b at 1; NaN if nowhere. */
  private static double cubicMinimum(Point a, Point b) {
    double width = b.length - a.length;
    double first = a.slope * width;
    double second = b.slope * width;
    double mean = first + second - 3 * (b.loss - a.loss);
    double root = Math.sqrt(mean * mean - first * second);
    return 1 - (second + root - mean) / (second - first + 2 * root);
  }

  private static final class Point {
    double length;
    double loss;
    double slope;

    void set(double length, double loss, double slope) {
      this.length = length;
      this.loss = loss;
      this.slope = slope;
    }

    void set(Point other) {
      set(other.length, other.loss, other.slope);
    }
  }
}
