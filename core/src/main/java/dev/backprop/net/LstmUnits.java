package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Squash;

/** A layer of {@link Cell#LSTM} units: {@code c = f c + i g}, with output {@code o tanh(c)}. */
final class LstmUnits extends Units {
  /** The four bands of a matrix. */
  private record Gates(PanelMatrix i, PanelMatrix f, PanelMatrix g, PanelMatrix o) {
    static Gates of(PanelMatrix all) {
      int n = all.rows() / 4;
      return new Gates(all.rows(0, n), all.rows(n, n), all.rows(2 * n, n), all.rows(3 * n, n));
    }
  }

  private final Signal cell;
  private final PanelMatrix cellBefore;
  private final PanelMatrix gradientBefore;
  private final Junction junction;
  private final Gates gates;
  private final Gates deltas;
  private final PanelMatrix squashed;

  // The derivatives of c by the sums of i, f and g, and of the output by the sum of o; then those
  // of c by the c before, and of the output by c.
  private final Gates partials;
  private final PanelMatrix kept;
  private final PanelMatrix exposed;

  LstmUnits(Site site) {
    super(site);
    Layout layout = site.layout();
    int size = site.description().size();
    cell = site.carry();
    cellBefore = cell.values.delayed(1);
    gradientBefore = cell.gradient.delayed(1);
    junction = connect(layout.scratch(4 * size), site.deltas(4 * size));
    gates = Gates.of(junction.sums);
    deltas = Gates.of(junction.deltas);
    squashed = layout.scratch(size);
    partials = Gates.of(layout.backwardMatrix(4 * size, 0));
    kept = layout.backwardMatrix(size, 0);
    exposed = layout.backwardMatrix(size, 0);
  }

  @Override
  Signal carry() {
    return cell;
  }

  @Override
  void forward(Multiplier weights, int panel, int toPanel) {
    junction.forward(weights, panel, toPanel);
    loops.sigmoid(gates.i, Squash.LOGISTIC, gates.i, panel);
    loops.sigmoid(gates.f, Squash.LOGISTIC, gates.f, panel);
    loops.sigmoid(gates.g, Squash.TANH, gates.g, panel);
    loops.sigmoid(gates.o, Squash.LOGISTIC, gates.o, panel);
    loops.multiply(cell.values, gates.f, cellBefore, panel);
    loops.multiplyAdd(cell.values, gates.i, gates.g, cell.values, panel);
    loops.sigmoid(squashed, Squash.TANH, cell.values, panel);
    loops.multiply(output.values, gates.o, squashed, panel);
    if (differentiated) {
      loops.timesLogisticSlope(partials.i, gates.g, gates.i, panel);
      loops.timesLogisticSlope(partials.f, cellBefore, gates.f, panel);
      loops.timesTanhSlope(partials.g, gates.i, gates.g, panel);
      loops.timesLogisticSlope(partials.o, squashed, gates.o, panel);
      loops.timesTanhSlope(exposed, gates.o, squashed, panel);
      kept.copy(panel, gates.f, panel);
    }
  }

  @Override
  void backward(Weights weights, int panel, int toPanel) {
    loops.multiplyAdd(cell.gradient, exposed, output.gradient, cell.gradient, panel);
    loops.multiplyAdd(gradientBefore, kept, cell.gradient, gradientBefore, panel);
    loops.multiply(deltas.i, partials.i, cell.gradient, panel);
    loops.multiply(deltas.f, partials.f, cell.gradient, panel);
    loops.multiply(deltas.g, partials.g, cell.gradient, panel);
    loops.multiply(deltas.o, partials.o, output.gradient, panel);
    junction.backward(weights, panel, toPanel);
  }
}
