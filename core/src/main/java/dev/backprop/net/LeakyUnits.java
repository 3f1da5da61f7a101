package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Squash;
import org.jspecify.annotations.Nullable;

/** A layer of {@link Cell#LEAKY} units: {@code s += a (z - s)}, with output {@code f(s)}. */
final class LeakyUnits extends Units {
  private final Signal potential;
  private final PanelMatrix potentialBefore;
  private final PanelMatrix gradientBefore;
  private final Junction drive;
  private final Junction leak;
  private final PanelMatrix rates;

  /** {@code z - s}. */
  private final PanelMatrix gap;

  private final Transfer transfer;
  private @Nullable Multiplier ratesOf;
  private long ratesVersion;

  LeakyUnits(Site site) {
    super(site);
    Layout layout = site.layout();
    Activation activation = site.description().activation();
    require(
        !activation.equals(Activation.SOFTMAX),
        "the activation of a leaky layer must act on each unit alone",
        activation);
    int size = site.description().size();
    potential = site.carry();
    potentialBefore = potential.values.delayed(1);
    gradientBefore = potential.gradient.delayed(1);
    rates = layout.scratch(size);
    gap = layout.backwardMatrix(size, 0);
    drive = connect(gap, site.deltas(size));
    leak = connect(rates, site.deltas(size));
    transfer = Transfer.of(activation, layout, potential.values, output.values, 1, false);
  }

  @Override
  Signal carry() {
    return potential;
  }

  /** Makes the output of a panel follow from the potentials that were written there. */
  void refresh(int panel) {
    if (output.depth() > 0) {
      transfer.forward(panel);
    }
  }

  /** Moves the derivatives by a panel's outputs into those by its potentials. */
  void foldGradient(int panel) {
    transfer.backward(output.gradient, panel);
    loops.combine(potential.gradient, 1, potential.gradient, 1, output.gradient, panel);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The rates are cached for one set of weights.
  void forward(Multiplier weights, int panel, int toPanel) {
    if (weights != ratesOf || weights.version() != ratesVersion) {
      leak.forward(weights, panel, toPanel);
      loops.squash(rates, Squash.LOGISTIC, rates, panel);
      ratesOf = weights;
      ratesVersion = weights.version();
    }
    drive.forward(weights, panel, toPanel);
    loops.combine(gap, 1, gap, -1, potentialBefore, panel);
    loops.multiplyAdd(potential.values, rates, gap, potentialBefore, panel);
    transfer.forward(panel);
  }

  @Override
  void backward(Weights weights, int panel, int toPanel) {
    foldGradient(panel);
    loops.multiply(drive.deltas, potential.gradient, rates, panel);
    loops.multiply(leak.deltas, potential.gradient, gap, panel);
    loops.timesLogisticSlope(leak.deltas, leak.deltas, rates, panel);
    loops.combine(gradientBefore, 1, gradientBefore, 1, potential.gradient, panel);
    loops.combine(gradientBefore, 1, gradientBefore, -1, drive.deltas, panel);
    drive.backward(weights, panel, toPanel);
  }
}
