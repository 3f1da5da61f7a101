package dev.backprop.series;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A table laid out in time.
 *
 * @param timed whether the table has times of its own; if not, its rows count from 1
 * @param timeName what the times are called
 * @param notes what was decided in reading it that the user should hear of
 */
record Series(
    Table table,
    Roles roles,
    boolean timed,
    String timeName,
    Clock clock,
    List<Run> runs,
    List<String> notes) {

  int targets() {
    return roles.targets().size();
  }

  /** The same series with each run cut down. A run that is left empty is dropped. */
  Series cut(UnaryOperator<Run> part) {
    List<Run> parts = runs.stream().map(part).filter(run -> run.length() > 0).toList();
    return new Series(table, roles, timed, timeName, clock, parts, notes);
  }

  /** The roles with the name of the time column that was found, to store in a model. */
  Roles namedRoles() {
    return timed ? roles.withTime(timeName) : roles;
  }

  /** Whether a step is a year or more, so that there is no season. */
  boolean isYearly() {
    return clock instanceof Clock.Monthly monthly
        ? monthly.months() >= 12
        : clock instanceof Clock.Even even
            && even.kind() == Kind.NUMBER
            && even.step() >= 1
            && TimeColumn.namesYears(timeName);
  }

  int longest() {
    return runs.stream().mapToInt(Run::length).max().orElse(0);
  }

  int steps() {
    return runs.stream().mapToInt(Run::length).sum();
  }

  /** The table's rows that the runs hold. */
  int[] rows() {
    return runs.stream()
        .flatMapToInt(run -> Arrays.stream(run.rows))
        .filter(row -> row != Run.GAP)
        .toArray();
  }

  /** A target's values in each run. */
  List<double[]> columns(int target) {
    return runs.stream().map(run -> run.column(target)).toList();
  }

  /** The values that a target has, in all runs. */
  double[] known(int target) {
    return columns(target).stream()
        .flatMapToDouble(Arrays::stream)
        .filter(Double::isFinite)
        .toArray();
  }
}
