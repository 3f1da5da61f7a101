package dev.backprop.report;

import dev.backprop.kernel.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Ways to choose the few points of many that are worth drawing. Most return their indices. */
final class Points {
  private Points() {}

  /** The ends, and the lowest and highest of each stretch, so that a line keeps every spike. */
  static int[] outline(double[] values, int limit) {
    if (values.length <= limit) {
      return IntStream.range(0, values.length).toArray();
    }
    IntStream.Builder kept = IntStream.builder().add(0).add(values.length - 1);
    int stretches = limit / 2 - 1;
    for (long stretch = 0; stretch < stretches; stretch++) {
      int low = (int) (stretch * values.length / stretches);
      int high = low;
      for (int i = low; i < (stretch + 1) * values.length / stretches; i++) {
        low = values[i] < values[low] || Double.isNaN(values[low]) ? i : low;
        high = values[i] > values[high] || Double.isNaN(values[high]) ? i : high;
      }
      kept.add(low).add(high);
    }
    return kept.build().sorted().distinct().toArray();
  }

  /** One at random from each stretch: even steps could fall in time with a cycle in the data. */
  static int[] sample(int count, int limit) {
    int kept = Math.min(count, limit);
    Rng rng = new Rng(1);
    int[] indices = new int[kept];
    for (int i = 0; i < kept; i++) {
      int from = (int) ((long) i * count / kept);
      indices[i] = from + rng.nextInt((int) ((i + 1L) * count / kept) - from);
    }
    return indices;
  }

  /** Those of the largest size, the largest first. */
  static int[] largest(int count, int limit, IntToDoubleFunction size) {
    double[] sizes = of(count, size);
    return IntStream.range(0, count)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -sizes[i]))
        .limit(limit)
        .mapToInt(i -> i)
        .toArray();
  }

  static double[] of(int count, IntToDoubleFunction value) {
    double[] values = new double[count];
    Arrays.setAll(values, value);
    return values;
  }

  static <T> double[] each(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).toArray();
  }

  static DoubleSummaryStatistics range(double[] values) {
    return Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
  }

  /** The chosen values, rounded to about a millionth of their range so that they print short. */
  static double[] pick(double[] values, int[] indices) {
    double[] picked = of(indices.length, i -> values[indices[i]]);
    DoubleSummaryStatistics range = range(picked);
    double span = range.getMax() - range.getMin();
    // The least size counts too, since a logarithmic axis shows it.
    double least = Arrays.stream(picked).map(Math::abs).filter(v -> v > 0).min().orElse(span);
    double scale = Math.pow(10, -Math.floor(Math.log10(Math.min(span / 1e5, least / 100))));
    return scale >= 1 && scale < 1e15
        ? of(picked.length, i -> Math.rint(picked[i] * scale) / scale)
        : picked;
  }
}
