package dev.backprop.kernel;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Internal: runs the slots of a short job side by side, with no allocation. The caller takes slot
 * 0, and any slot that no worker has begun by then, so a busy machine costs little. One thread uses
 * a team at a time.
 */
public final class Team {
  private final @Nullable Worker[] hired;

  private final boolean brief;
  private boolean shares = true;

  /** A team for jobs of up to this many slots. */
  public Team(int slots) {
    this(slots, true);
  }

  /** A team whose jobs are brief, or else long enough to be worth a thread from the start. */
  Team(int slots, boolean brief) {
    this.brief = brief;
    hired = new Worker[slots];
  }

  int size() {
    return hired.length;
  }

  /** Sets whether workers are asked at all. */
  void share(boolean shares) {
    this.shares = shares;
  }

  /** Runs slots 0 to {@code slots - 1}, and returns when all have ended. */
  public void run(int slots, IntConsumer job) {
    if (slots == 1 || !shares || (brief && Warmup.needsOtherCores())) {
      for (int slot = 0; slot < slots; slot++) {
        job.accept(slot);
      }
      return;
    }
    for (int slot = 1; slot < slots; slot++) {
      hired[slot] = Worker.offer(job, slot);
    }
    try {
      job.accept(0);
      for (int slot = 1; slot < slots; slot++) {
        Worker worker = hired[slot];
        if (worker == null || worker.withdraw()) {
          hired[slot] = null;
          job.accept(slot);
        }
      }
    } finally {
      awaitAll(slots);
    }
  }

  private void awaitAll(int slots) {
    Throwable failure = null;
    for (int slot = 1; slot < slots; slot++) {
      Worker worker = hired[slot];
      hired[slot] = null;
      Throwable thrown = worker == null ? null : worker.await();
      failure = failure == null ? thrown : failure;
    }
    Parallel.rethrow(failure);
  }

  /** Where part {@code index} starts when {@code count} things are cut into even parts. */
  public static int cut(int count, int parts, int index) {
    return (int) ((long) count * index / parts);
  }
}
