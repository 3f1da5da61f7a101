package dev.backprop.series;

import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The times at which a series has its steps. Dates are seconds, as in a table. */
sealed interface Clock {
  double WEEK = 7.0 * Dates.DAY;
  double YEAR = 365.25 * Dates.DAY;

  /** The steps from one time to a later one. */
  long between(double from, double to);

  /** The time so many steps after another. */
  double after(double time, int steps);

  /** The lengths, in steps, of the cycles of the calendar; empty if it says nothing of them. */
  List<Double> seasons();

  /** One step in words, such as {@code 3 months}. */
  String describe();

  default String format(double time) {
    return Dates.format(time);
  }

  private static String count(double count, String unit) {
    return Numbers.brief(count) + " " + unit + (count == 1 ? "" : "s");
  }

  private static String duration(double seconds) {
    double[] lengths = {WEEK, Dates.DAY, 3600, 60};
    String[] units = {"week", "day", "hour", "minute"};
    for (int i = 0; i < units.length; i++) {
      if (seconds % lengths[i] == 0) {
        return count(seconds / lengths[i], units[i]);
      }
    }
    return count(seconds, "second");
  }

  /** The two shortest of these cycles that span two steps or more. */
  private static List<Double> cycles(double... lengths) {
    return Arrays.stream(lengths)
        .filter(length -> length >= 2)
        .distinct()
        .limit(2)
        .boxed()
        .toList();
  }

  /**
   * Steps of one length.
   *
   * @param regular false if the times keep to no step, so that each row counts as one
   */
  record Even(Kind kind, double step, boolean regular) implements Clock {
    /** The clock of a table without times: its rows count from 1. */
    static final Even ROWS = new Even(Kind.NUMBER, 1, true);

    @Override
    public long between(double from, double to) {
      return regular ? Math.max(1, Math.round((to - from) / step)) : 1;
    }

    @Override
    public double after(double time, int steps) {
      return time + steps * step;
    }

    @Override
    public List<Double> seasons() {
      if (kind == Kind.NUMBER || !regular) {
        return List.of();
      }
      return step < 60
          ? cycles(60 / step, 3600 / step)
          : cycles(Dates.DAY / step, WEEK / step, YEAR / step);
    }

    @Override
    public String describe() {
      return kind == Kind.NUMBER ? Numbers.brief(step) : duration(step);
    }

    @Override
    public String format(double time) {
      if (kind != Kind.NUMBER) {
        return kind == Kind.DATE ? Dates.format(time) : Dates.formatTime(time % Dates.DAY);
      }
      // Digits far below the step are rounding error: 0.30000000000000004.
      int digits = 5 + (int) Math.log10(1 + Math.abs(time) / step);
      return Numbers.format(BigDecimal.valueOf(time).round(new MathContext(digits)).doubleValue());
    }
  }

  /**
   * Steps of whole months.
   *
   * @param day the day of the month; 31 is the last day of any month
   */
  record Monthly(int months, int day) implements Clock {
    static long index(double time) {
      LocalDateTime moment = Dates.toDateTime(time);
      return 12L * moment.getYear() + moment.getMonthValue();
    }

    @Override
    public long between(double from, double to) {
      return Math.max(1, Math.round((index(to) - index(from)) / (double) months));
    }

    @Override
    public double after(double time, int steps) {
      LocalDateTime moment = Dates.toDateTime(time).plusMonths((long) months * steps);
      return Dates.toSeconds(
          moment.withDayOfMonth(Math.min(day, YearMonth.from(moment).lengthOfMonth())));
    }

    @Override
    public List<Double> seasons() {
      return cycles(12.0 / months);
    }

    @Override
    public String describe() {
      return months % 12 == 0 ? count(months / 12.0, "year") : count(months, "month");
    }
  }

  /** Steps that fall only at certain times of each week or day: trading days, opening hours. */
  final class Timetable implements Clock {
    private final double step;
    private final double cycle;

    /** The seconds into the cycle at which there is a step, in rising order. */
    private final double[] slots;

    Timetable(double step, double cycle, double[] slots) {
      this.step = step;
      this.cycle = cycle;
      this.slots = slots.clone();
    }

    static double slot(double time, double cycle) {
      return time - cycle * Math.floor(time / cycle);
    }

    private long index(double time) {
      int found = Arrays.binarySearch(slots, slot(time, cycle));
      return (long) Math.floor(time / cycle) * slots.length + (found >= 0 ? found : -found - 2);
    }

    @Override
    public long between(double from, double to) {
      return Math.max(1, index(to) - index(from));
    }

    @Override
    public double after(double time, int steps) {
      long index = index(time) + steps;
      return cycle * Math.floorDiv(index, slots.length) + slots[Math.floorMod(index, slots.length)];
    }

    @Override
    public List<Double> seasons() {
      List<Double> seasons = new ArrayList<>();
      long perDay = Arrays.stream(slots).map(slot -> slot % Dates.DAY).distinct().count();
      seasons.addAll(cycles((double) perDay, slots.length, slots.length * YEAR / cycle));
      return seasons;
    }

    @Override
    public String describe() {
      return step == Dates.DAY && slots.length == 5
          ? "1 working day"
          : duration(step) + " (" + slots.length + " a " + (cycle == WEEK ? "week)" : "day)");
    }
  }
}
