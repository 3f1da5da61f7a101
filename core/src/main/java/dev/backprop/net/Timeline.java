package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;
import java.util.ArrayList;
import java.util.List;

/** A pass that takes one time step after another, for as long as it is asked, with its state. */
final class Timeline {
  private static final int WINDOW = 8;

  /** Where a part of the state lies in the pass. */
  record Place(StatePart part, Signal signal, int row) {}

  final Pass pass;
  final Place[] places;
  final int stateSize;

  /** The panel of the next step. */
  private int now;

  Timeline(Network network, Precision precision, boolean narrow, Layout.Use use) {
    boolean timed = network.memory() > 0;
    int window = timed ? Math.max(WINDOW, network.memory()) : 1;
    pass = new Pass(network, new Layout(precision, narrow, timed, window, use));
    List<Place> found = new ArrayList<>();
    for (int group = 0; group < network.inputGroups().size(); group++) {
      int size = network.inputGroups().get(group);
      int depth = depthOfGroup(network, group);
      for (int delay = 1; delay <= depth; delay++) {
        StatePart part = new StatePart(StatePart.Kind.INPUT, group, delay, size);
        found.add(new Place(part, pass.inputs, network.firstInput(group)));
      }
    }
    for (int layer = 0; layer < pass.layers.length; layer++) {
      addPlaces(layer, found);
    }
    places = found.toArray(new Place[0]);
    int size = 0;
    for (Place place : places) {
      size += place.part.size();
    }
    stateSize = size;
    pass.reset();
  }

  private static int depthOfGroup(Network network, int group) {
    int depth = 0;
    for (Block block : network.blocks()) {
      for (Link link : block.links()) {
        depth = Math.max(depth, link.fromInput() && link.source() == group ? link.delay() : 0);
      }
    }
    return depth;
  }

  private void addPlaces(int layer, List<Place> found) {
    Units units = pass.layers[layer];
    int size = units.output.values.rows();
    Signal carry = units.carry();
    boolean leaky = units instanceof LeakyUnits;
    if (carry != null && leaky) {
      found.add(new Place(new StatePart(StatePart.Kind.POTENTIAL, layer, 1, size), carry, 0));
    }
    for (int delay = leaky ? 2 : 1; delay <= units.output.depth(); delay++) {
      found.add(
          new Place(new StatePart(StatePart.Kind.OUTPUT, layer, delay, size), units.output, 0));
    }
    if (carry != null && !leaky) {
      found.add(new Place(new StatePart(StatePart.Kind.CELL, layer, 1, size), carry, 0));
    }
  }

  /** The panel in which the next step is to find its inputs. */
  int next() {
    if (now == pass.layout.panels()) {
      if (pass.layout.timed()) {
        pass.roll(now);
      }
      now = 0;
    }
    return now;
  }

  /** The panel of the last step, until {@link #next} is called. */
  int last() {
    return Math.max(0, now - 1);
  }

  void step(Multiplier weights) {
    pass.forward(weights, now, now + 1);
    now++;
  }

  /** Passes over the next step, whose panel the caller has filled in. */
  void skip() {
    now++;
  }

  void reset() {
    now = 0;
    pass.reset();
  }

  void readState(int lane, double[] state) {
    int at = 0;
    for (Place place : places) {
      PanelMatrix values = place.signal.values;
      for (int unit = 0; unit < place.part.size(); unit++) {
        state[at++] = values.get(place.row + unit, now - place.part.delay(), lane);
      }
    }
  }

  void writeState(int lane, double[] state) {
    int at = 0;
    for (Place place : places) {
      PanelMatrix values = place.signal.values;
      for (int unit = 0; unit < place.part.size(); unit++) {
        values.set(place.row + unit, now - place.part.delay(), lane, state[at++]);
      }
    }
    pass.refresh(now - 1);
  }
}
