package dev.backprop.kernel;

/**
 * Internal: decides when a process turns from the plain kernels to the vector ones. Those are very
 * slow for the half second that the JIT takes to compile them, in which the plain ones finish a
 * small job. The choice changes no result.
 */
public final class Warmup {
  private static final long PLAIN_NANOS = Long.getLong("backprop.plainMillis", 300) * 1_000_000;

  /** The multiply-adds that the plain kernels do in about that time. */
  private static final double PLAIN_WORK = 3.0 * PLAIN_NANOS;

  private static final long COMPILING_NANOS = 400_000_000;
  private static final long FIRST_USE = System.nanoTime();

  private static double expectedWork;
  private static volatile long beganAt;
  private static volatile boolean begun;
  private static volatile boolean over = Runtime.getRuntime().availableProcessors() > 3;

  private Warmup() {}

  /** Announces a job of this many multiply-adds, so that a large one starts on vectors. */
  public static void expect(double work) {
    if (!begun) {
      add(work);
    }
  }

  private static synchronized void add(double work) {
    expectedWork += work;
    if (!begun && expectedWork >= PLAIN_WORK) {
      beganAt = System.nanoTime();
      begun = true;
    }
  }

  /** Whether the vector kernels are in use. */
  static boolean hasBegun() {
    if (!begun && System.nanoTime() - FIRST_USE >= PLAIN_NANOS) {
      expect(PLAIN_WORK);
    }
    return begun;
  }

  /** Whether the JIT still needs a small machine's other cores more than a brief job does. */
  static boolean needsOtherCores() {
    if (!over && hasBegun() && System.nanoTime() - beganAt > COMPILING_NANOS) {
      over = true;
    }
    return !over;
  }
}
