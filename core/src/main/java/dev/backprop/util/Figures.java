package dev.backprop.util;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Internal: numbers for people to read, the same in every locale. */
public final class Figures {
  /** A formatter without a locale writes as the root locale does, and loads no locale's data. */
  private static final @Nullable Locale PLAIN = null;

  private Figures() {}

  /**
   * So many significant digits, or all of the whole part, with an exponent only for a very small or
   * large number. The value must be finite.
   */
  public static String significant(double value, int digits) {
    double size = Math.abs(value);
    if (size != 0 && (size < 1e-4 || size >= 1e9)) {
      return String.format(PLAIN, "%." + (digits - 1) + "e", value);
    }
    return size >= Math.pow(10, digits)
        ? Long.toString(Math.round(value))
        : new BigDecimal(value).round(new MathContext(digits)).toPlainString();
  }

  /** So many digits after the point. */
  public static String fixed(double value, int decimals) {
    return String.format(PLAIN, "%." + decimals + "f", value);
  }

  /** Such as {@code 1,030}. */
  public static String count(long count) {
    return String.format(PLAIN, "%,d", count);
  }

  /** Such as {@code 1 row}, {@code 2 classes} and {@code 1,030 rows}. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
  }
}
