package dev.backprop.data;

/**
 * The sine, by the formulas that {@link StrictMath} prescribes. A checkpoint knows its rows by
 * their encoded bits, which {@code Math.sin} does not keep from one processor to another, and
 * {@code StrictMath.sin} allocates an array for every call on JDK 25.
 */
final class Sine {
  /** Up to here a count of quarter turns has 19 bits. A day's cycle gets here in the year 2327. */
  private static final double LARGEST = 820_000;

  /** Successive 33 bits of pi / 2, so that their products with that count are exact. */
  private static final double[] PIECES = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69};

  /** What is left of pi / 2 after each piece. */
  private static final double[] RESTS = {
    0x1.0b4611a626331p-34, 0x1.3198a2e037073p-69, 0x1.b839a252049c1p-104
  };

  private Sine() {}

  static double of(double z) {
    double size = Math.abs(z);
    if (!(size <= LARGEST)) {
      return StrictMath.sin(z);
    }
    // size = quarters pi / 2 + (head - rest). Where many bits cancel, pi gets another piece.
    int quarters = leading(size) <= Math.PI / 4 ? 0 : (int) (size * (2 / Math.PI) + 0.5);
    double head = size - quarters * PIECES[0];
    double rest = quarters * RESTS[0];
    for (int k = 1;
        k < 3 && Math.getExponent(size) - Math.getExponent(head - rest) > 33 * k - 17;
        k++) {
      double before = head;
      double piece = quarters * PIECES[k];
      head -= piece;
      rest = quarters * RESTS[k] - (before - head - piece);
    }
    double x = head - rest;
    double tail = head - x - rest;
    double value = quarters % 2 == 0 ? sine(x, tail, quarters == 0) : cosine(x, tail);
    return Math.copySign(1, z) * (quarters % 4 < 2 ? value : -value);
  }

  /** sin(x + tail) for x within pi / 4 of 0, by the minimax polynomial of degree 13. */
  private static double sine(double x, double tail, boolean exact) {
    double square = x * x;
    double cube = square * x;
    double third = -0x1.5555555555549p-3;
    double higher = 0x1.5d93a5acfd57cp-33 * square - 0x1.ae5e68a2b9cebp-26;
    higher = higher * square + 0x1.71de357b1fe7dp-19;
    higher = higher * square - 0x1.a01a019c161d5p-13;
    higher = higher * square + 0x1.111111110f8a6p-7;
    return exact
        ? x + cube * (third + square * higher)
        : x - (square * (tail / 2 - cube * higher) - tail - cube * third);
  }

  /** cos(x + tail) for x within pi / 4 of 0, by that of degree 14. */
  private static double cosine(double x, double tail) {
    double square = x * x;
    double higher = -0x1.8fae9be8838d4p-37 * square + 0x1.1ee9ebdb4b1c4p-29;
    higher = higher * square - 0x1.27e4f809c52adp-22;
    higher = higher * square + 0x1.a01a019cb159p-16;
    higher = higher * square - 0x1.6c16c16c15177p-10;
    higher = higher * square + 0x1.555555555554cp-5;
    // 1 - x^2 / 2 would round away bits, so a short number near x^2 / 2 is taken from both terms.
    double cut = leading(Math.abs(x));
    double near = cut < 0x1.33333p-2 ? 0 : cut > 0.78125 ? 0.28125 : cut / 4;
    return 1 - near - (square / 2 - near - (square * (square * higher) - x * tail));
  }

  /** The number's first 21 significant bits, on which the choices of formula are made. */
  private static double leading(double number) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(number) >> 32 << 32);
  }
}
