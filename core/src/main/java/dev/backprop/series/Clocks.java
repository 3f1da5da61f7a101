package dev.backprop.series;

import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the clock that some times keep to. */
final class Clocks {
  private static final double MONTH = Clock.YEAR / 12;

  /** How far from a whole number of steps an interval may be, and how many may be farther. */
  private static final double JITTER = 0.25;

  private static final double STRAYS = 0.1;

  private Clocks() {}

  /** The clock of runs whose times each rise strictly. */
  static Clock of(Kind kind, List<double[]> runs) {
    double[] intervals =
        runs.stream()
            .flatMapToDouble(t -> IntStream.range(1, t.length).mapToDouble(i -> t[i] - t[i - 1]))
            .sorted()
            .toArray();
    if (intervals.length == 0) {
      return new Clock.Even(kind, kind == Kind.NUMBER ? 1 : Dates.DAY, true);
    }
    double typical = intervals[(intervals.length - 1) / 2];
    // Where many rows are absent, the typical interval is several steps.
    double shorter = intervals[intervals.length / 5];
    double step = keepsTo(intervals, typical) || !keepsTo(intervals, shorter) ? typical : shorter;
    if (kind == Kind.DATE) {
      double[] times = runs.stream().flatMapToDouble(DoubleStream::of).sorted().toArray();
      Clock calendar = monthly(times, step, intervals[0]);
      calendar = calendar == null ? timetable(times, step) : calendar;
      if (calendar != null) {
        return calendar;
      }
    }
    if (!keepsTo(intervals, step)) {
      return new Clock.Even(kind, typical, false);
    }
    // Times that were rounded when written, such as 1949.08 and 1949.17, give the step on average.
    double mean =
        Arrays.stream(intervals).filter(gap -> Math.round(gap / step) == 1).average().orElse(step);
    return new Clock.Even(kind, kind == Kind.NUMBER && step % 1 != 0 ? mean : step, true);
  }

  private static boolean keepsTo(double[] intervals, double step) {
    long strays =
        Arrays.stream(intervals)
            .filter(gap -> Math.abs(gap / step - Math.max(1, Math.rint(gap / step))) > JITTER)
            .count();
    return strays <= STRAYS * intervals.length;
  }

  private static @Nullable Clock monthly(double[] times, double step, double shortest) {
    int months = (int) Math.round(step / MONTH);
    boolean wholeWeeks = Arrays.stream(times).allMatch(time -> (time - times[0]) % Clock.WEEK == 0);
    if (months < 1
        || Math.abs(step - months * MONTH) > 4 * Dates.DAY
        || shortest < 20 * Dates.DAY
        || (wholeWeeks && step == shortest && times.length > 2)) {
      return null;
    }
    int[] counts = new int[32];
    for (double time : times) {
      LocalDate date = Dates.toDateTime(time).toLocalDate();
      counts[date.getDayOfMonth() == date.lengthOfMonth() ? 31 : date.getDayOfMonth()]++;
    }
    int day = 1;
    for (int other = 2; other < counts.length; other++) {
      day = counts[other] > counts[day] ? other : day;
    }
    return new Clock.Monthly(months, day);
  }

  /** A timetable, if the times come round to the same few places in each week or day. */
  private static @Nullable Clock timetable(double[] times, double step) {
    double span = times[times.length - 1] - times[0];
    double cycle = span >= 11 * Dates.DAY ? Clock.WEEK : Dates.DAY;
    if (span < 1.5 * cycle || step >= cycle) {
      return null;
    }
    double[] slots =
        Arrays.stream(times)
            .map(time -> Clock.Timetable.slot(time, cycle))
            .sorted()
            .distinct()
            .toArray();
    // A slot may be empty by chance only in a table with many gaps.
    boolean filled = times.length >= 0.7 * slots.length * span / cycle;
    boolean sparse = slots.length <= 0.9 * cycle / step;
    return filled && sparse && slots.length > 1 ? new Clock.Timetable(step, cycle, slots) : null;
  }
}
