package dev.backprop.net;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Transfers;

/** The derivatives of one step of a {@link Runner}, from a backward pass for each row. */
final class Sensitivity {
  private final Timeline timeline;
  private final Pass pass;
  private final double[] state;

  Sensitivity(Network network, Precision precision) {
    timeline = new Timeline(network, precision, true, Layout.Use.EVERYTHING);
    pass = timeline.pass;
    state = new double[timeline.stateSize];
  }

  /** Takes the step that {@code original} would take next, in panel 0. */
  void rehearse(Timeline original, Weights weights, double[] inputs) {
    original.readState(0, state);
    timeline.writeState(0, state);
    Transfers.write(pass.inputs.values, 0, inputs);
    pass.forward(weights, 0, 1);
  }

  void ofState(Weights weights, double[][] jacobian) {
    int row = 0;
    for (Timeline.Place place : timeline.places) {
      for (int unit = 0; unit < place.part().size(); unit++) {
        backward(weights, place.signal(), place.row() + unit, 1 - place.part().delay());
        readByState(jacobian[row++]);
      }
    }
  }

  void ofOutputs(Weights weights, double[][] jacobian) {
    for (int unit = 0; unit < pass.outputs().rows(); unit++) {
      backward(weights, pass.output, unit, 0);
      Transfers.read(pass.inputs.gradient, 0, jacobian[unit]);
    }
  }

  private void backward(Weights weights, Signal signal, int row, int panel) {
    clear(pass.inputs);
    for (Signal other : pass.signals) {
      clear(other);
    }
    signal.gradient.set(row, panel, 0, 1);
    if (panel == 0 && signal != pass.inputs) {
      pass.backward(weights, 0, 1);
    }
  }

  private static void clear(Signal signal) {
    for (int panel = -signal.depth(); panel <= 0; panel++) {
      signal.gradient.clear(panel);
    }
  }

  private void readByState(double[] derivatives) {
    for (Units units : pass.layers) {
      if (units instanceof LeakyUnits leaky && units.output.depth() > 0) {
        leaky.foldGradient(-1);
      }
    }
    int at = 0;
    for (Timeline.Place place : timeline.places) {
      for (int unit = 0; unit < place.part().size(); unit++) {
        derivatives[at++] =
            place.signal().gradient.get(place.row() + unit, -place.part().delay(), 0);
      }
    }
  }
}
