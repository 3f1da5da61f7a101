package dev.backprop.kernel;

/** Internal: random masks that leave units out, and scale the rest so that the mean is kept. */
public final class Dropout {
  private static final int LEVELS = 1 << 16;

  private final int threshold;
  private final float scale;

  /** Masks that are zero with this chance, rounded to a multiple of 2^-16. */
  public Dropout(double chance) {
    threshold = Math.min(LEVELS - 1, (int) Math.round(chance * LEVELS));
    scale = (float) LEVELS / (LEVELS - threshold);
  }

  /** Fills a panel with the mask that belongs to a seed. */
  public void fill(PanelMatrix mask, int panel, long seed) {
    int at = mask.at(panel);
    int count = mask.rows * mask.lanes;
    for (int i = 0; i < count; i += 4) { // A panel has spare room for the last four.
      long bits = Rng.mix(seed + i);
      mask.write(at + i, keep(bits));
      mask.write(at + i + 1, keep(bits >>> 16));
      mask.write(at + i + 2, keep(bits >>> 32));
      mask.write(at + i + 3, keep(bits >>> 48));
    }
  }

  // A branch here would be mispredicted as often as a unit is dropped.
  private float keep(long bits) {
    int kept = (threshold - 1 - ((int) bits & (LEVELS - 1))) >> 31;
    return Float.intBitsToFloat(Float.floatToRawIntBits(scale) & kept);
  }
}
