package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts a table's rows into runs and into the order of time, and marks the gaps. */
final class SeriesReader {
  /** The most steps that a run may span for each row that it has, beyond a first thousand. */
  private static final int MAX_STEPS_PER_ROW = 20;

  private static final Set<Integer> MONTHS_OF_CLOCK_CHANGES = Set.of(3, 4, 9, 10, 11);

  private final Table table;
  private final Roles roles;
  private final List<String> notes = new ArrayList<>();
  private int repeats;
  private int untimed;
  private boolean reordered;

  private SeriesReader(Table table, Roles roles) {
    this.table = table;
    this.roles = roles;
  }

  /** Reads a table. A target that the table lacks is missing at every step. */
  static Series read(Table table, Roles roles) {
    return new SeriesReader(table, roles).read();
  }

  /** Reads a table. If no input is named, every column without another part is one. */
  static Series readWithOtherColumnsAsInputs(Table table, Roles roles) {
    if (!roles.inputs().isEmpty()) {
      return read(table, roles);
    }
    Optional<Column> time =
        TimeColumn.find(table, roles.time(), roles.taken(table), group(table, roles.runs()).size());
    List<String> inputs = new ArrayList<>(table.without(roles.taken(table)).names());
    time.ifPresent(column -> inputs.remove(column.name()));
    inputs.removeIf(
        name ->
            table.column(name).kind() == Kind.TIME
                || table.completeRows(List.of(name)).length == 0);
    return read(
        table, roles.withInputs(inputs).withTime(time.map(Column::name).orElse(TimeColumn.NONE)));
  }

  /** The rows of each run, with the runs in the order in which they first appear. */
  static Map<String, List<Integer>> group(Table table, @Nullable String column) {
    Column names = column == null ? null : table.column(column);
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    for (int row = 0; row < table.rowCount(); row++) {
      String name = names == null ? "" : names.text(row);
      if (name == null) {
        throw new BadInputException(
            "row %s of %s has no '%s', so it belongs to no run"
                .formatted(row + 1, table.origin().source(), column));
      }
      groups.computeIfAbsent(name, key -> new ArrayList<>()).add(row);
    }
    return groups;
  }

  private Series read() {
    if (table.rowCount() == 0) {
      throw new BadInputException(table.origin().source() + " has no rows");
    }
    for (String target : roles.targets()) {
      if (table.find(target).filter(column -> column.kind() == Kind.DATE).isPresent()) {
        throw new BadInputException(
            "the target '%s' holds dates, but a target must hold numbers".formatted(target));
      }
    }
    Map<String, List<Integer>> groups = group(table, roles.runs());
    Optional<Column> time = TimeColumn.find(table, roles.time(), roles.taken(table), groups.size());
    List<int[]> rows = new ArrayList<>();
    List<double[]> times = new ArrayList<>();
    for (List<Integer> group : groups.values()) {
      int[] ordered =
          time.isEmpty()
              ? group.stream().mapToInt(row -> row).toArray()
              : inOrder(group, time.get());
      rows.add(ordered);
      times.add(
          IntStream.range(0, ordered.length)
              .mapToDouble(i -> time.isEmpty() ? i + 1 : time.get().number(ordered[i]))
              .toArray());
    }
    Clock clock = time.isEmpty() ? Clock.Even.ROWS : Clocks.of(time.get().kind(), times);
    List<Run> runs = new ArrayList<>();
    for (String name : groups.keySet()) {
      runs.add(lay(name, rows.get(runs.size()), times.get(runs.size()), clock));
    }
    String timeName = time.map(Column::name).orElse("step");
    noteChanges(timeName, clock, runs);
    return new Series(table, roles, time.isPresent(), timeName, clock, runs, List.copyOf(notes));
  }

  private int[] inOrder(List<Integer> group, Column time) {
    List<Integer> rows = new ArrayList<>();
    for (int row : group) {
      if (Double.isFinite(time.number(row))) {
        reordered |= !rows.isEmpty() && time.number(row) < time.number(rows.get(rows.size() - 1));
        rows.add(row);
      } else {
        untimed++;
      }
    }
    if (rows.isEmpty()) {
      throw new BadInputException(
          "the time column '%s' has no values; if the rows are in order, use --time none"
              .formatted(time.name()));
    }
    if (time.kind() == Kind.TIME && passesMidnight(rows, time)) {
      throw new BadInputException(
          "the times of day in '%s' pass midnight, but have no date; add one or, if the rows are in order, use --time none"
              .formatted(time.name()));
    }
    rows.sort(Comparator.comparingDouble(time::number));
    int[] kept = new int[rows.size()];
    int count = 0;
    for (int row : rows) {
      if (count > 0 && time.number(row) == time.number(kept[count - 1])) {
        requireRepeat(kept[count - 1], row, time);
        repeats++;
      } else {
        kept[count++] = row;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  private static boolean passesMidnight(List<Integer> rows, Column time) {
    return IntStream.range(1, rows.size())
        .anyMatch(
            i ->
                Math.abs(time.number(rows.get(i)) - time.number(rows.get(i - 1)))
                    > Dates.DAY / 2.0);
  }

  /** Refuses a second row at one time, unless it says the same or the clocks went back. */
  private void requireRepeat(int first, int second, Column time) {
    boolean same =
        roles.taken(table).stream()
            .map(table::column)
            .allMatch(column -> Objects.equals(column.text(first), column.text(second)));
    if (!same && !(time.kind() == Kind.DATE && isClockChange(time.number(first)))) {
      throw new BadInputException(
          ("rows %s and %s of %s both have the %s %s, with different values; keep one row for each"
                  + " time or, if they belong to separate series, name the column that tells them apart with --runs")
              .formatted(
                  first + 1, second + 1, table.origin().source(), time.name(), time.text(first)));
    }
  }

  /** Whether a time is in the small hours of a Sunday on which summer time may end. */
  private static boolean isClockChange(double time) {
    LocalDateTime moment = Dates.toDateTime(time);
    return moment.getDayOfWeek() == DayOfWeek.SUNDAY
        && moment.getHour() >= 1
        && moment.getHour() <= 3
        && MONTHS_OF_CLOCK_CHANGES.contains(moment.getMonthValue());
  }

  private Run lay(String name, int[] rows, double[] times, Clock clock) {
    int[] steps = steps(times, clock);
    int length = steps[steps.length - 1] + 1;
    int[] rowAt = new int[length];
    double[] timeAt = new double[length];
    double[][] values = new double[length][roles.targets().size()];
    List<Optional<Column>> targets = roles.targets().stream().map(table::find).toList();
    for (int step = 0, next = 0; step < length; step++) {
      boolean present = steps[next] == step;
      rowAt[step] = present ? rows[next] : Run.GAP;
      timeAt[step] = present ? times[next++] : clock.after(timeAt[step - 1], 1);
      for (int target = 0; target < targets.size(); target++) {
        Optional<Column> column = targets.get(target);
        double value =
            present && column.isPresent() ? column.get().number(rowAt[step]) : Double.NaN;
        values[step][target] = Double.isFinite(value) ? value : Double.NaN;
      }
    }
    return new Run(name, rowAt, timeAt, values);
  }

  private int[] steps(double[] times, Clock clock) {
    int[] steps = new int[times.length];
    for (int i = 1; i < times.length; i++) {
      double step = steps[i - 1] + (double) clock.between(times[i - 1], times[i]);
      if (step > 1000 + (double) MAX_STEPS_PER_ROW * times.length) {
        throw new BadInputException(
            ("the times of %s jump from %s to %s, though their step is %s, so the series is nearly"
                    + " all gaps; correct them or, to take the rows as they come, use --time none")
                .formatted(
                    table.origin().source(),
                    clock.format(times[i - 1]),
                    clock.format(times[i]),
                    clock.describe()));
      }
      steps[i] = (int) step;
    }
    return steps;
  }

  private void noteChanges(String timeName, Clock clock, List<Run> runs) {
    if (reordered) {
      notes.add("the rows were put in the order of '" + timeName + "'");
    }
    if (untimed > 0) {
      notes.add("rows left out for having no '%s': %s".formatted(timeName, untimed));
    }
    if (repeats > 0) {
      notes.add("rows left out for repeating the time of another: " + repeats);
    }
    if (clock instanceof Clock.Even even && !even.regular()) {
      notes.add(
          "the times in '%s' are uneven; each row counts as one step, and a step ahead as %s"
              .formatted(timeName, clock.describe()));
    }
    int gaps = 0;
    String first = "";
    for (Run whole : runs) {
      Run run = whole.trimmed();
      for (int step = 0; step < run.length(); step++) {
        if (Arrays.stream(run.values[step]).anyMatch(Double::isNaN) && gaps++ == 0) {
          first = clock.format(run.times[step]);
        }
      }
    }
    if (gaps > 0) {
      notes.add(
          "steps with no value, which count as gaps: %s, the first at %s".formatted(gaps, first));
    }
  }
}
