package dev.backprop.kernel;

/** What an {@link Elementwise} kernel makes of the numbers x, y and z and constants a, b and c. */
enum Formula {
  /** {@code x y}. */
  PRODUCT,
  /** {@code x y + z}. */
  PRODUCT_SUM,
  /** {@code a x + b y}. */
  COMBINATION,
  /** {@code x (a + b y + c y y)}. */
  QUADRATIC,
  /** {@code y > 0 ? x : a x}. */
  GATE,
  /** {@code x <= 0 ? 0 : x}, which keeps a NaN. */
  RECTIFIER
}
