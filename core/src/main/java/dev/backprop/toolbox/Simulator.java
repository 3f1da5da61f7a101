package dev.backprop.toolbox;

import dev.backprop.kernel.Precision;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Link;
import dev.backprop.net.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code sim}: runs a net on the engine, from given delay states to final ones. */
final class Simulator {
  private final Layout layout;
  private final Net net;
  private final Evaluator evaluator;

  /** Each layer's history before the first step. */
  private final Signals history;

  private Simulator(Layout layout) {
    this.layout = layout;
    net = layout.net;
    evaluator = new Evaluator(layout.network, net.getwb(), Precision.FLOAT64);
    history = Loops.padded(layout.batch.ai(), layout.lead);
  }

  static Simulation sim(Net net, Batch batch, int threads) {
    Layout layout = new Layout(net, batch);
    Simulator simulator = new Simulator(layout);
    List<Matrix> layers = new ArrayList<>();
    if (layout.lead == 0) {
      net.layers().forEach(layer -> layers.add(Matrix.zeros(layer.size(), 0)));
      Matrix outputs = Matrix.zeros(layout.network.outputs(), layout.inputs.columns());
      if (outputs.count() > 0) {
        simulator.evaluator.predict(layout.inputs.cases(), outputs.cases(), threads);
      }
      return finish(layout, layout.byStep(outputs), new Signals(layers, 0, layout.cases));
    }
    return simulator.stepByStep();
  }

  /** The outputs in the user's units, and the inputs' last steps. */
  static Simulation finish(Layout layout, Matrix outputs, Signals af) {
    Signals x = layout.batch.x();
    Signals xi = layout.batch.xi();
    int delays = xi.steps();
    Signals latest = x.last(Math.min(delays, x.steps()));
    List<Matrix> xf = new ArrayList<>();
    for (int input = 0; input < x.count(); input++) {
      xf.add(
          Matrix.beside(List.of(xi.last(delays - latest.steps()).get(input), latest.get(input))));
    }
    Signals y = x.with(List.of(layout.net.output().reverse(outputs)));
    return new Simulation(y, xi.with(xf), af);
  }

  private Simulation stepByStep() {
    int kept = net.numLayerDelays();
    int cases = layout.cases;
    int width = layout.network.outputs();
    double[] outputs = new double[Math.multiplyExact(width, layout.inputs.columns())];
    List<double[]> last = new ArrayList<>();
    for (int layer = 0; layer < net.layers().size(); layer++) {
      // The history stays where there are fewer steps than delays.
      Matrix old = history.last(Math.max(0, kept - layout.steps)).get(layer);
      last.add(Arrays.copyOf(old.values(), old.rows() * kept * cases));
    }
    Runner runner = evaluator.runner();
    double[] output = new double[width];
    for (int series = 0; series < cases; series++) {
      runner.writeState(state(series, runner.stateSize()));
      for (int step = 0; step < layout.steps; step++) {
        int row = layout.start(series) + step;
        runner.step(layout.inputs.columns(row, row + 1).values(), output);
        System.arraycopy(output, 0, outputs, row * width, width);
        int slot = kept - (layout.steps - step);
        for (int layer = 0; slot >= 0 && layer < last.size(); layer++) {
          double[] values = new double[net.layers().get(layer).size()];
          runner.readLayer(layer, values);
          if (layout.isUnknown(layer, row)) {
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
    Matrix all = new Matrix(width, layout.inputs.columns(), outputs);
    return finish(layout, layout.byStep(all), new Signals(af, kept, cases));
  }

  /** The runner's state: the past of each input and then of each layer, newest first. */
  private double[] state(int series, int size) {
    double[] state = new double[size];
    int next = 0;
    int firstRow = 0;
    for (int input = 0; input < net.inputs().size(); input++) {
      int rows = net.inputs().get(input).processedSize();
      for (int back = 1, longest = longestDelay(true, input); back <= longest; back++) {
        for (int row = 0; row < rows; row++) {
          state[next++] = layout.inputs.get(firstRow + row, layout.start(series) - back);
        }
      }
      firstRow += rows;
    }
    for (int layer = 0; layer < net.layers().size(); layer++) {
      Matrix past = history.get(layer);
      for (int back = 1, longest = longestDelay(false, layer); back <= longest; back++) {
        for (int row = 0; row < past.rows(); row++) {
          double value = past.get(row, (layout.lead - back) * layout.cases + series);
          state[next++] = Double.isFinite(value) ? value : 0;
        }
      }
    }
    return state;
  }

  private int longestDelay(boolean fromInput, int source) {
    return layout.network.layers().stream()
        .flatMap(layer -> layer.links().stream())
        .filter(link -> link.fromInput() == fromInput && link.source() == source)
        .mapToInt(Link::delay)
        .max()
        .orElse(0);
  }
}
