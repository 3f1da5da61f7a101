package dev.backprop.kernel;

/**
 * Internal: decides by trial whether a short job that is run again and again is faster on one
 * thread. That happens when the cores share no cache, or when other programs hold them. Its answer
 * changes no result, only who computes it.
 */
public final class Governor {
  /** The least time, and the fewest runs, over which a way of running is judged. */
  private static final long WINDOW_NANOS = 300_000;

  private static final int WINDOW_RUNS = 4;

  /** A run this long gains from threads whatever it costs to share its data. */
  private static final long LONG_RUN_NANOS = 500_000;

  private static final int FIRST_WAIT = 8;
  private static final int LONGEST_WAIT = 256;

  private final Team team;
  private boolean together = true;
  private double usualCost;

  /** The windows until the next trial. At 0 the other way warms up, and at -1 it is timed. */
  private int countdown = FIRST_WAIT;

  private int wait = FIRST_WAIT;
  private long began;
  private long nanos;
  private int runs;

  public Governor(Team team) {
    this.team = team;
  }

  public void beginRun() {
    began = team.size() > 1 ? System.nanoTime() : 0;
  }

  public void endRun() {
    if (team.size() == 1) {
      return;
    }
    nanos += System.nanoTime() - began;
    if (++runs >= WINDOW_RUNS && nanos >= WINDOW_NANOS) {
      endWindow((double) nanos / runs);
      nanos = 0;
      runs = 0;
    }
  }

  private void endWindow(double cost) {
    if (countdown > 0) {
      // The lower of the last two, so that one interruption does not start a change.
      usualCost = countdown == 1 ? Math.min(usualCost, cost) : cost;
    } else if (countdown == -1) {
      boolean better = cost < usualCost;
      together ^= better;
      wait = better ? FIRST_WAIT : Math.min(LONGEST_WAIT, 4 * wait);
      countdown = wait + 1;
    }
    countdown--;
    if (cost > LONG_RUN_NANOS && countdown >= 0) {
      together = true;
      countdown = wait;
    }
    team.share(together == (countdown > 0));
  }
}
