package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the years, months and weeks that a table holds as numbers or labels, not as dates. */
final class Periods {
  private static final Pattern WEEK = Pattern.compile("(?i)(\\d{4})[- ]?W(\\d\\d?)");
  private static final Pattern SPLIT_YEAR = Pattern.compile("(\\d{4})[-/](\\d\\d|\\d{4})");

  private Periods() {}

  /** Labels like 2024-W05 as the weeks' Mondays, and ones like 1998/99 as their first years. */
  static Optional<Column> ofLabels(Column column) {
    if (column.kind().isNumeric()) {
      return Optional.empty();
    }
    return read(column, Periods::weekOf)
        .map(seconds -> Column.dates(column.name(), seconds))
        .or(
            () ->
                read(column, Periods::firstYearOf)
                    .map(years -> Column.numbers(column.name(), years)));
  }

  /** Empty unless every label can be read. */
  private static Optional<double[]> read(Column labels, ToDoubleFunction<String> reader) {
    double[] values = new double[labels.size()];
    for (int row = 0; row < values.length; row++) {
      String label = labels.text(row);
      values[row] = label == null ? Double.NaN : reader.applyAsDouble(label.strip());
      if (label != null && Double.isNaN(values[row])) {
        return Optional.empty();
      }
    }
    return Optional.of(values).filter(all -> Arrays.stream(all).anyMatch(Double::isFinite));
  }

  private static double weekOf(String label) {
    Matcher week = WEEK.matcher(label);
    return week.matches()
        ? monday(Integer.parseInt(week.group(1)), Integer.parseInt(week.group(2)))
        : Double.NaN;
  }

  private static double firstYearOf(String label) {
    Matcher years = SPLIT_YEAR.matcher(label);
    if (!years.matches()) {
      return Double.NaN;
    }
    int first = Integer.parseInt(years.group(1));
    return Integer.toString(first + 1).endsWith(years.group(2)) ? first : Double.NaN;
  }

  /** Whether a column, whatever its name, counts the years up or down one by one. */
  static boolean countsYears(Column column) {
    if (column.kind() != Kind.NUMBER || column.size() < RollingFit.LEAST_VALUES) {
      return false;
    }
    double first = column.number(0);
    double step = column.number(1) - first;
    return Math.abs(step) == 1
        && IntStream.range(0, column.size())
            .allMatch(
                row -> column.number(row) == first + row * step && isYear(first + row * step));
  }

  /**
   * Numbers as dates, if they are years with months or weeks beside them, or are like 20240315,
   * 202403, 2024.03, 3.2024 or a spreadsheet's 45366. Any others stay as they are.
   */
  static Column asDates(Column column, Table table) {
    double[] numbers = column.toNumbers();
    List<IntToDoubleFunction> readings = new ArrayList<>();
    if (TimeColumn.namesYears(column.name())) {
      Optional<Column> days = table.find("day").filter(day -> day.kind() == Kind.NUMBER);
      IntToDoubleFunction day = row -> days.isEmpty() ? 1 : days.get().number(row);
      part(table, "month")
          .ifPresent(
              months ->
                  readings.add(row -> date(numbers[row], months[row], day.applyAsDouble(row))));
      // Weeks beside their months are the finer of the two.
      part(table, "week")
          .filter(weeks -> days.isEmpty() && Arrays.stream(weeks).anyMatch(week -> week > 5))
          .ifPresent(weeks -> readings.add(0, row -> monday(numbers[row], weeks[row])));
      part(table, "quarter")
          .ifPresent(quarters -> readings.add(row -> date(numbers[row], 3 * quarters[row] - 2, 1)));
    }
    if (TimeColumn.namesDates(column.name())) {
      readings.add(row -> ofSerial(numbers[row]));
    }
    readings.add(row -> unpack(numbers[row]));
    readings.add(row -> unpack(100 * numbers[row] + 1));
    // Within one year or one month, these could as well be ordinary decimals.
    if (varies(numbers, Math::floor) && varies(numbers, number -> decimals(number, 10_000))) {
      readings.add(row -> date(Math.floor(numbers[row]), decimals(numbers[row], 100), 1));
      readings.add(row -> date(decimals(numbers[row], 10_000), Math.floor(numbers[row]), 1));
    }
    for (IntToDoubleFunction reading : readings) {
      if (IntStream.range(0, numbers.length)
          .allMatch(
              row -> Double.isNaN(numbers[row]) || !Double.isNaN(reading.applyAsDouble(row)))) {
        return Column.dates(
            column.name(), IntStream.range(0, numbers.length).mapToDouble(reading).toArray());
      }
    }
    return column;
  }

  private static boolean varies(double[] numbers, DoubleUnaryOperator part) {
    var range = Arrays.stream(numbers).map(part).filter(Double::isFinite).summaryStatistics();
    return range.getMax() > range.getMin();
  }

  /** The digits after the point as a whole number below the scale, or NaN if there are more. */
  private static double decimals(double number, int scale) {
    double digits = number % 1 * scale;
    return Math.abs(digits - Math.rint(digits)) < 1e-6 ? Math.rint(digits) : Double.NaN;
  }

  private static Optional<double[]> part(Table table, String name) {
    return table
        .find(name)
        .map(
            column ->
                IntStream.range(0, column.size())
                    .mapToDouble(row -> ordinal(String.valueOf(column.text(row))))
                    .toArray());
  }

  /** The number of a month, a quarter or a week: 3, March, Q3; or -1. */
  private static double ordinal(String text) {
    String word = text.strip().toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (word.length() >= 3 && month.name().startsWith(word)) {
        return month.getValue();
      }
    }
    return word.matches("[QMW]?\\d\\d?") ? Integer.parseInt(word.replaceAll("\\D", "")) : -1;
  }

  /** The seconds of a date written as yyyymmdd, or NaN. */
  private static double unpack(double number) {
    return date(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
  }

  /** The seconds of a spreadsheet's day number, if it falls in 1982 to 2064; else NaN. */
  private static double ofSerial(double days) {
    return days >= 30_000 && days < 60_000
        ? seconds(LocalDate.of(1899, 12, 30)) + Math.rint(days * Dates.DAY)
        : Double.NaN;
  }

  private static boolean isYear(double number) {
    return number >= 1000 && number < 3000 && number % 1 == 0;
  }

  /** The seconds of a date, or NaN if there is no such day. */
  private static double date(double year, double month, double day) {
    try {
      return isYear(year) && month % 1 == 0 && day % 1 == 0
          ? seconds(LocalDate.of((int) year, (int) month, (int) day))
          : Double.NaN;
    } catch (DateTimeException noSuchDay) {
      return Double.NaN;
    }
  }

  /** The seconds at which an ISO week begins, or NaN if there is no such week. */
  private static double monday(double year, double week) {
    if (!isYear(year)) {
      return Double.NaN;
    }
    LocalDate inFirstWeek = LocalDate.of((int) year, 1, 4);
    return inFirstWeek.range(IsoFields.WEEK_OF_WEEK_BASED_YEAR).isValidValue((long) week)
        ? seconds(inFirstWeek.with(DayOfWeek.MONDAY).plusWeeks((long) week - 1))
        : Double.NaN;
  }

  private static double seconds(LocalDate day) {
    return (double) day.toEpochDay() * Dates.DAY;
  }
}
