package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Feature.Shape;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * How a number becomes a network's inputs. But for {@code NONE}, a constant column becomes 0.
 *
 * @param bins how many piecewise-linear bins follow the scaled number, at most. Their edges are
 *     quantiles, and each rises from -1 to 1 across its bin (Gorishniy and others, 2022).
 */
public record Scaling(Method method, int bins) {
  /** The number as it is. */
  public static final Scaling NONE = new Scaling(Method.NONE, 0);

  /** Mean 0 and standard deviation 1. */
  public static final Scaling STANDARD = new Scaling(Method.STANDARD, 0);

  /** From -1 to 1, as MATLAB's {@code mapminmax}. */
  public static final Scaling MIN_MAX = new Scaling(Method.MIN_MAX, 0);

  /** Median 0 and interquartile range 1, softly clipped to 3 (Holzmüller and others, 2024). */
  public static final Scaling ROBUST = new Scaling(Method.ROBUST, 0);

  /** See the constants of the same names. */
  public enum Method {
    NONE,
    STANDARD,
    MIN_MAX,
    ROBUST
  }

  public Scaling {
    if (bins < 0 || bins > 256) {
      require(false, "the number of bins must be from 0 to 256", bins);
    }
  }

  public Scaling withBins(int count) {
    return new Scaling(method, count);
  }

  /** The scaled number, then its bins. */
  List<Feature> features(Summary summary) {
    List<Feature> features = new ArrayList<>();
    features.add(fit(summary));
    if (bins < 2) {
      return features;
    }
    double[] shares = new double[bins + 1];
    for (int i = 0; i <= bins; i++) {
      shares[i] = (double) i / bins;
    }
    double[] edges = summary.quantiles(shares);
    for (int i = 0; i < bins; i++) {
      double gain = reciprocal((edges[i + 1] - edges[i]) / 2);
      if (gain != 0) {
        features.add(new Feature(edges[i], gain, -1, Shape.CLIP));
      }
    }
    return features.size() > 2 ? features : features.subList(0, 1); // One bin adds nothing.
  }

  /** The scaled number. */
  public Feature fit(Summary summary) {
    double halfRange = summary.max() / 2 - summary.min() / 2;
    if (!Double.isFinite(summary.deviation())) {
      throw new BadInputException(
          "column %s runs from %s to %s, which is too large to compute with; rescale or remove it"
              .formatted(Words.quote(summary.name()), summary.min(), summary.max()));
    }
    return switch (method) {
      case NONE -> Feature.IDENTITY;
      case STANDARD -> Feature.linear(summary.mean(), reciprocal(summary.deviation()), 0);
      case MIN_MAX -> Feature.linear(summary.min(), reciprocal(halfRange), halfRange > 0 ? -1 : 0);
      case ROBUST -> {
        double[] quartiles = summary.quantiles(0.25, 0.5, 0.75);
        double spread = quartiles[2] > quartiles[0] ? quartiles[2] - quartiles[0] : halfRange;
        yield new Feature(quartiles[1], reciprocal(spread), 0, Shape.SOFT_CLIP);
      }
    };
  }

  /** What stands in for a missing number. */
  double fill(Summary summary) {
    return method == Method.ROBUST ? summary.quantiles(0.5)[0] : summary.mean();
  }

  private static double reciprocal(double spread) {
    return Double.isFinite(1 / spread) ? 1 / spread : 0;
  }
}
