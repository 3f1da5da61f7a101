package dev.backprop.report;

import java.util.DoubleSummaryStatistics;

/** How the predictions of a number compare with its actual values, in its own units. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record NumberCharts(String target, double[] actual, double[] predicted) {
  void addTo(Section section, boolean brief) {
    DoubleSummaryStatistics range = Points.range(actual);
    DoubleSummaryStatistics guesses = Points.range(predicted);
    double[] errors = Points.of(actual.length, row -> actual[row] - predicted[row]);
    section.add(
        "Predicted against actual",
        "Each dot is a row. A perfect model puts them all on the line.",
        new Plot(Axis.of("actual " + target), Axis.of("predicted " + target))
            .dots("", Ink.BLUE, actual, predicted)
            .guide("", range.getMin(), range.getMin(), range.getMax(), range.getMax()));
    section.add(
        "Residuals",
        "A bend or a funnel means that the model is biased, or less sure, in part of the range.",
        new Plot(Axis.of("predicted " + target), Axis.of("actual − predicted " + target))
            .dots("", Ink.BLUE, predicted, errors)
            .guide("", guesses.getMin(), 0, guesses.getMax(), 0));
    if (!brief) {
      section.add(
          "Size of the errors",
          "They should centre on zero. A long tail is a few rows that are badly missed.",
          Plot.histogram("actual − predicted " + target, "rows", errors));
    }
  }

  /** The rows in the order of their predictions, within or outside their intervals. */
  Plot intervals(double[] low, double[] high) {
    int[] some = Points.sample(actual.length, 300);
    int[] order = Points.largest(some.length, some.length, i -> -predicted[some[i]]);
    int count = order.length;
    double[] rank = Points.of(count, i -> i + 1);
    double[] floor = Points.of(count, i -> low[some[order[i]]]);
    double[] ceiling = Points.of(count, i -> high[some[order[i]]]);
    double[] inside = Points.of(count, i -> actual[some[order[i]]]);
    double[] outside = new double[count];
    for (int i = 0; i < count; i++) {
      boolean missed = inside[i] < floor[i] || inside[i] > ceiling[i];
      outside[i] = missed ? inside[i] : Double.NaN;
      inside[i] = missed ? Double.NaN : inside[i];
    }
    String rows = count < actual.length ? "a sample of the rows" : "rows";
    return new Plot(Axis.counting(rows + ", in the order of their predictions"), Axis.of(target))
        .band("interval", Ink.BLUE, rank, floor, ceiling)
        .dots("inside", Ink.BLUE, rank, inside)
        .dots("outside", Ink.RED, rank, outside);
  }
}
