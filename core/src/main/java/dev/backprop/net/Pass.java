package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Rng;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A network's matrices for some cases, with the passes forward and backward through them. Threads
 * may work on different panels of a pass that is not timed.
 */
final class Pass {
  final Layout layout;
  final Signal inputs;
  final Signal output;
  final Units[] layers;
  final Junction[] junctions;

  /** What the layers compute: each one's outputs, followed by its carry if it has one. */
  final Signal[] signals;

  Pass(Network network, Layout layout) {
    this.layout = layout;
    checkMemory(network, layout);
    boolean everything = layout.use() == Layout.Use.EVERYTHING;
    inputs = new Signal(layout, network.inputs(), readers(network, -1), everything);
    Signal[] outputs = new Signal[network.layers().size()];
    for (int layer = 0; layer < outputs.length; layer++) {
      int size = network.layers().get(layer).size();
      outputs[layer] = new Signal(layout, size, readers(network, layer), layout.backward());
    }
    output = outputs[outputs.length - 1];
    layers = new Units[outputs.length];
    List<Junction> allJunctions = new ArrayList<>();
    List<Signal> allSignals = new ArrayList<>();
    for (int layer = 0; layer < outputs.length; layer++) {
      Units units = build(new Units.Site(network, layout, layer, inputs, List.of(outputs)));
      layers[layer] = units;
      allJunctions.addAll(units.junctions());
      allSignals.add(units.output);
      Signal carry = units.carry();
      if (carry != null) {
        allSignals.add(carry);
      }
    }
    junctions = allJunctions.toArray(new Junction[0]);
    signals = allSignals.toArray(new Signal[0]);
  }

  private static void checkMemory(Network network, Layout layout) {
    double rows = network.inputs();
    for (Block block : network.blocks()) {
      boolean gathers =
          block.links().size() > 1 && (!layout.timed() || layout.use() == Layout.Use.GRADIENT);
      rows += (gathers ? block.fanIn() : 0) + (layout.backward() ? 4.0 : 2.0) * block.width() + 40;
    }
    double columns = ((double) layout.panels() + network.memory()) * layout.lanes();
    double bytes = rows * columns * layout.precision().bytes();
    if (bytes > 1e7) {
      Checks.requireMemory(
          bytes,
          "running a " + network + " network",
          layout.timed()
              ? "use smaller layers, shorter sequences or a truncated gradient"
              : "use smaller layers");
    }
  }

  /** The delay of each link that reads a layer, or that reads the inputs for a layer of -1. */
  private static int[] readers(Network network, int layer) {
    int[] delays = new int[8];
    int count = 0;
    for (Block block : network.blocks()) {
      for (Link link : block.links()) {
        if (link.fromInput() ? layer == -1 : link.source() == layer) {
          delays = count < delays.length ? delays : Arrays.copyOf(delays, 2 * count);
          delays[count++] = link.delay();
        }
      }
    }
    return Arrays.copyOf(delays, count);
  }

  private static Units build(Units.Site site) {
    return switch (site.description().cell()) {
      case DENSE -> new DenseUnits(site);
      case LEAKY -> new LeakyUnits(site);
      case GRU -> new GruUnits(site);
      case LSTM -> new LstmUnits(site);
    };
  }

  /** Reads its inputs from a batch from now on. */
  void use(Batch batch) {
    inputs.withOnes = batch.inputsWithOnes;
    inputs.values = batch.inputs;
  }

  /** Chooses the dropout masks; see {@link DenseUnits#seedDropout}. */
  void seedDropout(long seed, long firstPanel) {
    for (int layer = 0; layout.dropout() > 0 && layer < layers.length; layer++) {
      if (layers[layer] instanceof DenseUnits dense) {
        dense.seedDropout(Rng.derive(seed, layer), firstPanel);
      }
    }
  }

  /** Sets every state to zero, ahead of panel 0. */
  void reset() {
    inputs.clearPast();
    for (Signal signal : signals) {
      signal.clearPast();
    }
    refresh(-1);
  }

  /** Makes a panel consistent after its states were written to. */
  void refresh(int panel) {
    for (Units units : layers) {
      if (units instanceof LeakyUnits leaky) {
        leaky.refresh(panel);
      }
    }
  }

  /** Goes on in time: what came before panel {@code steps} becomes the past of panel 0. */
  void roll(int steps) {
    inputs.roll(steps);
    for (Signal signal : signals) {
      signal.roll(steps);
    }
  }

  /** The panel for a time step. Steps must come in order: a full window is rolled here. */
  int panelOf(int time) {
    int panel = time % layout.panels();
    if (panel == 0 && time > 0) {
      roll(layout.panels());
    }
    return panel;
  }

  void forward(Multiplier weights, int fromPanel, int toPanel) {
    int step = layout.timed() ? 1 : toPanel - fromPanel;
    for (int panel = fromPanel; panel < toPanel; panel += step) {
      for (Units units : layers) {
        units.forward(weights, panel, panel + step);
      }
    }
  }

  /** Zeroes the gradients that a backward pass adds to, before a loss writes its own. */
  void clearGradients(int panel) {
    for (Signal signal : signals) {
      if (signal.summed && (signal != output || signal.depth() > 0)) {
        signal.gradient.clear(panel);
      }
    }
  }

  /** Zeroes all that a backward pass through this one panel reads or adds to. */
  void clearStepGradients(int panel) {
    for (Signal signal : signals) {
      signal.gradient.clear(panel);
      for (int delay : signal.delays) {
        signal.gradient.clear(panel - delay);
      }
    }
  }

  /** A timed pass also calls {@link Junction#keepDeltas}, before the next step overwrites them. */
  void backward(Weights weights, int fromPanel, int toPanel) {
    int step = layout.timed() ? 1 : toPanel - fromPanel;
    boolean keeps = layout.use() == Layout.Use.GRADIENT && layout.timed() && !layout.narrow();
    for (int end = toPanel; end > fromPanel; end -= step) {
      for (int layer = layers.length - 1; layer >= 0; layer--) {
        layers[layer].backward(weights, end - step, end);
      }
      for (int block = 0; keeps && block < junctions.length; block++) {
        junctions[block].keepDeltas(end - step, end);
      }
    }
  }

  PanelMatrix outputs() {
    return output.values;
  }
}
