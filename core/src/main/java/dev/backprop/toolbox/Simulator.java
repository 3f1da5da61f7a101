package dev.backprop.toolbox;

import dev.backprop.kernel.Precision;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Runner;
import dev.backprop.net.StatePart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code sim}: runs a net on the engine, from given delay states to final ones. */
final class Simulator {
  private final Arrangement arranged;
  private final Net net;
  private final Evaluator evaluator;

  /** Each layer's history before the first step. */
  private final Signals history;

  private Simulator(Arrangement arranged) {
    this.arranged = arranged;
    net = arranged.net;
    evaluator = new Evaluator(arranged.network, net.getwb(), Precision.FLOAT64);
    history = DelayStates.padded(arranged.batch.ai(), arranged.lead);
  }

  static Simulated sim(Net net, NetData batch, int threads) {
    Arrangement arranged = new Arrangement(net, batch);
    Simulator simulator = new Simulator(arranged);
    List<Matrix> layers = new ArrayList<>();
    if (arranged.lead == 0) {
      net.layers().forEach(layer -> layers.add(Matrix.zeros(layer.size(), 0)));
      Matrix outputs = Matrix.zeros(arranged.network.outputs(), arranged.inputs.columns());
      if (outputs.count() > 0) {
        simulator.evaluator.predict(arranged.inputs.cases(), outputs.cases(), threads);
      }
      return finish(arranged, arranged.byStep(outputs), new Signals(layers, 0, arranged.cases));
    }
    return simulator.stepByStep();
  }

  /** The outputs in the user's units, and the inputs' last steps. */
  static Simulated finish(Arrangement arranged, Matrix outputs, Signals af) {
    Signals x = arranged.batch.x();
    Signals xi = arranged.batch.xi();
    int delays = xi.steps();
    Signals latest = x.last(Math.min(delays, x.steps()));
    List<Matrix> xf = new ArrayList<>();
    for (int input = 0; input < x.count(); input++) {
      xf.add(
          Matrix.beside(List.of(xi.last(delays - latest.steps()).get(input), latest.get(input))));
    }
    Signals y = x.with(List.of(arranged.net.output().reverse(outputs)));
    return new Simulated(y, xi.with(xf), af);
  }

  private Simulated stepByStep() {
    int kept = net.numLayerDelays();
    int cases = arranged.cases;
    int width = arranged.network.outputs();
    double[] outputs = new double[Math.multiplyExact(width, arranged.inputs.columns())];
    List<double[]> last = new ArrayList<>();
    for (int layer = 0; layer < net.layers().size(); layer++) {
      // The history stays where there are fewer steps than delays.
      Matrix old = history.last(Math.max(0, kept - arranged.steps)).get(layer);
      last.add(Arrays.copyOf(old.values(), old.rows() * kept * cases));
    }
    Runner runner = evaluator.runner();
    double[] output = new double[width];
    for (int series = 0; series < cases; series++) {
      runner.writeState(state(series, runner));
      for (int step = 0; step < arranged.steps; step++) {
        int row = arranged.start(series) + step;
        runner.step(arranged.inputs.columns(row, row + 1).values(), output);
        System.arraycopy(output, 0, outputs, row * width, width);
        int slot = kept - (arranged.steps - step);
        for (int layer = 0; slot >= 0 && layer < last.size(); layer++) {
          double[] values = new double[net.layers().get(layer).size()];
          runner.readLayer(layer, values);
          if (arranged.isUnknown(layer, row)) {
            Arrays.fill(values, Double.NaN);
          }
          System.arraycopy(
              values, 0, last.get(layer), (slot * cases + series) * values.length, values.length);
        }
      }
    }
    List<Matrix> af = new ArrayList<>();
    for (int layer = 0; layer < last.size(); layer++) {
      af.add(new Matrix(net.layers().get(layer).size(), kept * cases, last.get(layer)));
    }
    Matrix all = new Matrix(width, arranged.inputs.columns(), outputs);
    return finish(arranged, arranged.byStep(all), new Signals(af, kept, cases));
  }

  /** The runner's state at the start of a series. */
  private double[] state(int series, Runner runner) {
    double[] state = new double[runner.stateSize()];
    int next = 0;
    for (StatePart part : runner.stateParts()) {
      boolean input = part.kind() == StatePart.Kind.INPUT;
      Matrix past = input ? arranged.inputs : history.get(part.source());
      int firstRow = input ? arranged.network.firstInput(part.source()) : 0;
      int column =
          input
              ? arranged.start(series) - part.delay()
              : (arranged.lead - part.delay()) * arranged.cases + series;
      for (int row = 0; row < part.size(); row++) {
        double value = past.get(firstRow + row, column);
        state[next++] = Double.isFinite(value) ? value : 0;
      }
    }
    return state;
  }
}
