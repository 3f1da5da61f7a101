package dev.backprop.net;

import dev.backprop.kernel.Loops;
import dev.backprop.kernel.PanelMatrix;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer at work in a pass. Each kind of {@link Cell} has a subclass. */
abstract class Units {
  /** What a layer is built from. */
  record Site(Network network, Layout layout, int layer, Signal inputs, List<Signal> outputs) {
    Layer description() {
      return network.layers().get(layer);
    }

    Signal output() {
      return outputs.get(layer);
    }

    boolean isLast() {
      return layer == outputs.size() - 1;
    }

    /** A cell's own state, which the next step reads. */
    Signal carry() {
      return new Signal(layout, description().size(), new int[] {1}, layout.backward());
    }

    /** A cell's deltas. A wide pass keeps them in another form, so it needs only one step's. */
    PanelMatrix deltas(int rows) {
      return layout.narrow() ? layout.backwardMatrix(rows, 0) : layout.scratch(rows);
    }
  }

  final Signal output;
  final Loops loops;
  final boolean differentiated;
  private final Site site;
  private final List<Junction> junctions = new ArrayList<>();

  Units(Site site) {
    this.site = site;
    this.output = site.output();
    this.loops = Loops.of(site.layout.precision());
    this.differentiated = site.layout.backward();
  }

  /** Wires the layer's next block between these matrices. */
  final Junction connect(PanelMatrix sums, PanelMatrix deltas) {
    List<Block> blocks = site.network.blocks();
    int index = junctions.size();
    while (blocks.get(index - junctions.size()).layer() != site.layer) {
      index++;
    }
    Block block = blocks.get(index);
    List<Junction.Tap> taps =
        Junction.taps(site.network, site.layout, block, site.inputs, site.outputs);
    Junction junction = new Junction(site.layout, index, block, taps, sums, deltas);
    junctions.add(junction);
    return junction;
  }

  final List<Junction> junctions() {
    return junctions;
  }

  /** The state that the cell keeps beside its output. */
  @Nullable Signal carry() {
    return null;
  }

  /** Computes the outputs. A cell with memory is given one panel at a time. */
  abstract void forward(Multiplier weights, int fromPanel, int toPanel);

  /** From the derivatives by the outputs, finds the deltas and passes them back. */
  abstract void backward(Weights weights, int fromPanel, int toPanel);
}
