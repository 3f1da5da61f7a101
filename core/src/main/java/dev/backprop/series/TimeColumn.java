package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds when each row of a table happened: from one column, or from a date's parts in several. */
final class TimeColumn {
  /** What stands for a column's name to say that the rows are in order and have no times. */
  static final String NONE = "none";

  private static final Set<String> NAMES =
      Set.of(
          "time",
          "t",
          "date",
          "datetime",
          "timestamp",
          "ds",
          "year",
          "yr",
          "quarter",
          "month",
          "week",
          "day",
          "hour",
          "minute",
          "second",
          "seconds",
          "period",
          "step",
          "sample",
          "index");

  private TimeColumn() {}

  /**
   * The times as one column of dates, times of day or numbers.
   *
   * @param choice the column that the user named, if any
   * @param taken the columns that have another part to play
   * @param runs the number of runs, each of which may repeat the times
   */
  static Optional<Column> find(Table table, @Nullable String choice, List<String> taken, int runs) {
    if (choice != null && choice.equalsIgnoreCase(NONE) && table.find(choice).isEmpty()) {
      return Optional.empty();
    }
    Table free = table.without(taken);
    Column column =
        choice == null ? guess(free, runs) : table.column(table.resolve(List.of(choice)).get(0));
    if (column == null) {
      return Optional.empty();
    }
    if (!column.requireSettled().kind().isNumeric()) {
      throw new BadInputException(
          "the time column '%s' holds text such as '%s', which is neither a date nor a number; if the rows are in order, use --time none"
              .formatted(column.name(), column.levels().isEmpty() ? "" : column.levels().get(0)));
    }
    return Optional.of(completed(column, free));
  }

  private static @Nullable Column guess(Table table, int runs) {
    for (Column column : table.columns()) {
      if (column.kind() == Kind.DATE) {
        return column;
      }
    }
    for (Column column : table.columns()) {
      boolean named = NAMES.contains(fold(column.name()));
      if (column.doubt().isPresent() && (named || column.doubt().get().contains("--dates"))) {
        return column;
      }
      if ((column.kind() == Kind.TIME || (named && column.kind() == Kind.NUMBER))
          && 2L * runs * distinct(completed(column, table)) > column.size()) {
        return column;
      }
    }
    return null;
  }

  /** The name without its case or its unit: {@code Time (s)} is {@code time}. */
  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT)
        .replaceFirst("\\s*[(\\[].*|_m?s$", "")
        .replaceAll("[ _-]", "");
  }

  static boolean namesYears(String name) {
    return Set.of("year", "yr").contains(fold(name));
  }

  private static long distinct(Column column) {
    double[] sorted = column.toNumbers();
    Arrays.sort(sorted);
    long count = 0;
    for (int i = 0; i < sorted.length; i++) {
      count += i == 0 || sorted[i] > sorted[i - 1] ? 1 : 0;
    }
    return count;
  }

  /** The column with what the others add to it: a year's month and day, a date's time of day. */
  private static Column completed(Column column, Table table) {
    Column dates = column.kind() == Kind.NUMBER ? asDates(column, table) : column;
    if (dates.kind() != Kind.DATE || distinct(dates) == dates.size()) {
      return dates;
    }
    double[] seconds = dates.toNumbers();
    for (Column other : table.columns()) {
      boolean hours =
          other.kind() == Kind.NUMBER && Set.of("hour", "hr").contains(fold(other.name()));
      if ((hours || other.kind() == Kind.TIME)
          && Arrays.stream(seconds).noneMatch(time -> Math.abs(time % Dates.DAY) > 0)) {
        Arrays.setAll(seconds, row -> seconds[row] + other.number(row) * (hours ? 3600 : 1));
      }
    }
    return Column.dates(dates.name(), seconds);
  }

  /**
   * Numbers as dates, if they are years with months beside them, or are like 202403 or 20240315.
   */
  private static Column asDates(Column column, Table table) {
    double[] numbers = column.toNumbers();
    List<double[]> readings = new ArrayList<>();
    if (namesYears(column.name())) {
      double[] months = months(table);
      if (months != null) {
        double[] days =
            table
                .find("day")
                .filter(day -> day.kind() == Kind.NUMBER)
                .map(Column::toNumbers)
                .orElse(null);
        double[] packed = new double[numbers.length];
        Arrays.setAll(
            packed,
            row -> 10_000 * numbers[row] + 100 * months[row] + (days == null ? 1 : days[row]));
        readings.add(packed);
      }
    }
    readings.add(numbers);
    readings.add(map(numbers, number -> 100 * number + 1));
    for (double[] packed : readings) {
      if (Arrays.stream(packed)
          .allMatch(number -> Double.isNaN(number) || !Double.isNaN(unpack(number)))) {
        return Column.dates(column.name(), map(packed, TimeColumn::unpack));
      }
    }
    return column;
  }

  private static double[] map(double[] values, DoubleUnaryOperator function) {
    return Arrays.stream(values).map(function).toArray();
  }

  private static double @Nullable [] months(Table table) {
    Optional<Column> found = table.find("month").or(() -> table.find("quarter"));
    if (found.isEmpty()) {
      return null;
    }
    Column column = found.get();
    double[] numbers = new double[column.size()];
    Arrays.setAll(numbers, row -> ordinal(String.valueOf(column.text(row))));
    return fold(column.name()).equals("quarter")
        ? map(numbers, quarter -> 3 * quarter - 2)
        : numbers;
  }

  /** The number of a month or a quarter: 3, March, Q3; or -1. */
  private static double ordinal(String text) {
    String word = text.strip().toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (word.length() >= 3 && month.name().startsWith(word)) {
        return month.getValue();
      }
    }
    return word.matches("[QM]?\\d\\d?") ? Integer.parseInt(word.replaceAll("\\D", "")) : -1;
  }

  /** The seconds of a date written as yyyymmdd, or NaN. */
  private static double unpack(double number) {
    if (!(number >= 1000_00_00 && number < 3000_00_00 && number % 1 == 0)) {
      return Double.NaN;
    }
    int digits = (int) number;
    try {
      return (double) LocalDate.of(digits / 10_000, digits / 100 % 100, digits % 100).toEpochDay()
          * Dates.DAY;
    } catch (DateTimeException noSuchDay) {
      return Double.NaN;
    }
  }
}
