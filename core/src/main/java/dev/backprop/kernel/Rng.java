package dev.backprop.kernel;

import java.util.random.RandomGenerator;

/**
 * The SplitMix64 generator (Steele, Lea and Flood, 2014). Its whole state is one number, so it can
 * be saved with a checkpoint, and its draws are the same on every JDK.
 */
public final class Rng implements RandomGenerator {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long state;

  /** Starts from a seed, or continues from a saved {@link #state}. */
  public Rng(long seed) {
    state = seed;
  }

  /** The seed of the {@code index}th independent stream of {@code seed}: an epoch, a fold. */
  public static long derive(long seed, long index) {
    return mix(mix(seed + GOLDEN_GAMMA) + index * GOLDEN_GAMMA);
  }

  public long state() {
    return state;
  }

  /** Starts again from a seed, without allocating. */
  public void reseed(long seed) {
    state = seed;
  }

  @Override
  public long nextLong() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }

  @Override
  public double nextDouble() {
    return (nextLong() >>> 11) * 0x1p-53;
  }

  /** Uniform below {@code bound}, with a bias under 2^-32. */
  @Override
  public int nextInt(int bound) {
    return (int) Math.multiplyHigh(nextLong() >>> 1, 2L * bound);
  }

  /** A standard normal draw, by Marsaglia's polar method. */
  @Override
  public double nextGaussian() {
    while (true) {
      double x = 2 * nextDouble() - 1;
      double y = 2 * nextDouble() - 1;
      double square = x * x + y * y;
      if (square < 1 && square > 0) {
        return x * Math.sqrt(-2 * StrictMath.log(square) / square);
      }
    }
  }

  /** Puts {@code values} in a uniformly random order. */
  public void shuffle(int[] values) {
    for (int last = values.length - 1; last > 0; last--) {
      int other = nextInt(last + 1);
      int value = values[other];
      values[other] = values[last];
      values[last] = value;
    }
  }

  static long mix(long bits) {
    long z = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
