package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.RowMap.Line;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The processing functions {@code mapminmax}, {@code mapstd}, {@code removeconstantrows}, {@code
 * removerows} and {@code fixunknowns}. Fitting one adds its settings to its parameters, under
 * MATLAB's names.
 */
public final class Processing {
  private static final List<String> NAMES =
      List.of("mapminmax", "mapstd", "removeconstantrows", "removerows", "fixunknowns");

  private Processing() {}

  /** The settings that fit some data: {@code [~, ps] = mapminmax(x)}. */
  public static Fcn fit(Fcn fcn, Matrix x) {
    Matrix range = x.minmax();
    Fcn sized = fcn.with("xrows", x.rows()).with("yrows", x.rows());
    return switch (fcn.name()) {
      case "mapminmax" -> fitRange(sized, range);
      case "mapstd" -> fitDeviation(sized, x);
      case "removeconstantrows" ->
          removing(sized, range, row -> width(range, row) <= fcn.number("max_range"));
      case "removerows" -> {
        int[] rows = fcn.indices("ind", x.rows());
        yield removing(sized, range, row -> Arrays.stream(rows).anyMatch(other -> other == row));
      }
      case "fixunknowns" -> fitUnknowns(sized, x);
      default -> throw unsupported(fcn);
    };
  }

  /** Settings from a file, with what old releases and generated code leave out worked out. */
  public static Fcn completed(Fcn settings) {
    Fcn whole = settings;
    if (!whole.has("gain") && whole.name().equals("mapminmax")) {
      Matrix low = Matrix.column(whole.matrix("xmin").values());
      Matrix high = Matrix.column(each(whole, "xmax", low.rows()).values());
      whole = fitRange(whole, Matrix.beside(List.of(low, high)));
    } else if (!whole.has("gain") && whole.name().equals("mapstd")) {
      Matrix means = whole.matrix("xmean");
      whole = withDeviation(whole, means, each(whole, "xstd", means.count()));
    }
    if (!whole.has("xrows") && whole.has("gain")) {
      whole = whole.with("xrows", whole.matrix("gain").count());
    }
    if (!whole.has("keep") && whole.has("keep_ind")) {
      whole = whole.with("keep", whole.matrix("keep_ind"));
    }
    if (!NAMES.contains(whole.name())) {
      throw unsupported(whole);
    }
    return whole;
  }

  /** {@code mapminmax('apply', x, ps)}. */
  public static Matrix apply(Fcn settings, Matrix x) {
    return fillsUnknowns(settings) ? fillUnknowns(settings, x) : map(settings, x.rows()).apply(x);
  }

  /** {@code mapminmax('reverse', y, ps)}. */
  public static Matrix reverse(Fcn settings, Matrix y) {
    int rawRows = settings.has("keep") ? count(settings, "xrows") : y.rows();
    return map(settings, rawRows).reverse(y);
  }

  /** Whether it is a {@code fixunknowns} that met NaN, the one step that is no {@link RowMap}. */
  static boolean fillsUnknowns(Fcn settings) {
    return settings.name().equals("fixunknowns") && settings.matrix("unknown").count() > 0;
  }

  static RowMap map(Fcn settings, int rawRows) {
    require(
        count(settings, "xrows") == rawRows,
        "the settings of " + settings.name() + " are for " + count(settings, "xrows") + " rows",
        rawRows);
    if (fillsUnknowns(settings)) {
      throw new BadInputException("fixunknowns can fill in missing values only in a net's inputs");
    }
    return switch (settings.name()) {
      case "mapminmax" -> scaling(settings, settings.number("ymin"), rawRows);
      case "mapstd" -> scaling(settings, settings.number("ymean"), rawRows);
      case "removeconstantrows", "removerows" -> selection(settings, rawRows);
      case "fixunknowns" -> RowMap.identity(rawRows);
      default -> throw unsupported(settings);
    };
  }

  private static Fcn fitRange(Fcn fcn, Matrix range) {
    double ymin = fcn.number("ymin");
    double span = fcn.number("ymax") - ymin;
    require(span > 0 && Double.isFinite(span), "ymax must be above ymin", fcn.number("ymax"));
    int rows = range.rows();
    IntPredicate varies = row -> width(range, row) > 0 && Double.isFinite(width(range, row));
    // A constant or unbounded row passes unchanged.
    return fcn.with("xmax", range.columns(1, 2))
        .with("xmin", range.columns(0, 1))
        .with("xrange", column(rows, row -> width(range, row)))
        .with("yrange", span)
        .with("gain", column(rows, row -> varies.test(row) ? span / width(range, row) : 1))
        .with("xoffset", column(rows, row -> varies.test(row) ? range.get(row, 0) : ymin));
  }

  private static Fcn fitDeviation(Fcn fcn, Matrix x) {
    Matrix means = column(x.rows(), row -> mean(known(x, row)));
    return withDeviation(
        fcn, means, column(x.rows(), row -> deviation(known(x, row), means.get(row))));
  }

  private static Fcn withDeviation(Fcn fcn, Matrix means, Matrix spread) {
    double ystd = fcn.number("ystd");
    double ymean = fcn.number("ymean");
    require(ystd > 0 && Double.isFinite(ystd), "ystd must be positive", ystd);
    IntPredicate varies = row -> spread.get(row) > 0 && Double.isFinite(spread.get(row));
    return fcn.with("xmean", means)
        .with("xstd", spread)
        .with("gain", column(means.count(), row -> varies.test(row) ? ystd / spread.get(row) : 1))
        .with("xoffset", column(means.count(), row -> varies.test(row) ? means.get(row) : ymean));
  }

  private static RowMap scaling(Fcn settings, double yoffset, int rows) {
    Matrix gain = each(settings, "gain", rows);
    Matrix xoffset = each(settings, "xoffset", rows);
    for (int row = 0; row < rows; row++) {
      require(
          gain.get(row) != 0 && Double.isFinite(gain.get(row) + xoffset.get(row) + yoffset),
          "the gain and offsets of " + settings.name() + " must be finite, and the gain not 0",
          "not so in row " + (row + 1));
    }
    return RowMap.of(
        IntStream.range(0, rows)
            .mapToObj(row -> new Line(row, xoffset.get(row), gain.get(row), yoffset))
            .toList());
  }

  private static Fcn removing(Fcn fcn, Matrix range, IntPredicate removed) {
    int[] gone = IntStream.range(0, range.rows()).filter(removed).toArray();
    return fcn.with("keep", positions(range.rows(), removed.negate()))
        .with("remove", positions(range.rows(), removed))
        .with("yrows", range.rows() - gone.length)
        .with("constants", column(gone.length, i -> range.get(gone[i], 0)));
  }

  private static RowMap selection(Fcn settings, int rows) {
    double[] constants = new double[rows];
    if (settings.has("constants")) {
      int[] removed = settings.indices("remove", rows);
      Matrix values = each(settings, "constants", removed.length);
      for (int i = 0; i < removed.length; i++) {
        constants[removed[i]] = values.get(i);
      }
    }
    int[] keep = settings.indices("keep", rows);
    for (int i = 1; i < keep.length; i++) {
      require(keep[i - 1] < keep[i], "the rows to keep must ascend", settings.matrix("keep"));
    }
    List<Line> lines = Arrays.stream(keep).mapToObj(Line::copying).toList();
    return new RowMap(Matrix.column(constants), lines);
  }

  private static Fcn fitUnknowns(Fcn fcn, Matrix x) {
    Matrix unknown = positions(x.rows(), row -> known(x, row).length < x.columns());
    return fcn.with("unknown", unknown)
        .with("yrows", x.rows() + unknown.count())
        .with("xmeans", column(x.rows(), row -> mean(known(x, row))));
  }

  /** A row with unknowns becomes two: the value or its mean, and then 1 where it was known. */
  private static Matrix fillUnknowns(Fcn settings, Matrix x) {
    Matrix means = each(settings, "xmeans", x.rows());
    int[] unknown = settings.indices("unknown", x.rows());
    int[] source =
        IntStream.concat(IntStream.range(0, x.rows()), Arrays.stream(unknown)).sorted().toArray();
    return Matrix.of(
        source.length,
        x.columns(),
        (row, at) -> {
          double value = x.get(source[row], at);
          if (row > 0 && source[row - 1] == source[row]) {
            return Double.isNaN(value) ? 0 : 1;
          }
          boolean filled = row + 1 < source.length && source[row + 1] == source[row];
          return filled && Double.isNaN(value) ? means.get(source[row]) : value;
        });
  }

  private static double[] known(Matrix x, int row) {
    return IntStream.range(0, x.columns())
        .mapToDouble(column -> x.get(row, column))
        .filter(value -> !Double.isNaN(value))
        .toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(0);
  }

  private static double deviation(double[] values, double mean) {
    if (Arrays.stream(values).allMatch(value -> value == values[0])) {
      return 0; // Rounding in the mean must not make a constant row look as if it varied.
    }
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    return Math.sqrt(squares / (values.length - 1));
  }

  private static double width(Matrix range, int row) {
    return range.get(row, 1) - range.get(row, 0);
  }

  private static Matrix column(int rows, IntToDoubleFunction value) {
    return Matrix.of(rows, 1, (row, column) -> value.applyAsDouble(row));
  }

  private static Matrix positions(int rows, IntPredicate chosen) {
    return Matrix.row(IntStream.range(0, rows).filter(chosen).mapToDouble(i -> i + 1).toArray());
  }

  private static Matrix each(Fcn settings, String name, int count) {
    Matrix values = settings.matrix(name);
    require(
        values.count() == count,
        name + " of " + settings.name() + " must hold " + count + " numbers",
        values.shape());
    return values;
  }

  private static int count(Fcn settings, String name) {
    return (int) settings.number(name);
  }

  private static BadInputException unsupported(Fcn fcn) {
    return new BadInputException(
        "the processing function '" + fcn.name() + "' is not supported; these are: " + NAMES);
  }
}
