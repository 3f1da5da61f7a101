package dev.backprop.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Set;

/** Numbers as people write them, and as files should hold them. */
public final class Numbers {
  private static final int LONGEST = 400;

  /** Currencies that are written in letters, with a space before or after the amount. */
  private static final Set<String> CURRENCIES =
      Set.of(
          "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN",
          "CZK", "BRL", "Fr.", "kr", "kr.", "zł", "Kč", "Rs", "Rs.", "Rp");

  private Numbers() {}

  /** Text that reads back as the same number, with a dot in any locale, and no ".0". */
  public static String format(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : Double.toString(value);
  }

  /** The number to four significant digits or to a whole number, for people to read. */
  public static String brief(double value) {
    double size = Math.abs(value);
    if (size >= 1000 && size < 1e15) {
      return format(Math.rint(value));
    }
    return Double.isFinite(value)
        ? format(new BigDecimal(value).round(new MathContext(4)).doubleValue())
        : format(value);
  }

  /** The number that the text spells with a decimal point, or NaN if it spells none. */
  public static double parse(String text) {
    return parse(text, '.');
  }

  /**
   * The number that the text spells, or NaN if it spells none. Digits may be grouped, a currency
   * sign may stand at either end, {@code 12%} is 0.12, and {@code (5)} and {@code 5-} are negative.
   */
  public static double parse(String text, char decimalMark) {
    String rest = Words.narrow(text).strip();
    if (rest.isEmpty() || rest.length() > LONGEST) {
      return Double.NaN;
    }
    rest = withoutCurrencyLetters(rest);
    int signs = 0;
    boolean negative = false;
    boolean percent = false;
    int from = 0;
    int to = rest.length();
    while (to - from > 1) {
      char first = rest.charAt(from);
      char last = rest.charAt(to - 1);
      if (first == '-' || first == '+' || (first == '(' && last == ')')) {
        signs++;
        negative = first != '+';
        from++;
        to -= first == '(' ? 1 : 0;
      } else if (isPadding(first)) {
        from++;
      } else if (last == '-') {
        signs++;
        negative = true;
        to--;
      } else if (isPadding(last) || (last == '%' && !percent)) {
        percent |= last == '%';
        to--;
      } else {
        break;
      }
    }
    if (from > 0 && signs == 0 && to - from == 1 && rest.charAt(from) == '-') {
      return 0; // The accounting format writes zero as "$ -".
    }
    double size = signs > 1 ? Double.NaN : unsigned(rest.substring(from, to), decimalMark);
    return (negative ? -size : size) / (percent ? 100 : 1);
  }

  /** Takes the letters off "CHF 5", "5 kr.", "R$ 5" and "-US$5". */
  private static String withoutCurrencyLetters(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = start;
    while (end < text.length() && text.charAt(end) >= 'A' && text.charAt(end) <= 'Z') {
      end++;
    }
    if (end - start > 2 || !text.startsWith("$", end)) {
      int space = text.indexOf(' ');
      if (space < 0) {
        return text;
      }
      if (!CURRENCIES.contains(text.substring(start, space))) {
        int last = text.lastIndexOf(' ');
        return CURRENCIES.contains(text.substring(last + 1)) ? text.substring(0, last) : text;
      }
      end = space;
    }
    return text.substring(0, start).concat(text.substring(end));
  }

  private static boolean isPadding(char c) {
    return c == ' ' || Character.getType(c) == Character.CURRENCY_SYMBOL;
  }

  private static double unsigned(String text, char decimalMark) {
    StringBuilder plain = new StringBuilder();
    int at = wholePart(text, decimalMark, plain);
    if (at < 0) {
      return Double.NaN;
    }
    int digits = plain.length();
    if (at < text.length() && text.charAt(at) == decimalMark) {
      int end = afterDigits(text, at + 1);
      digits += end - at - 1;
      plain.append('.').append(text, at + 1, end);
      at = end;
    }
    if (digits == 0) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "inf", "infinity", "∞" -> Double.POSITIVE_INFINITY;
        default -> Double.NaN;
      };
    }
    if (at + 1 < text.length() && isExponent(text.charAt(at), text.charAt(at + 1))) {
      int start = isDigit(text.charAt(at + 1)) ? at + 1 : at + 2;
      int end = afterDigits(text, start);
      if (end > start) {
        plain.append('e').append(text, at + 1, end);
        at = end;
      }
    }
    return at == text.length() ? Double.parseDouble(plain.toString()) : Double.NaN;
  }

  /** Fortran writes D for E, always with a sign. Without one, 3D2 is somebody's code. */
  private static boolean isExponent(char letter, char next) {
    boolean signed = next == '+' || next == '-';
    return ((letter == 'e' || letter == 'E') && (signed || isDigit(next)))
        || ((letter == 'd' || letter == 'D') && signed);
  }

  /** Copies the digits before the decimal mark and returns their end; -1 for faulty groups. */
  private static int wholePart(String text, char decimalMark, StringBuilder digits) {
    int at = afterDigits(text, 0);
    digits.append(text, 0, at);
    if (at == 0 || at > 3 || at == text.length() || text.charAt(0) == '0') {
      return at;
    }
    char mark = text.charAt(at);
    if (mark == decimalMark || ".,' \u2019".indexOf(mark) < 0) {
      return at;
    }
    int group = 0;
    while (at < text.length() && text.charAt(at) == mark) {
      int end = afterDigits(text, at + 1);
      group = end - at - 1;
      if (group != 3 && !(group == 2 && mark == ',')) { // India writes 12,34,567.
        return -1;
      }
      digits.append(text, at + 1, end);
      at = end;
    }
    return group == 3 ? at : -1;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
