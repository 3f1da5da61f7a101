package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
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

  /** The values after which a unit's count starts again. */
  private static final Map<String, Set<Integer>> LAST_OF_CYCLE =
      Map.of(
          "quarter", Set.of(4),
          "month", Set.of(12),
          "week", Set.of(52, 53),
          "day", Set.of(7, 28, 29, 30, 31, 365, 366),
          "hour", Set.of(23, 24),
          "minute", Set.of(59),
          "second", Set.of(59));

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
    column = Periods.ofLabels(column).orElse(column);
    if (!column.requireSettled().kind().isNumeric()) {
      throw new BadInputException(
          "the time column '%s' holds text such as '%s', which is neither a date nor a number; if the rows are in order, use --time none"
              .formatted(column.name(), column.levels().isEmpty() ? "" : column.levels().get(0)));
    }
    return Optional.of(completed(column, free));
  }

  private static @Nullable Column guess(Table table, int runs) {
    for (Column column : table.columns()) {
      if (column.kind() == Kind.DATE || Periods.ofLabels(column).isPresent()) {
        return column;
      }
    }
    for (Column column : table.columns()) {
      boolean named = NAMES.contains(fold(column.name()));
      if (column.doubt().isPresent() && (named || column.doubt().get().contains("--dates"))) {
        return column;
      }
      if (column.kind() == Kind.TIME || (named && column.kind() == Kind.NUMBER)) {
        Column times = completed(column, table);
        if (2L * runs * distinct(times) > column.size() && (runs > 1 || !startsAgain(times))) {
          return column;
        }
      }
    }
    return table.columns().stream().filter(Periods::countsYears).findFirst().orElse(null);
  }

  /** Whether a count such as the month's wraps around, so that sorting by it would be wrong. */
  private static boolean startsAgain(Column column) {
    Set<Integer> lasts = LAST_OF_CYCLE.getOrDefault(fold(column.name()), Set.of());
    if (column.kind() != Kind.NUMBER || lasts.isEmpty()) {
      return false;
    }
    double[] counts = column.toNumbers();
    double last = Arrays.stream(counts).filter(Double::isFinite).max().orElse(0);
    return lasts.contains((int) last)
        && IntStream.range(1, counts.length)
            .anyMatch(row -> counts[row - 1] == last && counts[row] <= 1);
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

  /** Whether a number in the tens of thousands under this name can only be a date. */
  static boolean namesDates(String name) {
    return Set.of("date", "datetime", "quarter", "month", "week").contains(fold(name));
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
    Column dates = column.kind() == Kind.NUMBER ? Periods.asDates(column, table) : column;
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
}
