package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rng;
import dev.backprop.series.Forecast.Step;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Series made to order. */
final class Made {
  private Made() {}

  static double[] values(int count, IntToDoubleFunction ofStep) {
    return IntStream.range(0, count).mapToDouble(ofStep).toArray();
  }

  static double[] noisy(int count, double deviation, long seed, IntToDoubleFunction ofStep) {
    Rng random = new Rng(seed);
    return values(count, step -> ofStep.applyAsDouble(step) + deviation * random.nextGaussian());
  }

  static double[] walk(int count, long seed) {
    double[] values = noisy(count, 1, seed, step -> step == 0 ? 100 : 0);
    for (int step = 1; step < count; step++) {
      values[step] += values[step - 1];
    }
    return values;
  }

  /** A table of one column, y. */
  static Table table(double... values) {
    return Table.of(Column.numbers("y", values));
  }

  static Table rows(Table table, int from, int to) {
    return table.rows(IntStream.range(from, to).toArray());
  }

  static double[] valuesOf(List<Step> steps) {
    return steps.stream().mapToDouble(Step::value).toArray();
  }

  /** A tank that a pump fills and that drains as the root of its level: columns u and y. */
  static Table tank(int count, long seed) {
    Rng random = new Rng(seed);
    double[] pump = new double[count];
    double[] level = new double[count];
    for (int step = 0; step < count; step++) {
      pump[step] = step % 12 == 0 ? 0.2 + random.nextDouble() : pump[step - 1];
      level[step] =
          step == 0
              ? 1
              : level[step - 1] + 0.3 * (pump[step - 1] - 0.7 * Math.sqrt(level[step - 1]));
    }
    return Table.of(
        Column.numbers("u", pump),
        Column.numbers("y", noisy(count, 0.01, seed + 1, step -> level[step])));
  }
}
