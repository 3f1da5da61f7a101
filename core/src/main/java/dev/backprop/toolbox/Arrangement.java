package dev.backprop.toolbox;

import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * A batch as the engine takes it: processed, and with each series in one piece after the history
 * that fills its delay lines. The engine takes no NaN, so a missing input becomes 0 and the outputs
 * that depend on it are marked as unknown.
 */
final class Arrangement {
  final Net net;
  final Network network;
  final NetData batch;
  final int steps;
  final int cases;
  final int lead;

  /** A column for each of the engine's rows. */
  final Matrix inputs;

  /** For each layer and each of the engine's rows, whether it depends on a missing value. */
  private final boolean[][] unknown;

  Arrangement(Net net, NetData given) {
    this.net = net;
    network = net.network();
    batch = Shapes.complete(net, given);
    steps = batch.x().steps();
    cases = batch.x().cases();
    lead = network.memory();
    long rows = (long) cases * (lead + (long) steps);
    Checks.require(rows <= Checks.MAX_ARRAY, "the data must have under 2^31 steps in all", rows);
    List<Matrix> groups = new ArrayList<>();
    Signals history = DelayStates.padded(batch.xi(), lead);
    for (int input = 0; input < net.inputs().size(); input++) {
      Port port = net.inputs().get(input);
      groups.add(bySeries(port.apply(history.get(input)), port.apply(batch.x().get(input))));
    }
    unknown = new boolean[net.layers().size()][(int) rows];
    if (markUnknown(groups)) {
      groups.replaceAll(Arrangement::withoutNaN);
    }
    inputs = groups.isEmpty() ? Matrix.zeros(1, (int) rows) : Matrix.stacked(groups);
  }

  /** The engine's row for a column of the data. */
  int row(int column) {
    return start(column % cases) + column / cases;
  }

  /** The engine's row for the first step of a series. */
  int start(int series) {
    return series * (lead + steps) + lead;
  }

  int columns() {
    return steps * cases;
  }

  boolean isUnknown(int layer, int row) {
    return unknown[layer][row];
  }

  /** Joins {@code lead} steps of history and the steps after them, series by series. */
  Matrix bySeries(Matrix history, Matrix data) {
    if (lead == 0 && (steps == 1 || cases == 1)) {
      return data;
    }
    int length = lead + steps;
    return Matrix.of(
        data.rows(),
        cases * length,
        (row, at) ->
            at % length < lead
                ? history.get(row, at % length * cases + at / length)
                : data.get(row, (at % length - lead) * cases + at / length));
  }

  /** The engine's outputs in the order of the data, with NaN where they are unknown. */
  Matrix byStep(Matrix outputs) {
    return Matrix.of(
        outputs.rows(),
        columns(),
        (unit, column) ->
            isUnknown(net.outputLayer(), row(column))
                ? Double.NaN
                : outputs.get(unit, row(column)));
  }

  /** Follows missing inputs and states along the links, and tells whether there are any. */
  private boolean markUnknown(List<Matrix> groups) {
    boolean any = false;
    boolean[][] missing = new boolean[groups.size()][unknown[0].length];
    for (int input = 0; input < groups.size(); input++) {
      Matrix group = groups.get(input);
      for (int i = 0; i < group.count(); i++) {
        if (Double.isInfinite(group.get(i))) {
          throw new BadInputException("the inputs must be finite or NaN, but hold Inf");
        } else if (Double.isNaN(group.get(i))) {
          missing[input][i / group.rows()] = true;
          any = true;
        }
      }
    }
    for (int layer = 0; layer < unknown.length; layer++) {
      Matrix states = batch.ai().get(layer);
      for (int i = 0; i < states.count(); i++) {
        if (!Double.isFinite(states.get(i))) {
          int column = i / states.rows();
          unknown[layer][start(column % cases) - batch.ai().steps() + column / cases] = true;
          any = true;
        }
      }
    }
    for (int column = 0; any && column < columns(); column++) {
      int row = row(column);
      for (int layer = 0; layer < unknown.length; layer++) {
        for (Link link : network.layers().get(layer).links()) {
          unknown[layer][row] |=
              (link.fromInput() ? missing : unknown)[link.source()][row - link.delay()];
        }
      }
    }
    return any;
  }

  static Matrix withoutNaN(Matrix matrix) {
    return Matrix.of(
        matrix.rows(),
        matrix.columns(),
        (row, at) -> Double.isFinite(matrix.get(row, at)) ? matrix.get(row, at) : 0);
  }
}
