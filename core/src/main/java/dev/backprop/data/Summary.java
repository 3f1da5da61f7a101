package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rng;
import dev.backprop.util.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * The statistics of some rows of a column: all that fitting an encoder needs. Summaries of parts of
 * the data {@linkplain #merge merge}, so a cluster need not collect its rows. An infinite number
 * counts as missing.
 */
public final class Summary implements Serializable {
  private static final long serialVersionUID = 1;

  /** Quantiles are exact up to this many values, and come from a sample of this size beyond. */
  private static final int SAMPLE = 4096;

  /** A merged summary keeps the counts of this many labels, the most frequent. */
  private static final int MOST_LABELS = 100_000;

  private final String name;
  private final Kind kind;
  private long count;
  private long missing;
  private double mean;
  private double squares; // The sum of squared deviations from the mean.
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double[] sample = {};
  private final HashMap<String, Long> labels = new HashMap<>();

  private Summary(String name, Kind kind) {
    this.name = name;
    this.kind = kind;
  }

  /** Summarises these rows. For DNA the numbers are the lengths of the sequences. */
  public static Summary of(Column column, int[] rows) {
    Summary summary = new Summary(column.name(), column.kind());
    List<String> levels = column.levels();
    Cells cells = column.cells;
    double[] values = new double[rows.length];
    int count = 0;
    for (int row : rows) {
      double value = cells.get(row);
      values[count] = value;
      count += Double.isFinite(value) ? 1 : 0;
    }
    summary.count = count;
    summary.missing = (long) rows.length - count;
    if (column.kind() == Kind.DNA) {
      for (int i = 0; i < count; i++) {
        values[i] = levels.get((int) values[i]).length();
      }
    } else if (!levels.isEmpty()) {
      summary.countLabels(levels, values);
    }
    if (column.kind() != Kind.CATEGORY && count > 0) {
      summary.measure(values, count);
    }
    return summary;
  }

  private void countLabels(List<String> levels, double[] codes) {
    long[] counts = new long[levels.size()];
    for (int i = 0; i < count; i++) {
      counts[(int) codes[i]]++;
    }
    for (int level = 0; level < counts.length; level++) {
      if (counts[level] > 0) {
        labels.put(levels.get(level), counts[level]);
      }
    }
  }

  private void measure(double[] values, int size) {
    double sum = 0;
    double low = values[0];
    double high = values[0];
    for (int i = 0; i < size; i++) {
      double value = values[i];
      sum += value;
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
    double centre = low == high ? low : sum / size;
    double deviations = 0;
    for (int i = 0; i < size; i++) {
      deviations += (values[i] - centre) * (values[i] - centre);
    }
    min = low;
    max = high;
    mean = centre;
    squares = deviations;
    sample = draw(values, size, Math.min(size, SAMPLE));
  }

  /** One value from each of {@code wanted} equal stretches, at a random place in it. */
  private static double[] draw(double[] values, int size, int wanted) {
    if (wanted >= size) {
      return Arrays.copyOf(values, size);
    }
    Rng rng = new Rng(size);
    double[] drawn = new double[wanted];
    for (int i = 0; i < wanted; i++) {
      drawn[i] = values[Math.min(size - 1, (int) ((i + rng.nextDouble()) * size / wanted))];
    }
    return drawn;
  }

  /** The summary of this one's rows and another's together. */
  public Summary merge(Summary other) {
    require(other.kind == kind, "column " + Words.quote(name) + " must be " + kind, other.kind);
    Summary both = new Summary(name, kind);
    both.count = count + other.count;
    both.missing = missing + other.missing;
    both.min = Math.min(min, other.min);
    both.max = Math.max(max, other.max);
    // Chan, Golub and LeVeque's update, which does not cancel as a sum of squares would.
    double share = (double) other.count / Math.max(1, both.count);
    double step = other.mean - mean;
    both.mean = mean + step * share;
    both.squares = squares + other.squares + step * step * share * (double) count;
    int theirs = both.count <= SAMPLE ? SAMPLE : (int) Math.round(SAMPLE * share);
    int ours = both.count <= SAMPLE ? SAMPLE : SAMPLE - theirs;
    double[] first = draw(sorted(), sample.length, ours);
    double[] second = draw(other.sorted(), other.sample.length, theirs);
    both.sample = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both.sample, first.length, second.length);
    both.labels.putAll(labels);
    other.labels.forEach((label, times) -> both.labels.merge(label, times, Long::sum));
    if (both.labels.size() > MOST_LABELS) {
      both.labels.keySet().retainAll(new HashSet<>(both.commonest(MOST_LABELS)));
    }
    return both;
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** The number of rows that have a value. */
  public long count() {
    return count;
  }

  /** The number of rows that have none. */
  public long missing() {
    return missing;
  }

  public double mean() {
    return mean;
  }

  /** The standard deviation, with the count as its divisor. */
  public double deviation() {
    return count == 0 ? 0 : Math.sqrt(squares / (double) count);
  }

  /** The least value, or 0 if there are none. */
  public double min() {
    return min <= max ? min : 0;
  }

  /** The greatest value, or 0 if there are none. */
  public double max() {
    return min <= max ? max : 0;
  }

  /** The values below which these shares of the rows lie, interpolated linearly. */
  public double[] quantiles(double... shares) {
    double[] sorted = sorted();
    double[] quantiles = new double[shares.length];
    for (int i = 0; i < shares.length && sorted.length > 0; i++) {
      quantiles[i] = Vectors.quantile(sorted, shares[i]);
    }
    return quantiles;
  }

  /** The values, or a sample of them, in no order. */
  double[] sample() {
    return sample.clone();
  }

  private double[] sorted() {
    double[] sorted = sample();
    Arrays.sort(sorted);
    return sorted;
  }

  /** How often each label of a category or a boolean occurs. */
  public Map<String, Long> labels() {
    return Collections.unmodifiableMap(labels);
  }

  /** The most frequent labels, in falling order. */
  List<String> commonest(int limit) {
    List<Map.Entry<String, Long>> entries = new ArrayList<>(labels.entrySet());
    entries.sort(
        (a, b) -> {
          int order = b.getValue().compareTo(a.getValue());
          return order != 0 ? order : a.getKey().compareTo(b.getKey());
        });
    List<String> commonest = new ArrayList<>();
    for (Map.Entry<String, Long> entry : entries.subList(0, Math.min(limit, entries.size()))) {
      commonest.add(entry.getKey());
    }
    return commonest;
  }

  /** One printable line, such as {@code age: number, 0.17 to 80, 263 missing}. */
  public String describe() {
    String values =
        count == 0
            ? "empty"
            : switch (kind) {
              case NUMBER -> span(Numbers.brief(min), Numbers.brief(max));
              case DATE -> span(Dates.format(min), Dates.format(max));
              case TIME -> span(Dates.formatTime(min), Dates.formatTime(max));
              case DNA -> span(Numbers.format(min), Numbers.format(max)) + " bases";
              case BOOLEAN, CATEGORY -> someLabels();
            };
    String gaps = missing > 0 ? ", " + missing + " missing" : "";
    return Words.printable(name) + ": " + kind + ", " + values + gaps;
  }

  private static String span(String low, String high) {
    return low.equals(high) ? low : low + " to " + high;
  }

  private String someLabels() {
    List<String> shown = new ArrayList<>();
    for (String label : commonest(4)) {
      shown.add(Words.printable(label));
    }
    String more = labels.size() > shown.size() ? ", ..." : "";
    String values = labels.size() == 1 ? " value (" : " values (";
    return labels.size() + values + String.join(", ", shown) + more + ")";
  }
}
