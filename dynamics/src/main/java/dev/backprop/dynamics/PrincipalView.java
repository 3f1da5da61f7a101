package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.EigenDecompositionSymmetric;

/**
 * Runs of a large system, seen along the few directions in which they vary most.
 *
 * @param mean the state at the origin of the view
 * @param axes the principal components: unit vectors over the system's variables
 * @param explained each component's share of the variance, from 0 to 1
 * @param runs the runs that the view was fitted to
 */
public record PrincipalView(
    List<Double> mean, List<List<Double>> axes, List<Double> explained, List<Trajectory> runs) {
  public PrincipalView {
    mean = List.copyOf(mean);
    axes = axes.stream().map(List::copyOf).toList();
    explained = List.copyOf(explained);
    runs = List.copyOf(runs);
  }

  /** Fits a view to runs of one system. It has no more components than there are variables. */
  public static PrincipalView of(List<Trajectory> runs, int components) {
    require(components > 0, "there must be a component", components);
    require(!runs.isEmpty(), "there must be a run", "none");
    int size = runs.get(0).variables().size();
    double[] mean = new double[size];
    double[][] scatter = new double[size][size];
    long count = 0;
    for (Trajectory run : runs) {
      for (int row = 0; row < run.size(); row++) {
        accumulate(run.state(row), ++count, mean, scatter);
      }
    }
    var matrix = new Array2DRowRealMatrix(scatter, false);
    double total = matrix.getTrace();
    var decomposition =
        new EigenDecompositionSymmetric(matrix.scalarMultiply(total > 0 ? 1 / total : 1));
    List<List<Double>> axes = new ArrayList<>();
    List<Double> explained = new ArrayList<>();
    for (int k = 0; k < Math.min(components, size); k++) {
      var axis = decomposition.getEigenvector(k);
      // An axis may point either way; make its largest element positive.
      boolean flip = -axis.getMinValue() > axis.getMaxValue();
      axes.add(Vectors.list(axis.mapMultiply(flip ? -1 : 1).toArray()));
      explained.add(Math.max(0, decomposition.getEigenvalue(k)));
    }
    return new PrincipalView(Vectors.list(mean), axes, explained, runs);
  }

  /** Welford's update of the mean and the sums of products around it. */
  private static void accumulate(double[] state, long count, double[] mean, double[][] scatter) {
    Arrays.setAll(state, i -> state[i] - mean[i]);
    double share = (count - 1.0) / count;
    for (int i = 0; i < state.length; i++) {
      mean[i] += state[i] / count;
      for (int j = 0; j < state.length; j++) {
        scatter[i][j] += share * (state[i] * state[j]);
      }
    }
  }

  /** The coordinates of a state of a run. */
  public double[] project(double[] state) {
    double[] coordinates = new double[axes.size()];
    for (int k = 0; k < coordinates.length; k++) {
      for (int i = 0; i < state.length; i++) {
        coordinates[k] += axes.get(k).get(i) * (state[i] - mean.get(i));
      }
    }
    return coordinates;
  }

  /** The coordinates of a fixed point. */
  public double[] project(FixedPoint point) {
    return project(Vectors.array(point.state()));
  }
}
