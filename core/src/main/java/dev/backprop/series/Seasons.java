package dev.backprop.series;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Suggests the lengths of season that a series without a calendar may have. */
final class Seasons {
  /** The longest season that is looked for, in steps. */
  private static final int LONGEST = 400;

  /** Quarters, working days, days, months, hours, half-hours and weeks, in their usual cycles. */
  private static final List<Integer> USUAL = List.of(4, 5, 7, 12, 24, 48, 52, 96, 168, 365);

  /** A few slow swings can line up by chance, so an unusual length must recur this often. */
  private static final int LEAST_CYCLES = 4;

  private Seasons() {}

  static boolean isUsual(double season) {
    return USUAL.contains((int) Math.round(season));
  }

  /** A few lengths worth a proper test, shortest first. */
  static List<Double> suggest(double[] values) {
    double[] changes = new double[values.length];
    for (int step = 0; step < values.length; step++) {
      changes[step] = step == 0 ? Double.NaN : values[step] - values[step - 1];
    }
    // Changes show a sharp pattern best, and departures from a moving mean a smooth one.
    Set<Integer> found = new LinkedHashSet<>();
    addBest(found, values.length, length -> evidence(changes, length));
    addBest(found, values.length, length -> evidence(detrended(values, length), length));
    for (int length : List.copyOf(found)) {
      if (length % 24 == 0 && length % 7 == 0) {
        found.add(length / 7);
      } else if (length % 24 == 0 && 7 * length <= values.length / 2) {
        found.add(7 * length);
      }
    }
    return found.stream().sorted().map(Integer::doubleValue).toList();
  }

  /** Adds the best length of all, and the best of the usual ones. */
  private static void addBest(Set<Integer> found, int steps, IntToDoubleFunction evidence) {
    int longest = Math.min(LONGEST, steps / 2);
    double[] scores =
        IntStream.rangeClosed(0, longest)
            .mapToDouble(length -> length < 2 ? 0 : evidence.applyAsDouble(length))
            .toArray();
    List<Integer> lengths =
        new ArrayList<>(
            IntStream.rangeClosed(2, longest)
                .filter(length -> scores[length] > 0.5)
                .filter(length -> isUsual(length) || LEAST_CYCLES * length <= steps)
                .boxed()
                .toList());
    lengths.sort(Comparator.comparingDouble(length -> -scores[length]));
    lengths.stream().findFirst().ifPresent(found::add);
    lengths.stream().filter(USUAL::contains).findFirst().ifPresent(found::add);
  }

  /** The log Bayes factor for a mean of its own at each place in the season, against one mean. */
  private static double evidence(double[] values, int length) {
    double[] sums = new double[length];
    int[] counts = new int[length];
    double sum = 0;
    double squares = 0;
    int count = 0;
    for (int step = 0; step < values.length; step++) {
      if (!Double.isNaN(values[step])) {
        sums[step % length] += values[step];
        counts[step % length]++;
        sum += values[step];
        squares += values[step] * values[step];
        count++;
      }
    }
    double total = squares - sum * sum / count;
    double between = -sum * sum / count;
    for (int place = 0; place < length; place++) {
      between += counts[place] == 0 ? 0 : sums[place] * sums[place] / counts[place];
    }
    if (count < length + 2 || !(total > 1e-12 * squares)) {
      return 0;
    }
    double within = Math.max(total - between, 1e-9 * total) / (count - length);
    double ratio = between / (length - 1) / within;
    return ratio <= 1
        ? 0
        : ((count - 1) * Math.log(total / (count - 1) / within) - (length - 1) * Math.log(ratio))
            / 2;
  }

  /** Each value less the mean of the season around it, or of the nearest whole season. */
  private static double[] detrended(double[] values, int length) {
    double[] sums = new double[values.length + 1];
    int[] counts = new int[values.length + 1];
    for (int step = 0; step < values.length; step++) {
      boolean known = !Double.isNaN(values[step]);
      sums[step + 1] = sums[step] + (known ? values[step] : 0);
      counts[step + 1] = counts[step] + (known ? 1 : 0);
    }
    double[] departures = new double[values.length];
    for (int step = 0; step < values.length; step++) {
      int from = Math.max(0, Math.min(values.length - length, step - length / 2));
      departures[step] =
          values[step]
              - (sums[from + length] - sums[from]) / (counts[from + length] - counts[from]);
    }
    return departures;
  }
}
