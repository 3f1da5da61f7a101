package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Squash;

/**
 * A layer of {@link Cell#GRU} units. With x the sums from the links and u those from the last
 * output h: {@code r = logistic(x.r + u.r)}, z likewise, {@code n = tanh(x.n + r u.n)}, and the
 * output is {@code n + z (h - n)}.
 */
final class GruUnits extends Units {
  /** The three bands of a matrix. */
  private record Gates(PanelMatrix r, PanelMatrix z, PanelMatrix n) {
    static Gates of(PanelMatrix all) {
      int size = all.rows() / 3;
      return new Gates(all.rows(0, size), all.rows(size, size), all.rows(2 * size, size));
    }
  }

  private final PanelMatrix before;
  private final PanelMatrix gradientBefore;
  private final Junction linked;
  private final Junction recurrent;
  private final Gates x;
  private final Gates u;
  private final Gates xDeltas;
  private final Gates uDeltas;

  // The derivatives of the output by x, and the gates that the backward pass needs.
  private final Gates partials;
  private final PanelMatrix reset;
  private final PanelMatrix update;

  GruUnits(Site site) {
    super(site);
    Layout layout = site.layout();
    int size = site.description().size();
    before = output.values.delayed(1);
    gradientBefore = output.gradient.delayed(1);
    linked = connect(layout.scratch(3 * size), site.deltas(3 * size));
    recurrent = connect(layout.scratch(3 * size), site.deltas(3 * size));
    x = Gates.of(linked.sums);
    u = Gates.of(recurrent.sums);
    xDeltas = Gates.of(linked.deltas);
    uDeltas = Gates.of(recurrent.deltas);
    partials = Gates.of(layout.backwardMatrix(3 * size, 0));
    reset = layout.backwardMatrix(size, 0);
    update = layout.backwardMatrix(size, 0);
  }

  @Override
  void forward(Multiplier weights, int panel, int toPanel) {
    linked.forward(weights, panel, toPanel);
    recurrent.forward(weights, panel, toPanel);
    loops.combine(reset, 1, x.r, 1, u.r, panel);
    loops.sigmoid(reset, Squash.LOGISTIC, reset, panel);
    loops.combine(update, 1, x.z, 1, u.z, panel);
    loops.sigmoid(update, Squash.LOGISTIC, update, panel);
    PanelMatrix candidate = x.n;
    loops.multiplyAdd(candidate, reset, u.n, x.n, panel);
    loops.sigmoid(candidate, Squash.TANH, candidate, panel);
    PanelMatrix gap = output.values;
    loops.combine(gap, 1, before, -1, candidate, panel);
    if (differentiated) {
      partials.n.fill(panel, 1);
      loops.timesComplement(partials.n, partials.n, update, panel);
      loops.timesTanhSlope(partials.n, partials.n, candidate, panel);
      loops.timesLogisticSlope(partials.z, gap, update, panel);
      loops.multiply(partials.r, partials.n, u.n, panel);
      loops.timesLogisticSlope(partials.r, partials.r, reset, panel);
    }
    loops.multiplyAdd(output.values, update, gap, candidate, panel);
  }

  @Override
  void backward(Weights weights, int panel, int toPanel) {
    loops.multiplyAdd(gradientBefore, update, output.gradient, gradientBefore, panel);
    loops.multiply(xDeltas.r, partials.r, output.gradient, panel);
    loops.multiply(xDeltas.z, partials.z, output.gradient, panel);
    loops.multiply(xDeltas.n, partials.n, output.gradient, panel);
    recurrent.deltas.copy(panel, linked.deltas, panel);
    loops.multiply(uDeltas.n, xDeltas.n, reset, panel);
    linked.backward(weights, panel, toPanel);
    recurrent.backward(weights, panel, toPanel);
  }
}
