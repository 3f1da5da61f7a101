package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the column by which a table's rows run through time, and each row's moment. */
final class Timeline {
  /** Fewer moments than this are batches, and would make no folds. */
  private static final int FEWEST_MOMENTS = 20;

  /** Dates may go back this often, as they do where one shop's record follows another's. */
  private static final double MOST_REVERSALS = 0.1;

  private Timeline() {}

  /** The first column of dates, or else of times, that runs forward or backward down the rows. */
  static @Nullable String find(Table table, List<String> targets) {
    for (Kind kind : List.of(Kind.DATE, Kind.TIME)) {
      for (Column column : table.columns()) {
        if (column.kind() == kind
            && column.doubt().isEmpty()
            && !targets.contains(column.name())
            && runsOneWay(stated(table, column), kind == Kind.DATE ? MOST_REVERSALS : 0)) {
          return column.name();
        }
      }
    }
    return null;
  }

  private static boolean runsOneWay(double[] stated, double mostReversals) {
    double[] moments = Arrays.stream(stated).filter(Double::isFinite).toArray();
    int rises = 0;
    int falls = 0;
    for (int i = 1; i < moments.length; i++) {
      rises += moments[i] > moments[i - 1] ? 1 : 0;
      falls += moments[i] < moments[i - 1] ? 1 : 0;
    }
    return moments.length > stated.length / 2
        && Math.min(rises, falls) <= mostReversals * (rises + falls)
        && Arrays.stream(moments).distinct().limit(FEWEST_MOMENTS).count() == FEWEST_MOMENTS;
  }

  /**
   * Whether the value in the row above misses these rows' by less than this root mean square, as in
   * a series. A column that is merely sorted does not count.
   */
  static boolean repeatingBeats(double error, Column target, int[] rows) {
    double[] steps =
        Arrays.stream(rows)
            .filter(row -> row > 0)
            .mapToDouble(row -> target.number(row) - target.number(row - 1))
            .filter(Double::isFinite)
            .toArray();
    long rises = Arrays.stream(steps).filter(step -> step > 0).count();
    long falls = Arrays.stream(steps).filter(step -> step < 0).count();
    return Math.min(rises, falls) > Math.max(FEWEST_MOMENTS, MOST_REVERSALS * (rises + falls))
        && Arrays.stream(steps).map(step -> step * step).sum() < error * error * steps.length;
  }

  /** Each row's moment. A row without one takes that of the row above. */
  static Column moments(Table table, Column column) {
    if (!column.requireSettled().kind().isNumeric()) {
      throw new BadInputException(
          "the time must be dates, times or numbers, but %s is text"
              .formatted(Words.quote(column.name())));
    }
    double[] moments = stated(table, column);
    double last = Arrays.stream(moments).filter(Double::isFinite).findFirst().orElse(0);
    for (int row = 0; row < moments.length; row++) {
      last = Double.isFinite(moments[row]) ? moments[row] : last;
      moments[row] = last;
    }
    return Column.numbers(column.name(), moments);
  }

  /** Whole days take the time of day from the column after them, if it holds one. */
  private static double[] stated(Table table, Column column) {
    double[] moments = column.toNumbers();
    int next = table.columns().indexOf(column) + 1;
    if (column.kind() == Kind.DATE
        && next < table.columns().size()
        && table.columns().get(next).kind() == Kind.TIME
        && table.columns().get(next).doubt().isEmpty()
        && Arrays.stream(moments).noneMatch(moment -> Math.abs(moment % Dates.DAY) > 0)) {
      double[] times = table.columns().get(next).toNumbers();
      Arrays.setAll(moments, row -> moments[row] + (Double.isNaN(times[row]) ? 0 : times[row]));
    }
    return moments;
  }
}
