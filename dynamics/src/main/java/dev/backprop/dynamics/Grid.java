package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.List;

/** Even points over the ranges of one or two variables. The others keep their starting values. */
final class Grid {
  static final int MAX_RESOLUTION = 1000;

  final List<Variable> axes = new ArrayList<>();
  final int resolution;
  private final int[] indices;
  private final double[] start;

  /** With no names, the grid lies over the system's first two variables, or its only one. */
  Grid(DynamicalSystem system, List<String> names, int resolution) {
    require(
        resolution >= 2 && resolution <= MAX_RESOLUTION,
        "a grid must have 2 to " + MAX_RESOLUTION + " points a side",
        resolution);
    List<String> all = system.names();
    List<String> chosen = names.isEmpty() ? all.subList(0, Math.min(2, all.size())) : names;
    indices = chosen.stream().mapToInt(name -> Names.index(all, name, "variable")).toArray();
    require(
        indices.length == 1 || (indices.length == 2 && indices[0] != indices[1]),
        "a grid must lie over one variable or two different ones",
        chosen);
    for (int index : indices) {
      axes.add(system.variables().get(index));
    }
    this.resolution = resolution;
    start = system.start();
  }

  int size() {
    return axes.size() == 1 ? resolution : resolution * resolution;
  }

  /** The coordinates of a point. The first axis runs fastest. */
  double[] position(int point) {
    double[] position = new double[axes.size()];
    for (int axis = 0; axis < position.length; axis++) {
      int place = axis == 0 ? point % resolution : point / resolution;
      Variable variable = axes.get(axis);
      position[axis] = variable.low() + variable.width() * place / (resolution - 1);
    }
    return position;
  }

  double[] state(int point) {
    double[] state = start.clone();
    double[] position = position(point);
    for (int axis = 0; axis < position.length; axis++) {
      state[indices[axis]] = position[axis];
    }
    return state;
  }

  /** The elements of a whole vector that lie along the axes. */
  double[] along(double[] vector) {
    double[] part = new double[indices.length];
    for (int axis = 0; axis < part.length; axis++) {
      part[axis] = vector[indices[axis]];
    }
    return part;
  }
}
