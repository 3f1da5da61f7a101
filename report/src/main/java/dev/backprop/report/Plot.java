package dev.backprop.report;

import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Lines, dots and bands on two axes. A series with a name is in the legend, and NaN is a gap. */
final class Plot implements Chart {
  static final int MAX_DOTS = 2_000;
  private static final int MAX_LINE = 1_500;
  static final int MAX_PATH = 6_000;
  private static final int MAX_DUST = 30_000;

  private final Map<String, Object> spec = new HashMap<>();
  private final List<Map<String, Object>> series = new ArrayList<>();
  private String omitted = "";

  Plot(Axis x, Axis y) {
    spec.putAll(Map.of("kind", "plot", "x", x.spec(), "y", y.spec(), "series", series));
  }

  /** Gives it more height, for a picture of a plane. */
  Plot tall() {
    spec.put("height", 380);
    return this;
  }

  /** A line from left to right. */
  Plot line(String name, Ink ink, double[] x, double[] y) {
    return add("line", name, ink, x, y, Points.outline(y, MAX_LINE));
  }

  Plot dashed(String name, Ink ink, double[] x, double[] y) {
    return add("dashed", name, ink, x, y, Points.outline(y, MAX_LINE));
  }

  /** A line with a dot at each of its few points. */
  Plot beaded(String name, Ink ink, double[] x, double[] y) {
    return add(y.length > 40 ? "line" : "beaded", name, ink, x, y, Points.outline(y, MAX_LINE));
  }

  /** A line that may turn back on itself. */
  Plot path(String name, Ink ink, double[] x, double[] y) {
    return add("path", name, ink, x, y, Points.sample(x.length, MAX_PATH));
  }

  /** Short straight pieces, with a NaN after each. */
  Plot pieces(String name, Ink ink, double[] x, double[] y) {
    return add("pieces", name, ink, x, y, IntStream.range(0, x.length).toArray());
  }

  /** A cloud of cases. */
  Plot dots(String name, Ink ink, double[] x, double[] y) {
    return sampled("dots", name, ink, x, y, MAX_DOTS);
  }

  /** A cloud so dense that its shape is the picture. */
  Plot dust(String name, Ink ink, double[] x, double[] y) {
    return sampled("dust", name, ink, x, y, MAX_DUST);
  }

  /** As {@link #dust}, for points that stand apart on a grid. */
  Plot tiles(String name, Ink ink, double[] x, double[] y) {
    return sampled("tiles", name, ink, x, y, MAX_DUST / Ink.DISTINCT);
  }

  /** A few points that each matter; the shape is disc, ring, diamond or start. */
  Plot markers(String shape, String name, Ink ink, double[] x, double[] y) {
    return sampled(shape, name, ink, x, y, MAX_DOTS);
  }

  /** Columns from zero, at evenly spaced x. */
  Plot columns(String name, Ink ink, double[] x, double[] y) {
    return add("columns", name, ink, x, y, Points.outline(y, MAX_LINE));
  }

  Plot band(String name, Ink ink, double[] x, double[] low, double[] high) {
    int[] kept = Points.outline(high, MAX_LINE);
    return add("band", name, ink, x, low, kept).with("high", Points.pick(high, kept));
  }

  /** Short arrows of one length, in the directions (dx, dy). */
  Plot arrows(double[] x, double[] y, double[] dx, double[] dy) {
    int[] kept = Points.sample(x.length, MAX_DOTS);
    add("arrows", "", Ink.GREY, x, y, kept);
    return with("dx", Points.pick(dx, kept)).with("dy", Points.pick(dy, kept));
  }

  /** A thin dashed line between two points, which shows the ideal or the baseline. */
  Plot guide(String name, double x0, double y0, double x1, double y1) {
    double[] x = {x0, x1};
    return add("guide", name, Ink.BLACK, x, new double[] {y0, y1}, new int[] {0, 1});
  }

  /** An upright line. */
  Plot mark(String name, double x) {
    series.add(Map.of("type", "mark", "name", name, "ink", Ink.BLACK.css(), "at", x));
    return this;
  }

  /** How many values fall in each of some equal bins. */
  static Plot histogram(String title, String counted, double[] values) {
    DoubleSummaryStatistics range = Points.range(values);
    int bins = (int) Math.min(60, 1 + 3 * Math.cbrt((double) range.getCount()));
    double span = range.getMax() - range.getMin();
    double width = span > 0 ? span / bins : 1;
    double[] counts = new double[bins];
    for (double value : values) {
      if (Double.isFinite(value)) {
        counts[Math.min(bins - 1, (int) ((value - range.getMin()) / width))]++;
      }
    }
    double[] middles = Points.of(bins, bin -> range.getMin() + (bin + 0.5) * width);
    return new Plot(Axis.of(title), Axis.counting(counted)).columns("", Ink.BLUE, middles, counts);
  }

  private Plot sampled(String type, String name, Ink ink, double[] x, double[] y, int limit) {
    int[] known = IntStream.range(0, x.length).filter(i -> Double.isFinite(x[i] + y[i])).toArray();
    if (known.length > limit) {
      omitted =
          "A sample of " + Figures.count(limit) + " of " + Figures.count(known.length, "point");
      omitted += " is drawn.";
    }
    int[] kept = IntStream.of(Points.sample(known.length, limit)).map(i -> known[i]).toArray();
    return add(type, name, ink, x, y, kept);
  }

  private Plot add(String type, String name, Ink ink, double[] x, double[] y, int[] kept) {
    if (kept.length > 0 || type.equals("band") || type.equals("arrows")) {
      series.add(new HashMap<>(Map.of("type", type, "name", name, "ink", ink.css())));
      with("x", Points.pick(x, kept)).with("y", Points.pick(y, kept));
    }
    return this;
  }

  private Plot with(String key, double[] values) {
    series.get(series.size() - 1).put(key, values);
    return this;
  }

  @Override
  public Map<String, Object> spec() {
    return spec;
  }

  @Override
  public String omitted() {
    return omitted;
  }
}
