package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.Map;

/** How much each row of a table counts in training. */
public final class Weights {
  private Weights() {}

  /** The weights in a column. Each must be finite and not negative. */
  public static double[] of(Column column) {
    double[] weights = column.toNumbers();
    for (int row = 0; row < weights.length; row++) {
      if (!(weights[row] >= 0 && Double.isFinite(weights[row]))) {
        throw new BadInputException(
            "row %s, column %s: a weight must be finite and not negative, but was %s"
                .formatted(
                    row + 1,
                    Words.quote(column.name()),
                    column.isMissing(row) ? "missing" : column.text(row)));
      }
    }
    return weights;
  }

  /** Weights that make every class count equally over these rows, where their mean is 1. */
  public static double[] balanced(Column classes, int[] rows) {
    int[] codes = Splits.codes(classes, true);
    int[] counts = new int[codes.length];
    int present = 0;
    for (int row : rows) {
      present += counts[codes[row]]++ == 0 ? 1 : 0;
    }
    double[] weights = new double[codes.length];
    for (int row = 0; row < weights.length; row++) {
      int count = counts[codes[row]];
      weights[row] = count == 0 ? 1 : rows.length / ((double) present * count);
    }
    return weights;
  }

  /** The weight of each row's label. A label that is not named weighs 1. */
  public static double[] byLabel(Column classes, Map<String, Double> weightOfLabel) {
    LabelDecoder labels = LabelDecoder.fit(classes, Splits.all(classes.size()));
    double[] weightOfClass = new double[labels.width()];
    Arrays.fill(weightOfClass, 1);
    weightOfLabel.forEach(
        (label, weight) -> {
          int index = labels.classOf(label);
          require(index >= 0, "a weighted class must occur in " + classes.name(), label);
          require(
              weight >= 0 && Double.isFinite(weight),
              "a class's weight must be finite and not negative",
              weight);
          weightOfClass[index] = weight;
        });
    return Arrays.stream(labels.classes(Table.of(classes)))
        .mapToDouble(index -> index < 0 ? 1 : weightOfClass[index])
        .toArray();
  }

  /** Row weights and class weights together. */
  public static double[] product(double[] first, double[] second) {
    require(
        first.length == second.length, "there must be " + first.length + " weights", second.length);
    double[] product = new double[first.length];
    for (int row = 0; row < product.length; row++) {
      product[row] = first[row] * second[row];
    }
    return product;
  }
}
