package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import java.util.random.RandomGenerator;

/**
 * MATLAB's default random stream: the Mersenne Twister MT19937 (Matsumoto and Nishimura, 1998).
 * {@link #nextDouble} gives the numbers of {@code rand}. Use it from one thread at a time.
 */
public final class MatlabRandom implements RandomGenerator {
  /** The number of 32-bit words in the state. */
  public static final int WORDS = 624;

  private static final int SHIFT = 397;
  private static final int DEFAULT_SEED = 5489;

  private final int[] words;
  private int used;

  /** The stream as it is when MATLAB starts. */
  public MatlabRandom() {
    this(0);
  }

  /** The stream after {@code rng(seed)}. */
  public MatlabRandom(long seed) {
    require(seed >= 0 && seed < 1L << 32, "the seed must be from 0 to 2^32 - 1", seed);
    words = new int[WORDS];
    words[0] = seed == 0 ? DEFAULT_SEED : (int) seed;
    for (int i = 1; i < WORDS; i++) {
      words[i] = 1812433253 * (words[i - 1] ^ (words[i - 1] >>> 30)) + i;
    }
    used = WORDS;
  }

  /** Continues from a saved state: its {@link #words}, and how many of them are {@link #used}. */
  public MatlabRandom(int[] words, int used) {
    require(words.length == WORDS, "the state must have " + WORDS + " words", words.length);
    require(used >= 0 && used <= WORDS, "the position must be from 0 to " + WORDS, used);
    this.words = words.clone();
    this.used = used;
  }

  public int[] words() {
    return words.clone();
  }

  public int used() {
    return used;
  }

  @Override
  public int nextInt() {
    if (used == WORDS) {
      twist();
    }
    int bits = words[used++];
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return bits ^ (bits >>> 18);
  }

  private void twist() {
    for (int i = 0; i < WORDS; i++) {
      int joined = (words[i] & 0x80000000) | (words[(i + 1) % WORDS] & 0x7fffffff);
      words[i] = words[(i + SHIFT) % WORDS] ^ (joined >>> 1) ^ ((joined & 1) * 0x9908b0df);
    }
    used = 0;
  }

  @Override
  public long nextLong() {
    return ((long) nextInt() << 32) | Integer.toUnsignedLong(nextInt());
  }

  /** 27 bits of one word above 26 of the next. */
  @Override
  public double nextDouble() {
    int high = nextInt() >>> 5;
    int low = nextInt() >>> 6;
    return (((long) high << 26) | low) * 0x1p-53;
  }
}
