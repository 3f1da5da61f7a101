package dev.backprop.dynamics;

import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * How a system moves over a line or a plane of its states. Variables that are not axes keep their
 * starting values.
 *
 * @param axes one or two variables, with the ranges covered
 * @param arrows one for each point of a grid, the first axis running fastest
 * @param nullclines short pieces of the curves on which one axis does not change; none on a line
 */
public record VectorField(List<Variable> axes, List<Arrow> arrows, List<Segment> nullclines) {
  private static final int NULLCLINE_RESOLUTION = 120;

  /** The rates of change of the axes at a point, or what one step adds to them. */
  public record Arrow(List<Double> position, List<Double> velocity) {}

  /** A straight piece of the nullcline of {@code variable}. */
  public record Segment(String variable, double x1, double y1, double x2, double y2) {}

  public VectorField {
    axes = List.copyOf(axes);
    arrows = List.copyOf(arrows);
    nullclines = List.copyOf(nullclines);
  }

  static VectorField measure(Motion motion, List<String> names, int resolution) {
    Grid grid = new Grid(motion.system, names, resolution);
    double[][] velocities = velocities(motion, grid);
    List<Arrow> arrows = new ArrayList<>();
    for (int point = 0; point < grid.size(); point++) {
      arrows.add(new Arrow(Vectors.list(grid.position(point)), Vectors.list(velocities[point])));
    }
    List<Segment> nullclines = new ArrayList<>();
    if (grid.axes.size() == 2) {
      Grid fine = new Grid(motion.system, names, Math.max(resolution, NULLCLINE_RESOLUTION));
      double[][] fineVelocities = velocities(motion, fine);
      trace(fine, fineVelocities, 0, nullclines);
      trace(fine, fineVelocities, 1, nullclines);
    }
    return new VectorField(grid.axes, arrows, nullclines);
  }

  private static double[][] velocities(Motion motion, Grid grid) {
    double[][] velocities = new double[grid.size()][];
    double[] whole = new double[motion.region.size()];
    for (int point = 0; point < velocities.length; point++) {
      motion.velocity(grid.state(point), whole);
      velocities[point] = grid.along(whole);
    }
    return velocities;
  }

  /** Marching squares: in each cell, join the places where the velocity crosses zero on an edge. */
  private static void trace(Grid grid, double[][] velocities, int axis, List<Segment> segments) {
    int side = grid.resolution;
    for (int corner = 0; corner < side * (side - 1); corner++) {
      if (corner % side == side - 1) {
        continue;
      }
      int[] ring = {corner, corner + 1, corner + side + 1, corner + side, corner};
      List<double[]> zeros = new ArrayList<>();
      for (int edge = 0; edge < 4; edge++) {
        double first = velocities[ring[edge]][axis];
        double second = velocities[ring[edge + 1]][axis];
        // A nullcline along the border, as an extinct species has, is zero with no change of sign.
        boolean crosses =
            first > 0 != second > 0
                || (first < 0 != second < 0 && onBorder(ring[first == 0 ? edge : edge + 1], side));
        if (crosses && Double.isFinite(first - second)) {
          double[] from = grid.position(ring[edge]);
          double[] to = grid.position(ring[edge + 1]);
          double share = first / (first - second);
          zeros.add(
              new double[] {
                from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])
              });
        }
      }
      for (int i = 0; i + 1 < zeros.size(); i += 2) {
        double[] from = zeros.get(i);
        double[] to = zeros.get(i + 1);
        segments.add(new Segment(grid.axes.get(axis).name(), from[0], from[1], to[0], to[1]));
      }
    }
  }

  private static boolean onBorder(int point, int side) {
    return point % side % (side - 1) == 0 || point / side % (side - 1) == 0;
  }
}
