package dev.backprop.kernel;

/** The floating-point type in which numbers are stored and arithmetic is done. */
public enum Precision {
  FLOAT32(Float.BYTES),
  FLOAT64(Double.BYTES);

  private final int bytes;

  Precision(int bytes) {
    this.bytes = bytes;
  }

  /** The size of one number. */
  public int bytes() {
    return bytes;
  }

  /** Internal: the columns in a panel of a wide {@link PanelMatrix}, which fill one cache line. */
  public int panelLanes() {
    return this == FLOAT32 ? 16 : 8;
  }
}
