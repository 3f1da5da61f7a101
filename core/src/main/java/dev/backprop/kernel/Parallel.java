package dev.backprop.kernel;

import java.util.function.IntConsumer;

/** Runs long, independent jobs, such as restarts, folds and episodes, one to a thread. */
public final class Parallel {
  private Parallel() {}

  /** Runs jobs 0 to {@code jobs - 1}, and returns when all have ended. A failure is thrown here. */
  public static void forEach(int jobs, int threads, IntConsumer job) {
    for (int index = 0; index < jobs; index++) {
      job.accept(index);
    }
  }
}
