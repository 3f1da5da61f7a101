package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockTest {
  private static Series read(Column... times) {
    Table table =
        Table.of(times).with(Column.numbers("y", Made.values(times[0].size(), row -> row)));
    return SeriesReader.read(table, Roles.of("y"));
  }

  private static Series read(Stream<?> times) {
    return read(Column.parse("time", times.map(String::valueOf).toArray(String[]::new)));
  }

  private static List<String> next(Series series, int count) {
    return Arrays.stream(Future.of(series, null, count).runs().get(0).times)
        .mapToObj(series.clock()::format)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "2023-10-31 2023-11-30 2023-12-31 2024-01-31, 2024-02-29 2024-03-31",
    "2023-11 2023-12 2024-01 2024-02, 2024-03-01 2024-04-01",
    "2023-01-15 2023-02-15 2023-03-15 2023-05-15, 2023-06-15 2023-07-15",
    "2023Q1 2023Q2 2023Q3 2023Q4, 2024-01-01 2024-04-01",
    "2020-12-31 2021-12-31 2022-12-31, 2023-12-31 2024-12-31",
    "2024-01-01 2024-01-29 2024-02-26 2024-03-25, 2024-04-22 2024-05-20",
    "2024-02-05 2024-02-12 2024-02-19, 2024-02-26 2024-03-04",
    "202310 202311 202312, 2024-01-01 2024-02-01",
    "20240226 20240227 20240228, 2024-02-29 2024-03-01",
    "2023.10 2023.11 2023.12 2024.01, 2024-02-01 2024-03-01",
    "11.2023 12.2023 1.2024, 2024-02-01 2024-03-01",
    "2021-W01 2020-W53 2020-W52, 2021-01-11 2021-01-18",
    "2000/01 1999/00 1998/99, 2001 2002",
    "2023.5 2023.75 2024, 2024.25 2024.5",
    "1000.1 1001.1 1002.1, 1003.1 1004.1",
    "1990 1991 1992, 1993 1994",
    "0 0.1 0.2, 0.3 0.4",
    "2024-03-03 2024-03-02 2024-03-01, 2024-03-04 2024-03-05"
  })
  void continuesTheTimes(String times, String expected) {
    assertThat(next(read(Arrays.stream(times.split(" ", -1))), 2))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void weeksAreOrderedByTheirYears() {
    Series series =
        read(Column.numbers("year", 2021, 2021, 2022, 2022), Column.numbers("week", 51, 52, 1, 2));
    assertThat(series.runs().get(0).column(0)).containsExactly(0, 1, 2, 3);
    assertThat(next(series, 1)).containsExactly("2022-01-17");
  }

  @Test
  void monthsThatStartAgainWithoutAYearAreNotSorted() {
    Series series = read(Column.numbers("month", 10, 11, 12, 1, 2));
    assertThat(series.runs().get(0).column(0)).containsExactly(0, 1, 2, 3, 4);
  }

  @Test
  void aSpreadsheetsDayNumbersAreDates() {
    assertThat(next(read(Column.numbers("month", 45292, 45323, 45352)), 1))
        .containsExactly("2024-04-01");
  }

  @Test
  void yearsAreFoundUnderAnyName() {
    Series series = read(Column.numbers("Jahr", 2003, 2002, 2001, 2000));
    assertThat(series.runs().get(0).column(0)).containsExactly(3, 2, 1, 0);
  }

  @Test
  void tradingDaysSkipWeekendsAndOutlastHolidays() {
    Series series =
        read(
            LocalDate.of(2024, 1, 2)
                .datesUntil(LocalDate.of(2024, 2, 2))
                .filter(
                    day ->
                        day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0
                            && day.getDayOfMonth() != 15));
    assertThat(next(series, 3)).containsExactly("2024-02-02", "2024-02-05", "2024-02-06");
    assertThat(series.clock().seasons().get(0)).isEqualTo(5);
  }

  @Test
  void openingHoursSkipTheNight() {
    Series series =
        read(
            Stream.iterate(LocalDateTime.of(2024, 1, 1, 0, 0), time -> time.plusHours(1))
                .limit(96)
                .filter(time -> time.getHour() >= 9 && time.getHour() < 17));
    assertThat(next(series, 1).get(0)).startsWith("2024-01-05").contains("09:00");
    assertThat(series.clock().seasons().get(0)).isEqualTo(8);
  }

  @Test
  void joinsTheColumnsOfADate() {
    assertThat(
            next(
                read(
                    Column.numbers("Year", 2023, 2023, 2024),
                    Column.parse("Month", "Nov", "Dec", "Jan")),
                1))
        .containsExactly("2024-02-01");
    Column days = Column.parse("Date", "2024-01-01", "2024-01-01", "2024-01-02");
    assertThat(next(read(days, Column.parse("Time", "22:00", "23:00", "00:00")), 1).get(0))
        .startsWith("2024-01-02")
        .contains("01:00");
  }

  @Test
  void anAbsentTimeIsAGap() {
    Series series = read(Stream.of(1, 2, 3, 6, 7));
    assertThat(series.runs().get(0).column(0))
        .containsExactly(0, 1, 2, Double.NaN, Double.NaN, 3, 4);
    assertThat(series.notes()).anyMatch(note -> note.contains("gaps: 2, the first at 4"));
  }

  @Test
  void aRepeatedRowIsDroppedButAConflictingOneIsRefused() {
    Column years = Column.numbers("year", 2001, 2002, 2002, 2003);
    assertThat(
            SeriesReader.read(Table.of(years, Column.numbers("y", 1, 2, 2, 3)), Roles.of("y"))
                .steps())
        .isEqualTo(3);
    assertThatThrownBy(() -> read(years)).hasMessageContainingAll("rows 2 and 3", "2002", "--runs");
  }

  @Test
  void theHourThatSummerTimeRepeatsIsNoConflict() {
    assertThat(
            read(Stream.of("00", "01", "02", "02", "03").map(hour -> "2023-10-29 " + hour + ":00"))
                .steps())
        .isEqualTo(4);
  }

  @Test
  void aMistypedYearIsRefusedAtOnce() {
    assertThatThrownBy(
            () -> read(Stream.of("2024-01-01", "2024-01-02", "2024-01-03", "2924-01-04")))
        .hasMessageContainingAll("2024-01-03", "2924-01-04");
  }
}
