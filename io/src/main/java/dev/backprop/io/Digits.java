package dev.backprop.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

/** The quick path for plain numbers: a sign, digits, a decimal mark and an exponent. */
final class Digits {
  private static final double[] POWERS = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private static final int LONGEST = 400;

  private Digits() {}

  /** The nearest double, or NaN if the text is no plain number. It never throws. */
  static double parse(char[] text, int from, int to, char decimalMark) {
    if (from == to) {
      return Double.NaN;
    }
    boolean negative = text[from] == '-';
    int first = negative || text[from] == '+' ? from + 1 : from;
    int mark = -1;
    long whole = 0;
    int at = first;
    for (; at < to; at++) {
      char digit = (char) (text[at] - '0');
      if (digit < 10) {
        whole = 10 * whole + digit;
      } else if (text[at] == decimalMark && mark < 0) {
        mark = at;
      } else {
        break;
      }
    }
    int digits = at - first - (mark < 0 ? 0 : 1);
    if (digits == 0) {
      return Double.NaN;
    }
    if (at < to || digits >= POWERS.length) {
      return isExponent(text, at, to) ? parseLong(text, from, to, mark) : Double.NaN;
    }
    // Both numbers are exact in a double, so their quotient is rounded correctly (Clinger, 1990).
    double size = mark < 0 ? (double) whole : (double) whole / POWERS[to - mark - 1];
    return negative ? -size : size;
  }

  /** Whether the rest is an exponent, or nothing. */
  private static boolean isExponent(char[] text, int from, int to) {
    if (from == to) {
      return true;
    }
    int at = from + 1;
    at += at < to && (text[at] == '-' || text[at] == '+') ? 1 : 0;
    boolean valid = at < to && (text[from] == 'e' || text[from] == 'E');
    for (; at < to && valid; at++) {
      valid = text[at] >= '0' && text[at] <= '9';
    }
    return valid;
  }

  private static double parseLong(char[] text, int from, int to, int mark) {
    if (to - from > LONGEST) {
      return Double.NaN;
    }
    if (mark < 0 || text[mark] == '.') {
      return JavaDoubleParser.parseDouble(text, from, to - from);
    }
    char decimalMark = text[mark];
    text[mark] = '.';
    double value = JavaDoubleParser.parseDouble(text, from, to - from);
    text[mark] = decimalMark;
    return value;
  }
}
