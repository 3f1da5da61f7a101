package dev.backprop.data;

import static dev.backprop.util.Checks.require;

/**
 * Decodes one output as a number.
 *
 * @param scale the linear map from the user's units to the network's
 * @param min the least target in training, or minus infinity if that is unknown
 * @param max the greatest target in training, or infinity
 */
public record NumberDecoder(String column, Feature scale, double min, double max)
    implements Decoder {
  public NumberDecoder {
    require(scale.shape() == Feature.Shape.LINEAR, "a target's scale must be linear", scale);
  }

  /** Decodes a number of unknown range. */
  public static NumberDecoder of(String column, Feature scale) {
    return new NumberDecoder(column, scale, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** Fits the scale to these rows. Targets are never clipped or binned. */
  public static NumberDecoder fit(Column column, int[] rows, Scaling scaling) {
    column.requireNumeric();
    return fit(Summary.of(column, rows), scaling);
  }

  public static NumberDecoder fit(Summary summary, Scaling scaling) {
    String name = Words.quote(summary.name());
    require(summary.kind().isNumeric(), "the target " + name + " must be numbers", summary.kind());
    require(summary.count() > 0, "the target " + name + " must have values", "empty");
    Feature fitted = scaling.fit(summary);
    Feature scale = Feature.linear(fitted.center(), fitted.gain(), fitted.shift());
    return new NumberDecoder(summary.name(), scale, summary.min(), summary.max());
  }

  @Override
  public int width() {
    return 1;
  }

  /** The network's target for a value; NaN for one that is missing or infinite. */
  public double encode(double value) {
    return Double.isFinite(value) ? scale.apply(value) : Double.NaN;
  }

  /** An output in the user's units. */
  public double decode(double output) {
    return scale.invert(output);
  }

  /** How many of the user's units one unit of output is: the factor for errors and intervals. */
  public double unit() {
    return scale.gain() == 0 ? 0 : 1 / Math.abs(scale.gain());
  }
}
