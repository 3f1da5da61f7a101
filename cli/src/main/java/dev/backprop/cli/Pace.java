package dev.backprop.cli;

/** Estimates the time left from the later part of the work so far, as the start is slow. */
final class Pace {
  /** Until then the JVM is still compiling. */
  private static final double WARM_UP_SECONDS = 1;

  private record Point(double done, double seconds) {}

  private static final Point START = new Point(0, 0);

  private Point base = START;
  private Point nextBase = START;
  private Point latest = START;

  /** Takes the fraction that is done after so many seconds. A step back starts another job. */
  void record(double done, double seconds) {
    if (done < latest.done || seconds < latest.seconds) {
      base = START;
      nextBase = START;
    }
    latest = new Point(done, seconds);
    if (done > nextBase.done && seconds >= Math.max(WARM_UP_SECONDS, 2 * nextBase.seconds)) {
      base = nextBase;
      nextBase = latest;
    }
  }

  /** NaN while it is too early to say. */
  double secondsLeft() {
    return base.equals(START)
        ? Double.NaN
        : (1 - latest.done) * (latest.seconds - base.seconds) / (latest.done - base.done);
  }
}
