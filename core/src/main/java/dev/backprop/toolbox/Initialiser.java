package dev.backprop.toolbox;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** {@code init}: draws a net's first weights, with MATLAB's draws in MATLAB's order. */
final class Initialiser {
  private final Net net;
  private final RandomGenerator random;

  private Initialiser(Net net, RandomGenerator random) {
    this.net = net;
    this.random = random;
  }

  static Net init(Net net, RandomGenerator random) {
    Initialiser initialiser = new Initialiser(net, random);
    List<Matrix> parts = new ArrayList<>();
    for (NetLayer layer : net.layers()) {
      parts.addAll(initialiser.parts(layer));
    }
    List<Matrix> rows = parts.stream().map(part -> Matrix.row(part.values())).toList();
    return rows.isEmpty() ? net : net.setwb(Matrix.beside(rows).values());
  }

  /** The bias and the weights of a layer, in the order of {@code getwb}. */
  private List<Matrix> parts(NetLayer layer) {
    boolean nguyenWidrow = layer.initFcn().equals("initnw");
    if (!nguyenWidrow && !layer.initFcn().equals("initwb")) {
      throw unsupported(layer.initFcn(), "initnw and initwb");
    }
    Matrix active = TransferFcns.activeRange(layer.transferFcn());
    if (nguyenWidrow && active.count() > 0 && layer.bias() != null) {
      return nguyenWidrow(layer, active);
    }
    List<Matrix> parts = new ArrayList<>();
    for (Connection connection : layer.connections()) {
      NetWeights weights = connection.weights();
      parts.add(fill(nguyenWidrow ? "rands" : weights.initFcn(), weights.values()));
    }
    if (layer.bias() != null) { // Drawn last, but listed first.
      parts.add(0, fill(nguyenWidrow ? "rands" : layer.bias().initFcn(), layer.bias().values()));
    }
    return parts;
  }

  private Matrix fill(String initFcn, Matrix present) {
    return switch (initFcn) {
      case "" -> present;
      case "initzero" -> Matrix.zeros(present.rows(), present.columns());
      case "rands" -> uniform(present.rows(), present.columns(), 1);
      case "randsmall" -> uniform(present.rows(), present.columns(), 1e-3);
      default -> throw unsupported(initFcn, "rands, randsmall and initzero");
    };
  }

  private Matrix uniform(int rows, int columns, double limit) {
    return Matrix.of(rows, columns, (row, column) -> limit * (2 * random.nextDouble() - 1));
  }

  /**
   * Nguyen and Widrow (1990): each unit gets a random direction, and the units' active regions are
   * spread evenly over the range of the values that feed them.
   */
  private List<Matrix> nguyenWidrow(NetLayer layer, Matrix active) {
    int units = layer.size();
    Matrix range = sourceRange(layer);
    int[] varying =
        IntStream.range(0, range.rows()).filter(j -> range.get(j, 0) < range.get(j, 1)).toArray();
    Matrix directions = uniform(units, varying.length, 1);
    double centre = (active.get(0) + active.get(1)) / 2;
    double length = (active.get(1) - centre) * 0.7 * Math.pow(units, 1.0 / varying.length);
    double[] bias = new double[units];
    double[] weights = new double[units * range.rows()];
    for (int unit = 0; unit < units && varying.length > 0; unit++) {
      double squares = 0;
      for (int j = 0; j < varying.length; j++) {
        squares += directions.get(unit, j) * directions.get(unit, j);
      }
      double place = units == 1 ? 0 : 2.0 * unit / (units - 1) - 1;
      bias[unit] = length * place * Math.signum(directions.get(unit, 0)) + centre;
      for (int j = 0; j < varying.length; j++) {
        double low = range.get(varying[j], 0);
        double high = range.get(varying[j], 1);
        double weight = length * directions.get(unit, j) / Math.sqrt(squares);
        bias[unit] -= weight * (high + low) / (high - low);
        weights[varying[j] * units + unit] = weight * 2 / (high - low);
      }
    }
    return List.of(Matrix.column(bias), Matrix.column(weights));
  }

  /** The range of each value that feeds a layer. An unbounded one counts as [-1, 1]. */
  private Matrix sourceRange(NetLayer layer) {
    List<Matrix> ranges = new ArrayList<>();
    for (Connection connection : layer.connections()) {
      Matrix range;
      if (connection.fromInput()) {
        range = net.inputs().get(connection.source()).processedRange();
      } else {
        NetLayer source = net.layers().get(connection.source());
        range = TransferFcns.outputRange(source.transferFcn(), source.size());
      }
      ranges.addAll(Collections.nCopies(connection.delays().size(), range));
    }
    Matrix all = Matrix.stacked(ranges);
    return Matrix.of(
        all.rows(),
        2,
        (row, end) ->
            Double.isFinite(all.get(row, 1) - all.get(row, 0)) ? all.get(row, end) : 2 * end - 1);
  }

  private static BadInputException unsupported(String initFcn, String supported) {
    return new BadInputException(
        "the initialisation function '" + initFcn + "' is not supported; " + supported + " are");
  }
}
