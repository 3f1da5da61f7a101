package dev.backprop.kernel;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Runs independent jobs, such as restarts, folds and episodes, one to a core. */
public final class Parallel {
  private Parallel() {}

  /**
   * Runs jobs 0 to {@code jobs - 1}, and returns when all have ended. Once one fails no more begin,
   * and the failure of the lowest job is thrown here.
   */
  public static void forEach(int jobs, int threads, IntConsumer job) {
    int slots = Math.max(1, Math.min(jobs, threads));
    AtomicInteger next = new AtomicInteger();
    AtomicReferenceArray<Throwable> failures = new AtomicReferenceArray<>(jobs);
    new Team(slots, false)
        .run(
            slots,
            slot -> {
              for (int index; (index = next.getAndIncrement()) < jobs; ) {
                try {
                  job.accept(index);
                } catch (Throwable e) {
                  failures.set(index, e);
                  next.set(jobs);
                }
              }
            });
    for (int index = 0; index < jobs; index++) {
      rethrow(failures.get(index));
    }
  }

  static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw new UndeclaredThrowableException(failure, failure.toString());
    }
  }
}
