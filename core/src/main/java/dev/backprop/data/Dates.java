package dev.backprop.data;

import dev.backprop.data.Spelling.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;

/** Dates and times of day as people write them. They are held as seconds since 1970, in UTC. */
public final class Dates {
  /** The seconds in a day. */
  public static final int DAY = 86_400;

  private static final String ISO = "0000-00-00 00:00:00";

  private Dates() {}

  /**
   * The moment that the text spells, or NaN if it spells none. A month or a quarter stands for its
   * first day. With {@code AUTO}, only spellings that need no order are read.
   */
  public static double parse(String text, DateOrder order) {
    double seconds = parseIso(text);
    return Double.isNaN(seconds) ? DatePatterns.parse(text, order) : seconds;
  }

  /** The seconds since midnight that the text spells, or NaN if it spells no time of day. */
  public static double parseTime(String text) {
    return DatePatterns.parseTime(text);
  }

  /** The quick path, for the spelling that large files have. */
  private static double parseIso(String text) {
    boolean timed =
        text.length() == ISO.length() || (text.length() == ISO.length() + 1 && text.endsWith("Z"));
    if (!timed && text.length() != ISO.indexOf(' ')) {
      return Double.NaN;
    }
    int[] parts = new int[6];
    for (int at = 0, part = 0; at < Math.min(text.length(), ISO.length()); at++) {
      char c = text.charAt(at);
      char expected = ISO.charAt(at);
      if (expected == '0' && Numbers.isDigit(c)) {
        parts[part] = 10 * parts[part] + (c - '0');
      } else if (c == expected || (expected == ' ' && c == 'T')) {
        part++;
      } else {
        return Double.NaN;
      }
    }
    try {
      return toSeconds(
          LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]));
    } catch (DateTimeException noSuchMoment) {
      return Double.NaN;
    }
  }

  /** The ISO form, without the time if that is midnight. */
  public static String format(double seconds) {
    LocalDateTime moment = toDateTime(seconds);
    return seconds % DAY == 0
        ? moment.toLocalDate().toString()
        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
  }

  /** The ISO form of a time of day. */
  public static String formatTime(double seconds) {
    LocalTime time = toDateTime(seconds).toLocalTime();
    return seconds == DAY ? "24:00:00" : DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  /** The moment, to the nearest microsecond. */
  public static LocalDateTime toDateTime(double seconds) {
    long micros = Math.round(seconds * 1e6);
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, 1_000_000), 1000 * Math.floorMod(micros, 1_000_000), ZoneOffset.UTC);
  }

  public static double toSeconds(LocalDateTime moment) {
    return moment.toEpochSecond(ZoneOffset.UTC) + moment.get(ChronoField.NANO_OF_SECOND) / 1e9;
  }
}
