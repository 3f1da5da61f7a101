package dev.backprop.net;

import dev.backprop.kernel.Precision;

/**
 * What an {@link Engine} works on.
 *
 * @param truncation the time steps through which a gradient flows back
 */
record Job(Network network, Samples samples, Goal goal, int threads, int truncation) {
  /** The multiply-adds of a forward pass that are worth a thread. */
  private static final double WORK_PER_THREAD = 80_000;

  /** Numbers of data up to which a copy is kept in the kernels' layout. */
  private static final double CACHED_NUMBERS = 2e6;

  /** The time steps that a pass holds when no gradient needs them all. */
  private static final int WINDOW = 32;

  Precision precision() {
    return samples.precision();
  }

  static boolean timed(Network network, Samples samples) {
    return network.memory() > 0 || samples.longest() > 1;
  }

  boolean timed() {
    return timed(network, samples);
  }

  /**
   * The steps in a window. Moving on to the next one copies the past, so it is at least as long.
   */
  static int window(Network network, Samples samples) {
    return Math.min(samples.longest(), Math.max(WINDOW, network.memory()));
  }

  static int slots(Network network, double rows, int threads) {
    // An activation costs about as much as 16 multiply-adds.
    double work = network.weightCount();
    for (Block block : network.blocks()) {
      work += 16.0 * block.width();
    }
    return (int) Math.max(1, Math.min(threads, rows * work / WORK_PER_THREAD));
  }

  /** The threads that a pass over this many cases can keep busy. */
  int slots(int cases) {
    return slots(network, (double) cases * samples.longest(), threads);
  }

  boolean smallEnoughToCache() {
    return (double) samples.count() * (network.inputs() + 2 * network.outputs()) <= CACHED_NUMBERS;
  }
}
