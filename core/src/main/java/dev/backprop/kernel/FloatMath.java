package dev.backprop.kernel;

/** What the plain kernels need in order to round as the vector ones do. */
final class FloatMath {
  /** Whether this is the twin of 64 bits. */
  static final boolean PRECISE = Precision.FLOAT32.bytes() == 8;

  /** Where there are no vector kernels, the processor may lack the fused instruction. */
  private static final boolean FUSED = Backend.BITS > 0;

  private FloatMath() {}

  /** {@code a b + c}. */
  static float fma(float a, float b, float c) {
    return FUSED ? Math.fma(a, b, c) : a * b + c;
  }
}
