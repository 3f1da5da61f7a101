package dev.backprop.kernel;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread that every {@link Team} may borrow. There is one for each core but the caller's. A step
 * of training can take less time than waking a thread, so a worker spins a while before it parks.
 */
final class Worker implements Runnable {
  private static final int FREE = 0;
  private static final int CLAIMED = 1;
  private static final int OFFERED = 2;
  private static final int RUNNING = 3;
  private static final int DONE = 4;

  private static final long SPIN_NANOS = 1_000_000;
  private static final int SPINS_BETWEEN_YIELDS = 1024;
  private static final int LONG_WAIT_SPINS = 1 << 18;
  private static final long NAP_NANOS = 100_000;
  private static final Worker[] ALL = new Worker[Runtime.getRuntime().availableProcessors() - 1];

  static {
    for (int i = 0; i < ALL.length; i++) {
      ALL[i] = new Worker();
    }
  }

  private final AtomicInteger state = new AtomicInteger(FREE);
  private volatile boolean parked;

  // The writes and reads of the state order those of these fields.
  private @Nullable Thread thread;
  private @Nullable IntConsumer job;
  private int slot;
  private @Nullable Throwable failure;

  /** Offers a slot to a free worker, the same one each time if it can. Null if all are busy. */
  static @Nullable Worker offer(IntConsumer job, int slot) {
    for (int i = 0; i < ALL.length; i++) {
      Worker worker = ALL[(slot - 1 + i) % ALL.length];
      if (worker.state.compareAndSet(FREE, CLAIMED)) {
        worker.begin(job, slot);
        return worker;
      }
    }
    return null;
  }

  private void begin(IntConsumer job, int slot) {
    this.job = job;
    this.slot = slot;
    if (thread == null) {
      Thread started = new Thread(this, "backprop-worker");
      started.setDaemon(true);
      started.start();
      thread = started;
    }
    state.set(OFFERED);
    if (parked) {
      LockSupport.unpark(thread);
    }
  }

  /** Takes the offer back, unless the work has begun. */
  boolean withdraw() {
    if (state.get() == OFFERED && state.compareAndSet(OFFERED, CLAIMED)) {
      release();
      return true;
    }
    return false;
  }

  /** Waits for the end of the work, frees the worker, and returns what the work threw. */
  @Nullable Throwable await() {
    for (int spins = 1; state.get() != DONE; spins = Math.min(spins + 1, LONG_WAIT_SPINS)) {
      if (spins == LONG_WAIT_SPINS) {
        LockSupport.parkNanos(NAP_NANOS);
      } else {
        pause(spins);
      }
    }
    Throwable thrown = failure;
    failure = null;
    release();
    return thrown;
  }

  private void release() {
    job = null;
    state.setRelease(FREE);
  }

  @SuppressWarnings("ThreadPriorityCheck") // The thread that we wait for may need this very core.
  private static void pause(int spins) {
    if (spins % SPINS_BETWEEN_YIELDS == 0) {
      Thread.yield();
    } else {
      Thread.onSpinWait();
    }
  }

  @Override
  public void run() {
    while (true) {
      awaitOffer();
      if (state.compareAndSet(OFFERED, RUNNING)) {
        try {
          if (job != null) {
            job.accept(slot);
          }
        } catch (Throwable e) { // Other JVM languages throw checked exceptions freely.
          failure = e;
        }
        state.setRelease(DONE);
      }
    }
  }

  private void awaitOffer() {
    long since = 0;
    for (int spins = 1; state.get() != OFFERED; spins++) {
      pause(spins);
      if (spins == SPINS_BETWEEN_YIELDS) {
        since = System.nanoTime();
      } else if (spins % SPINS_BETWEEN_YIELDS == 0 && System.nanoTime() - since > SPIN_NANOS) {
        parked = true;
        if (state.get() != OFFERED) {
          LockSupport.park(this);
        }
        parked = false;
        spins = 0;
      }
    }
  }
}
