package dev.backprop.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers and lists as a reader wants them, the same in every locale. */
final class Prose {
  private Prose() {}

  /** Three significant digits, or all of the whole part. */
  static String number(double value) {
    return number(value, 3);
  }

  static String number(double value, int digits) {
    double size = Math.abs(value);
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "n/a" : value > 0 ? "∞" : "-∞";
    } else if (size != 0 && (size < 1e-4 || size >= 1e12)) {
      return String.format(Locale.ROOT, "%." + (digits - 1) + "e", value);
    } else if (size >= Math.pow(10, digits)) {
      return count(Math.round(value));
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
    return rounded.stripTrailingZeros().toPlainString();
  }

  /** A share from 0 to 1. One that is short of all or above none is never rounded to them. */
  static String percent(double share) {
    if (!Double.isFinite(share)) {
      return "n/a";
    }
    String text = String.format(Locale.ROOT, "%.1f", 100 * share);
    if (text.equals("100.0") && share < 1) {
      return ">99.9%";
    }
    return text.equals("0.0") && share > 0 ? "<0.1%" : text.replace(".0", "") + "%";
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as {@code 1 row}, {@code 2 classes} and {@code 1,030 rows}. */
  static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
  }

  /** Such as {@code a, b and c}, or {@code a, b, c and 7 more}. */
  static String list(List<String> names, String conjunction) {
    int last = names.size() > 4 ? 3 : names.size() - 1;
    if (last < 1) {
      return String.join("", names);
    }
    String end = names.size() > 4 ? count(names.size() - last) + " more" : names.get(last);
    return String.join(", ", names.subList(0, last)) + " " + conjunction + " " + end;
  }
}
