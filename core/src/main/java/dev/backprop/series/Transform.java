package dev.backprop.series;

import dev.backprop.util.BadInputException;
import java.util.Locale;

/** The scale on which a target is forecast. Swings that grow with the level call for one. */
public enum Transform {
  NONE,
  /** For values that are not negative. */
  SQRT,
  /** For positive values. */
  LOG;

  /** Keeps the far end of a very long band finite. */
  private static final double LARGEST_EXPONENT = 700;

  /** The transform of this name, in any letter case. */
  public static Transform named(String name) {
    for (Transform transform : values()) {
      if (transform.name().equalsIgnoreCase(name.strip())) {
        return transform;
      }
    }
    throw new BadInputException("the transform must be none, sqrt or log, but was '" + name + "'");
  }

  boolean accepts(double value) {
    return this == NONE || (this == SQRT ? value >= 0 : value > 0);
  }

  double apply(double value) {
    return switch (this) {
      case NONE -> value;
      case SQRT -> Math.sqrt(value);
      case LOG -> Math.log(value);
    };
  }

  double invert(double value) {
    return switch (this) {
      case NONE -> value;
      case SQRT -> value < 0 ? 0 : value * value;
      case LOG -> Math.exp(Math.min(value, LARGEST_EXPONENT));
    };
  }

  /** The name of a transformed column, such as {@code log(price)}. */
  String label(String column) {
    return this == NONE ? column : this + "(" + column + ")";
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
