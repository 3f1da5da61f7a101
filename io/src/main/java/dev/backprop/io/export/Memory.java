package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The layout of one network's state. For each group of inputs and then each layer, it holds the
 * values that a leaky layer or an LSTM carries, and the past outputs that delayed links read,
 * newest first. A leaky layer's newest output is left out, since it follows from its potentials.
 */
final class Memory {
  /** Where a source's carried values and its past outputs start, and how far back those go. */
  private record Line(Link source, int size, int carriedAt, int pastAt, int depth, boolean leaky) {
    int stored() {
      return size * Math.max(0, leaky ? depth - 1 : depth);
    }
  }

  private final Network network;
  private final List<Line> lines = new ArrayList<>();
  private final Map<Link, Line> lineOf = new HashMap<>();
  private int size;

  Memory(Network network) {
    this.network = network;
    Map<Link, Integer> depths = new HashMap<>();
    for (Block block : network.blocks()) {
      block.links().forEach(link -> depths.merge(link.delayed(0), link.delay(), Math::max));
    }
    for (int group = 0; group < network.inputGroups().size(); group++) {
      add(Link.input(group), Cell.DENSE, depths);
    }
    for (int layer = 0; layer < network.layers().size(); layer++) {
      add(Link.layer(layer), network.layers().get(layer).cell(), depths);
    }
  }

  private void add(Link source, Cell cell, Map<Link, Integer> depths) {
    int width = network.size(source);
    int depth = depths.getOrDefault(source, 0);
    Program.requireExportable(Lowering.MAX_STATE, size + (depth + 1L) * width, "numbers of state");
    int pastAt = size + (cell == Cell.LEAKY || cell == Cell.LSTM ? width : 0);
    Line line = new Line(source, width, size, pastAt, depth, cell == Cell.LEAKY);
    lines.add(line);
    lineOf.put(source, line);
    size = pastAt + line.stored();
  }

  int size() {
    return size;
  }

  /** Whether the network's past outputs are in its state, where measured ones can replace them. */
  boolean holdsOutputs() {
    return lines.get(lines.size() - 1).depth > 0 && network.outputLayer().cell() == Cell.DENSE;
  }

  /** The state at the start of a step, as a routine sees it. */
  final class View {
    private final Body body;
    private final Read state;
    private final Map<Link, Read> pasts = new HashMap<>();

    View(Body body, Read state) {
      this.body = body;
      this.state = state;
    }

    /** A leaky layer's potentials, or an LSTM's cell state. */
    Read carried(int layer) {
      Line line = lines.get(network.inputGroups().size() + layer);
      return state.part(line.carriedAt, line.size);
    }

    /** What a delayed link carries. */
    Read delayed(Link link) {
      int width = network.size(link);
      return past(link.delayed(0)).part((link.delay() - 1) * width, width);
    }

    private Read past(Link source) {
      Line line = Objects.requireNonNull(lineOf.get(source));
      Read stored = state.part(line.pastAt, line.stored());
      if (!line.leaky) {
        return stored;
      }
      Layer layer = network.layers().get(source.source());
      Expr newest = Curve.activate(layer.activation(), carried(source.source()));
      return pasts.computeIfAbsent(
          source, key -> body.join("past" + (source.source() + 1), List.of(newest, stored)));
    }

    /** Assigns the next state, given each source's output and each layer's carried values. */
    Read advance(Function<Link, Expr> output, IntFunction<Expr> carried) {
      List<Expr> parts = new ArrayList<>();
      for (Line line : lines) {
        if (line.pastAt > line.carriedAt) {
          parts.add(carried.apply(line.source.source()));
        }
        if (line.stored() > 0) {
          if (!line.leaky) {
            parts.add(output.apply(line.source));
          }
          parts.add(past(line.source).part(0, (line.depth - 1) * line.size));
        }
      }
      body.note("What the next step will need; past values move back by one step.");
      return body.assign("next", parts);
    }

    /** As many zeros as a layer has units, for a layer that is in the state. */
    Expr zeros(int layer) {
      return Expr.of(0).times(carried(layer));
    }
  }
}
