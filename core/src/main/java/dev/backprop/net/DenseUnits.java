package dev.backprop.net;

import dev.backprop.kernel.Dropout;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Rng;
import org.jspecify.annotations.Nullable;

/** A layer of {@link Cell#DENSE} units. Its deltas replace the derivatives by its outputs. */
final class DenseUnits extends Units {
  /** Outputs before dropout, and the mask that they are multiplied by. */
  private record Thinning(Dropout dropout, PanelMatrix whole, PanelMatrix mask) {}

  final Junction junction;
  final Transfer transfer;
  private final @Nullable Thinning thinning;

  /** Derivatives by the sums that a loss supplies itself. */
  private @Nullable PanelMatrix lossDeltas;

  private long seed;
  private long firstPanel;

  DenseUnits(Site site) {
    super(site);
    Layout layout = site.layout();
    Layer layer = site.description();
    thinning =
        layout.dropout() == 0 || site.isLast()
            ? null
            : new Thinning(
                new Dropout(layout.dropout()),
                layout.matrix(layer.size()),
                layout.matrix(layer.size()));
    PanelMatrix results = thinning == null ? output.values : thinning.whole;
    boolean keepsSums =
        !Transfer.worksInPlace(layer.activation(), layout)
            || layout.use() == Layout.Use.EVERYTHING
            || (site.isLast() && layer.activation().equals(Activation.LOGISTIC));
    PanelMatrix sums = keepsSums ? layout.matrix(layer.size()) : results;
    junction = connect(sums, output.gradient);
    transfer = Transfer.of(layer.activation(), layout, sums, results, 0, site.isLast());
  }

  /**
   * Returns where a loss is to write its derivatives by the sums, for every later backward pass.
   */
  PanelMatrix takeLossDeltas(Layout layout) {
    boolean fedBack = output.depth() > 0;
    lossDeltas = fedBack ? layout.matrix(output.values.rows()) : output.gradient;
    return lossDeltas;
  }

  /** Chooses the masks. That of a panel depends on the seed and on {@code firstPanel + panel}. */
  void seedDropout(long seed, long firstPanel) {
    this.seed = seed;
    this.firstPanel = firstPanel;
  }

  @Override
  void forward(Multiplier weights, int fromPanel, int toPanel) {
    junction.forward(weights, fromPanel, toPanel);
    for (int panel = fromPanel; panel < toPanel; panel++) {
      transfer.forward(panel);
      if (thinning != null) {
        thinning.dropout.fill(thinning.mask, panel, Rng.derive(seed, firstPanel + panel));
        loops.multiply(output.values, thinning.whole, thinning.mask, panel);
      }
    }
  }

  @Override
  void backward(Weights weights, int fromPanel, int toPanel) {
    PanelMatrix deltas = output.gradient;
    for (int panel = fromPanel; lossDeltas != deltas && panel < toPanel; panel++) {
      if (thinning != null) {
        loops.multiply(deltas, deltas, thinning.mask, panel);
      }
      transfer.backward(deltas, panel);
      if (lossDeltas != null) {
        loops.combine(deltas, 1, deltas, 1, lossDeltas, panel);
      }
    }
    junction.backward(weights, fromPanel, toPanel);
  }
}
