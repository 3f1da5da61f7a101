package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Column;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Explanation.Importance;
import dev.backprop.model.Explanation.Point;
import dev.backprop.model.Explanation.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Makes an {@link Explanation}, by giving rows the values that other rows have. */
final class Explainer {
  static final int FEWEST_ROWS = 32;
  private static final int MOST_ROWS = 500;

  /** The multiplications that the importances may take. */
  private static final double WORK = 4e9;

  /** Encoding one input takes about as long as so many multiplications in a network. */
  private static final int ENCODING_WORK = 40;

  private static final int POINTS = 15;
  private static final int CURVE_ROWS = 64;

  private final Model model;
  private final Encoding encoding;
  private final Table sample;
  private final Rows raw;
  private final int threads;
  private final double[][] usual;

  /** What each output's change is multiplied by, to be comparable with the others'. */
  private final double[] gains;

  Explainer(Model model, Table table, long seed, int threads) {
    require(!model.isRecurrent(), "only a model without memory can be explained", model);
    require(table.rowCount() > 1, "an explanation needs at least 2 rows", table.rowCount());
    this.model = model;
    this.threads = threads;
    encoding = model.encoding();
    int[] rows = Splits.all(table.rowCount());
    new Rng(seed).shuffle(rows);
    int count = Math.min(rows.length, Math.max(FEWEST_ROWS, affordableRows(model)));
    sample = model.schema().align(table).rows(Arrays.copyOf(rows, count));
    raw = encoding.toRaw(sample);
    usual = predict(count, 0, 0, row -> row);
    gains = new double[model.decoding().width()];
    for (int target = 0; target < model.targets().size(); target++) {
      int at = model.decoding().outputStart(target);
      if (model.decoding().decoders().get(target) instanceof LabelDecoder classes) {
        Arrays.fill(gains, at, at + classes.width(), Math.sqrt(0.5));
      } else {
        double mean = mean(usual, at);
        double squares = Arrays.stream(usual).mapToDouble(y -> Math.pow(y[at] - mean, 2)).sum();
        gains[at] = squares > 0 ? Math.sqrt(count / squares) : 0;
      }
    }
  }

  static int affordableRows(Model model) {
    double work = 0;
    for (Member member : model.members()) {
      work += member.network().weightCount() + (double) ENCODING_WORK * member.network().inputs();
    }
    return (int) Math.min(MOST_ROWS, WORK / work / model.encoding().rawWidth());
  }

  Explanation explain(int mostCurves) {
    List<Encoder> encoders = encoding.encoders();
    List<Double> changes =
        inParallel(encoders.size(), e -> change(encoding.rawStart(e), encoders.get(e).rawWidth()));
    double total = changes.stream().mapToDouble(change -> change).sum();
    List<Integer> order =
        IntStream.range(0, encoders.size())
            .boxed()
            .sorted(Comparator.comparing(e -> -changes.get(e)))
            .toList();
    List<Importance> importances = new ArrayList<>();
    List<Response> curves = new ArrayList<>();
    for (int e : order) {
      Encoder encoder = encoders.get(e);
      boolean dna = encoder.kind() == Kind.DNA;
      List<Double> positions =
          inParallel(dna ? encoder.rawWidth() : 0, at -> change(encoding.rawStart(e) + at, 1));
      double share = total > 0 ? changes.get(e) / total : 0;
      importances.add(new Importance(encoder.column(), changes.get(e), share, positions));
      if (!dna && curves.size() < mostCurves) {
        curves.add(response(encoder, encoding.rawStart(e)));
      }
    }
    return new Explanation(raw.count(), model.decoding().outputNames(), importances, curves);
  }

  /** The rows are in random order, so each takes the values of the next. */
  private double change(int first, int width) {
    double[][] moved = predict(raw.count(), first, width, row -> (row + 1) % raw.count());
    double squares = 0;
    for (int row = 0; row < moved.length; row++) {
      for (int i = 0; i < gains.length; i++) {
        squares += Math.pow((moved[row][i] - usual[row][i]) * gains[i], 2);
      }
    }
    return Math.sqrt(squares / moved.length / model.targets().size());
  }

  private Response response(Encoder encoder, int at) {
    Map<Double, Integer> rowOfValue = new TreeMap<>();
    for (int row = 0; row < raw.count(); row++) {
      double value = raw.get(row, at);
      if (Double.isFinite(value) && (value >= 0 || !(encoder instanceof CategoryEncoder))) {
        rowOfValue.putIfAbsent(value, row);
      }
    }
    List<Integer> donors = List.copyOf(rowOfValue.values());
    int count = Math.min(POINTS, donors.size());
    Column column = sample.column(encoder.column());
    IntFunction<Point> point =
        index -> {
          int donor = donors.get(index * (donors.size() - 1) / Math.max(1, count - 1));
          double[][] values = predict(Math.min(CURVE_ROWS, raw.count()), at, 1, row -> donor);
          return new Point(
              raw.get(donor, at),
              String.valueOf(column.text(donor)),
              IntStream.range(0, gains.length).mapToObj(i -> mean(values, i)).toList());
        };
    return new Response(encoder.column(), encoder.kind(), inParallel(count, point));
  }

  /** Predicts the first rows, each with some of its raw numbers taken from a donor row. */
  private double[][] predict(int rows, int first, int width, IntUnaryOperator donor) {
    RawBatch batch = new RawBatch(model, rows);
    for (int row = 0; row < rows; row++) {
      double[] values = raw.row(row);
      for (int i = first; i < first + width; i++) {
        values[i] = raw.get(donor.applyAsInt(row), i);
      }
      batch.set(row, values);
    }
    batch.run();
    double[][] predicted = new double[rows][model.decoding().width()];
    for (int row = 0; row < rows; row++) {
      batch.get(row, predicted[row]);
    }
    return predicted;
  }

  private static double mean(double[][] rows, int column) {
    return Arrays.stream(rows).mapToDouble(row -> row[column]).average().orElse(0);
  }

  private <T> List<T> inParallel(int jobs, IntFunction<T> job) {
    Map<Integer, T> results = new ConcurrentSkipListMap<>();
    Parallel.forEach(jobs, threads, index -> results.put(index, job.apply(index)));
    return List.copyOf(results.values());
  }
}
