package dev.backprop.data;

import dev.backprop.util.BadInputException;

/**
 * One of a network's numbers, made from one of the user's: {@code shape((x - center) * gain +
 * shift)}. Every scaling, bin and calendar cycle has this form, so an exporter prints just this.
 * MATLAB's {@code mapminmax} is {@code linear(xoffset, gain, ymin)}.
 */
public record Feature(double center, double gain, double shift, Shape shape) {
  /** The number as it is. */
  public static final Feature IDENTITY = linear(0, 1, 0);

  /** What is done to z, the scaled number. */
  public enum Shape {
    /** z. */
    LINEAR,
    /** z / sqrt(1 + (z / 3)^2), which stays between -3 and 3. */
    SOFT_CLIP,
    /** z, held between -1 and 1. */
    CLIP,
    /** sin z. */
    SINE
  }

  public Feature {
    if (!(Double.isFinite(center) && Double.isFinite(gain) && Double.isFinite(shift))) {
      throw new BadInputException(
          "a scaling must be finite, but was (x - " + center + ") * " + gain + " + " + shift);
    }
  }

  public static Feature linear(double center, double gain, double shift) {
    return new Feature(center, gain, shift, Shape.LINEAR);
  }

  /** Whether it leaves a number as it is. */
  public boolean isIdentity() {
    return center == 0 && gain == 1 && shift == 0 && shape == Shape.LINEAR;
  }

  public double apply(double x) {
    double z = (x - center) * gain + shift;
    if (shape == Shape.LINEAR) {
      return z;
    }
    if (shape == Shape.SOFT_CLIP) {
      return Math.abs(z) > 1e100 ? Math.copySign(3, z) : z / Math.sqrt(1 + z * z / 9);
    }
    return shape == Shape.CLIP ? Math.max(-1, Math.min(1, z)) : Sine.of(z);
  }

  /** The x that a linear feature maps to {@code y}. With a gain of 0 it is the center. */
  public double invert(double y) {
    return gain == 0 ? center : (y - shift) / gain + center;
  }
}
