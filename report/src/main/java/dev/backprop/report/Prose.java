package dev.backprop.report;

import dev.backprop.util.Figures;
import java.util.List;

/** Numbers and lists as a reader wants them, the same in every locale. */
final class Prose {
  private Prose() {}

  /** Three significant digits, or all of the whole part. */
  static String number(double value) {
    return number(value, 3);
  }

  static String number(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "n/a" : value > 0 ? "∞" : "-∞";
    }
    if (Math.abs(value) >= Math.pow(10, digits) && Math.abs(value) < 1e12) {
      return Figures.count(Math.round(value));
    }
    // A sentence, unlike a column, has no use for zeros at the end of a fraction.
    return Figures.significant(value, digits).replaceFirst("\\.0+$|(\\.\\d*[1-9])0+$", "$1");
  }

  /** A share from 0 to 1. One that is short of all or above none is never rounded to them. */
  static String percent(double share) {
    if (!Double.isFinite(share)) {
      return "n/a";
    }
    String text = Figures.fixed(100 * share, 1);
    if (text.equals("100.0") && share < 1) {
      return ">99.9%";
    }
    return text.equals("0.0") && share > 0 ? "<0.1%" : text.replace(".0", "") + "%";
  }

  /** Such as {@code a, b and c}, or {@code a, b, c and 7 more}. */
  static String list(List<String> names, String conjunction) {
    int last = names.size() > 4 ? 3 : names.size() - 1;
    if (last < 1) {
      return String.join("", names);
    }
    String end = names.size() > 4 ? Figures.count(names.size() - last) + " more" : names.get(last);
    return String.join(", ", names.subList(0, last)) + " " + conjunction + " " + end;
  }
}
