package dev.backprop.net;

import dev.backprop.kernel.CurveLoops;
import dev.backprop.kernel.Loops;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Softmax;

/** An {@link Activation} at work between two matrices of a pass. */
interface Transfer {
  void forward(int panel);

  /** Turns derivatives by the outputs into derivatives by the sums. */
  void backward(PanelMatrix gradient, int panel);

  /** Whether the outputs may overwrite the sums. */
  static boolean worksInPlace(Activation activation, Layout layout) {
    return !activation.equals(Activation.SOFTMAX)
        && new CurveLoops(activation.curve(), layout.precision(), false).slopeFollowsOutput();
  }

  /** A transfer that also works in {@code lead} panels before the first, unless it is softmax. */
  static Transfer of(
      Activation activation,
      Layout layout,
      PanelMatrix sums,
      PanelMatrix outputs,
      int lead,
      boolean probabilities) {
    if (activation.equals(Activation.SOFTMAX)) {
      return new Normalized(new Softmax(sums, outputs, layout.panels()));
    }
    CurveLoops curves = new CurveLoops(activation.curve(), layout.precision(), probabilities);
    return curves.slopeFollowsOutput()
        ? new Simple(curves, sums, outputs)
        : new Sloped(curves, sums, outputs, layout.matrix(sums.rows(), lead));
  }

  /** A curve whose slope follows from its output. */
  record Simple(CurveLoops curves, PanelMatrix sums, PanelMatrix outputs) implements Transfer {
    @Override
    public void forward(int panel) {
      curves.apply(outputs, sums, panel);
    }

    @Override
    public void backward(PanelMatrix gradient, int panel) {
      curves.timesSlope(gradient, outputs, panel);
    }
  }

  /** Any other curve, whose slopes are kept. */
  record Sloped(CurveLoops curves, PanelMatrix sums, PanelMatrix outputs, PanelMatrix slopes)
      implements Transfer {
    @Override
    public void forward(int panel) {
      curves.applyWithSlopes(outputs, slopes, sums, panel);
    }

    @Override
    public void backward(PanelMatrix gradient, int panel) {
      Loops.of(gradient.precision()).multiply(gradient, gradient, slopes, panel);
    }
  }

  /** The softmax. */
  record Normalized(Softmax softmax) implements Transfer {
    @Override
    public void forward(int panel) {
      softmax.forward(panel);
    }

    @Override
    public void backward(PanelMatrix gradient, int panel) {
      softmax.backward(gradient, panel);
    }
  }
}
