package dev.backprop.data;

import static dev.backprop.data.Dates.DAY;

import dev.backprop.data.Spelling.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The many spellings of dates and times, for {@link Dates}. */
final class DatePatterns {
  private static final String CLOCK =
      "(\\d{1,2})[:.](\\d\\d)(?:[:.](\\d\\d(?:[.,]\\d{1,9})?))? ?(?:([ap])\\.?m\\.?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern DATE_AND_TIME =
      Pattern.compile(
          "(.{6,}?)(?:t|,? +(?:at )?)"
              + CLOCK
              + " ?(?:z|utc|gmt)?(?:([+-]\\d\\d)(?::?(\\d\\d))?)?");
  private static final Pattern WEEKDAY =
      Pattern.compile("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +");
  private static final Pattern DIGITS =
      Pattern.compile("(\\d{1,4})([-/.]) ?(\\d{1,2})\\2 ?(\\d{1,4})\\.?");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:[-/m]|年)(\\d\\d?)(?:月(?:(\\d\\d?)日)?)?");
  private static final Pattern PACKED = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)");
  private static final Pattern MONTH_YEAR = Pattern.compile("(\\d\\d?)[-/](\\d{4})");
  private static final Pattern QUARTER =
      Pattern.compile("(\\d{4})[- ]?q([1-4])|q([1-4])[-/ ](\\d{4})");
  private static final Pattern NAMED_MONTH =
      Pattern.compile(
          "(?:(\\d{1,4})(?:st|nd|rd|th)?[-/. ]*)?([a-z]{3,9})[-/., ]*"
              + "(?:(\\d\\d?)(?:st|nd|rd|th)?[-/, ]+)?(\\d{1,4})?");

  private DatePatterns() {}

  static double parse(String text, DateOrder order) {
    if (text.length() > 60) {
      return Double.NaN;
    }
    String date = Words.narrow(text).strip().toLowerCase(Locale.ROOT);
    date = WEEKDAY.matcher(date).replaceFirst("");
    double seconds = 0;
    Matcher both = DATE_AND_TIME.matcher(date);
    if (both.matches()) {
      date = both.group(1);
      seconds = clock(both, 2);
      if (both.group(6) != null) {
        int minutes = 60 * Math.abs(part(both, 6)) + part(both, 7);
        seconds -= (both.group(6).startsWith("-") ? -60.0 : 60.0) * minutes;
      }
    }
    try {
      LocalDate day = day(date, order);
      return day == null ? Double.NaN : (double) day.toEpochDay() * DAY + seconds;
    } catch (DateTimeException noSuchDay) {
      return Double.NaN;
    }
  }

  static double parseTime(String text) {
    Matcher time = TIME.matcher(Words.narrow(text).strip().toLowerCase(Locale.ROOT));
    boolean spelled =
        time.matches() && (text.contains(":") || time.group(3) != null || time.group(4) != null);
    return spelled ? clock(time, 1) : Double.NaN;
  }

  private static double clock(Matcher time, int first) {
    int hour = part(time, first);
    int minute = part(time, first + 1);
    String secondText = time.group(first + 2);
    double second = secondText == null ? 0 : Double.parseDouble(secondText.replace(',', '.'));
    String half = time.group(first + 3);
    if (minute > 59 || second >= 61 || (half != null && hour > 12)) {
      return Double.NaN;
    }
    if (half != null) {
      hour = hour % 12 + (half.equals("p") ? 12 : 0);
    }
    double seconds = 3600.0 * hour + 60.0 * minute + second;
    return seconds <= DAY ? seconds : Double.NaN;
  }

  private static @Nullable LocalDate day(String text, DateOrder order) {
    Matcher m = DIGITS.matcher(text);
    if (m.matches()) {
      if (m.group(1).length() == 4 || order == DateOrder.YMD) {
        return LocalDate.of(year(m.group(1)), part(m, 3), part(m, 4));
      }
      // Nobody puts the month first with dots.
      boolean dayFirst =
          order == DateOrder.DMY || (order == DateOrder.AUTO && m.group(2).equals("."));
      if (order == DateOrder.AUTO && !dayFirst) {
        return null;
      }
      return LocalDate.of(year(m.group(4)), part(m, dayFirst ? 3 : 1), part(m, dayFirst ? 1 : 3));
    }
    if (m.usePattern(YEAR_FIRST).matches() || m.usePattern(PACKED).matches()) {
      return LocalDate.of(part(m, 1), part(m, 2), m.group(3) == null ? 1 : part(m, 3));
    }
    if (m.usePattern(MONTH_YEAR).matches()) {
      return LocalDate.of(part(m, 2), part(m, 1), 1);
    }
    if (m.usePattern(QUARTER).matches()) {
      return LocalDate.of(part(m, 1) + part(m, 4), 3 * (part(m, 2) + part(m, 3)) - 2, 1);
    }
    return m.usePattern(NAMED_MONTH).matches() ? dayOfNamedMonth(m) : null;
  }

  private static @Nullable LocalDate dayOfNamedMonth(Matcher m) {
    String before = m.group(1);
    String last = m.group(4);
    for (Month month : Month.values()) {
      if (!month.name().regionMatches(true, 0, m.group(2), 0, m.group(2).length())) {
        continue;
      }
      if (before != null && before.length() == 4 && m.group(3) == null) {
        return LocalDate.of(part(m, 1), month, last == null ? 1 : part(m, 4));
      }
      if (last != null && (before == null || m.group(3) == null)) {
        boolean hasDay = before != null || m.group(3) != null;
        return LocalDate.of(year(last), month, hasDay ? part(m, 1) + part(m, 3) : 1);
      }
    }
    return null;
  }

  /** Two digits stand for 1930 to 2029, as they do in spreadsheets. */
  private static int year(String digits) {
    int year = Integer.parseInt(digits);
    if (digits.length() % 2 != 0) {
      throw new DateTimeException("a year has two or four digits");
    }
    return digits.length() == 4 ? year : year + (year < 30 ? 2000 : 1900);
  }

  private static int part(Matcher matcher, int group) {
    String digits = matcher.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
