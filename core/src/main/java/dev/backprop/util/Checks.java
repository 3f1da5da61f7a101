package dev.backprop.util;

import java.util.Locale;

/** Internal: checks of arguments and sizes, with messages in one voice. */
public final class Checks {
  /** The most elements that a JVM allows in one array. */
  public static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  private Checks() {}

  /** Refuses {@code given} unless it is valid. State what is valid, so that NaN fails too. */
  public static void require(boolean valid, String rule, Object given) {
    if (!valid) {
      throw new BadInputException(rule + ", but was " + given);
    }
  }

  public static void requireThreads(int threads) {
    require(threads > 0, "there must be at least one thread", threads);
  }

  /** Refuses, before anything is allocated, a job that cannot fit in what is left of the heap. */
  public static void requireMemory(double bytes, String job, String remedy) {
    if (bytes <= freeHeap()) {
      return;
    }
    if (bytes <= Runtime.getRuntime().maxMemory()) {
      System.gc(); // Garbage counts as used until it is collected.
    }
    if (bytes > freeHeap()) {
      throw new BadInputException(
          "%s needs %s of memory, but only %s is free; %s, or give Java a larger heap (-Xmx)"
              .formatted(job, size(bytes), size(freeHeap()), remedy));
    }
  }

  private static double freeHeap() {
    Runtime runtime = Runtime.getRuntime();
    return 0.9 * runtime.maxMemory() - (runtime.totalMemory() - runtime.freeMemory());
  }

  private static String size(double bytes) {
    return bytes < 1e9
        ? String.format(Locale.ROOT, "%.0f MB", Math.max(0, bytes) / 1e6)
        : String.format(Locale.ROOT, "%,.1f GB", bytes / 1e9);
  }
}
