package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Tables whose truth is known. */
final class Synthetic {
  private Synthetic() {}

  /** y is a function of a and b, which run from -1 to 1, plus noise. The column idle is unused. */
  static Table numbers(int rows, long seed, DoubleBinaryOperator function, double noise) {
    Random random = new Random(seed);
    double[] a = random.doubles(rows, -1, 1).toArray();
    double[] b = random.doubles(rows, -1, 1).toArray();
    return Table.of(
        Column.numbers("a", a),
        Column.numbers("b", b),
        Column.numbers("idle", random.doubles(rows).toArray()),
        column("y", rows, i -> function.applyAsDouble(a[i], b[i]) + noise * random.nextGaussian()));
  }

  /** The same, but y says whether that number is above 0. */
  static Table classes(int rows, long seed, DoubleBinaryOperator margin, double noise) {
    Table table = numbers(rows, seed, margin, noise);
    String[] labels =
        Arrays.stream(table.column("y").toNumbers())
            .mapToObj(y -> y > 0 ? "yes" : "no")
            .toArray(String[]::new);
    return table.with(Column.categories("y", labels));
  }

  static Column column(String name, int rows, IntToDoubleFunction value) {
    return Column.numbers(name, IntStream.range(0, rows).mapToDouble(value).toArray());
  }
}
