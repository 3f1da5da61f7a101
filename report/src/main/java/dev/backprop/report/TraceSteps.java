package dev.backprop.report;

import dev.backprop.model.Member;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Link;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Trace;
import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A trace set out as a hand calculation: each result beside the arithmetic that leads to it. */
final class TraceSteps {
  private static final int MAX_UNITS = 16;
  private static final int MAX_WEIGHTS = 24;
  private static final int MAX_TERMS = 4;

  record Step(String stage, String title, String note, List<String> formulas, Sheet table) {
    String text() {
      String heading = stage + ": " + title + (note.isEmpty() ? "" : " (" + note + ")");
      return Stream.concat(formulas.stream().map(formula -> "  " + formula), table.lines())
          .collect(Collectors.joining("\n", heading + "\n", "\n"));
    }
  }

  /** A unit of a layer, or with a layer of -1 an input. */
  private record Unit(int layer, int index) {}

  /** A product in a sum. */
  private record Term(double weight, double value) {}

  private final Network network;
  private final double[] weights;
  private final List<String> inputNames;
  private final List<String> outputNames;
  private final Trace trace;
  private final double[] inputs;
  private final double[] targets;
  private final boolean crossEntropy;
  private final double rate;
  private final int last;

  TraceSteps(
      Member member, Trace trace, double[] inputs, double[] targets, Loss loss, double rate) {
    network = member.network();
    weights = member.weights();
    inputNames = member.encoding().inputNames();
    outputNames = Wiring.outputNames(member.decoding());
    this.trace = trace;
    this.inputs = inputs;
    this.targets = targets;
    this.rate = rate;
    crossEntropy = loss.isCrossEntropy();
    last = network.layers().size() - 1;
  }

  List<Step> all() {
    List<Step> steps = new ArrayList<>(List.of(inputs()));
    IntStream.rangeClosed(0, last).forEach(layer -> steps.add(forward(layer)));
    steps.add(loss());
    IntStream.rangeClosed(0, last).forEach(back -> steps.add(backward(last - back)));
    IntStream.rangeClosed(0, last).forEach(back -> steps.add(update(last - back)));
    return steps;
  }

  private Step inputs() {
    Sheet table = new Sheet("input", "a");
    for (int i : shown(inputs.length, MAX_UNITS, i -> inputs[i])) {
      table.add(inputNames.get(i), number(inputs[i]));
    }
    String note = largest(inputs.length, MAX_UNITS, "inputs");
    return new Step("Forward", "the inputs, after any scaling", note, List.of(), table);
  }

  private Step forward(int layer) {
    Block block = block(layer);
    List<Unit> sources = sources(block);
    double[] sums = trace.sums().get(layer);
    double[] outputs = trace.outputs().get(layer);
    Sheet table = new Sheet("unit", "bias + weights × inputs", "z", "a").worked();
    for (int j : shown(sums.length, MAX_UNITS, j -> outputs[j])) {
      String products =
          sum(
              sources.size(),
              i -> new Term(weights[block.weightIndex(i, j)], value(sources.get(i))));
      String bias = block.bias() ? number(weights[block.biasIndex(j)]) + " + " : "";
      table.add(name(new Unit(layer, j)), bias + products, number(sums[j]), number(outputs[j]));
    }
    List<String> formulas = List.of("z = b + Σ w × a", "a = " + curve(activation(layer)));
    return new Step(
        "Forward", title(layer), largest(sums.length, MAX_UNITS, "outputs"), formulas, table);
  }

  private Step loss() {
    double[] outputs = trace.outputs().get(last);
    Sheet table = new Sheet("output", "a", "target t", "a - t");
    for (int j : shown(outputs.length, MAX_UNITS, j -> outputs[j] - targets[j])) {
      table.add(
          outputNames.get(j),
          number(outputs[j]),
          number(targets[j]),
          number(outputs[j] - targets[j]));
    }
    String formula =
        !crossEntropy
            ? "Σ (a - t)²" + perOutput()
            : isSoftmax(last) ? "-Σ t ln a" : "-Σ (t ln a + (1 - t) ln(1 - a))" + perOutput();
    List<String> formulas = List.of("L = " + formula + " = " + number(trace.loss()));
    return new Step(
        "Forward", "the loss", largest(outputs.length, MAX_UNITS, "errors"), formulas, table);
  }

  private Step backward(int layer) {
    double[] deltas = trace.deltas().get(layer);
    double[] sums = trace.sums().get(layer);
    boolean direct = layer == last && crossEntropy;
    String share = direct && isSoftmax(last) ? "" : perOutput();
    Sheet table = new Sheet("unit", "worked out", "δ").worked();
    for (int j : shown(deltas.length, MAX_UNITS, j -> deltas[j])) {
      String pull;
      if (layer == last) {
        String error =
            "(" + number(trace.outputs().get(last)[j]) + " - " + factor(targets[j]) + ")";
        pull = (direct ? "" : "2 × ") + error + share;
      } else {
        List<Term> terms = outgoing(new Unit(layer, j));
        pull = "(" + sum(terms.size(), terms::get) + ")";
      }
      String worked =
          direct
              ? pull
              : isSoftmax(layer)
                  ? "e = " + pull
                  : pull + " × " + factor(activation(layer).slope(sums[j]));
      table.add(name(new Unit(layer, j)), worked, number(deltas[j]));
    }
    String pull = layer < last ? "(Σ w × δ)" : (direct ? "(a - t)" : "2 × (a - t)") + share;
    List<String> formulas =
        direct
            ? List.of("δ = dL/dz = " + pull)
            : isSoftmax(layer)
                ? List.of("δ = dL/dz = a × (e - Σ a × e)", "e = " + pull)
                : List.of(
                    "δ = dL/dz = " + pull + " × f'(z)", "f'(z) = " + slope(activation(layer)));
    return new Step(
        "Backward", title(layer), largest(deltas.length, MAX_UNITS, "deltas"), formulas, table);
  }

  private Step update(int layer) {
    Block block = block(layer);
    List<Unit> sources = sources(block);
    double[] gradient = trace.gradient();
    int count = block.end() - block.offset();
    Sheet table = new Sheet("weight", "-rate × δ × a", "change", "old w", "new w").worked();
    for (int place : shown(count, MAX_WEIGHTS, i -> gradient[block.offset() + i])) {
      int from = place / block.width() - (block.bias() ? 1 : 0);
      int to = place % block.width();
      double weight = weights[block.offset() + place];
      double change = -rate * gradient[block.offset() + place];
      double carried = from < 0 ? 1 : value(sources.get(from));
      table.add(
          (from < 0 ? "bias" : name(sources.get(from))) + " → " + name(new Unit(layer, to)),
          number(-rate) + " × " + factor(trace.deltas().get(layer)[to]) + " × " + factor(carried),
          number(change),
          number(weight),
          number(weight + change));
    }
    List<String> formulas = List.of("change = -rate × δ × a, where a bias carries a = 1");
    return new Step(
        "Update", title(layer), largest(count, MAX_WEIGHTS, "changes"), formulas, table);
  }

  /** The weights out of a unit, with the deltas of the units that they reach. */
  private List<Term> outgoing(Unit unit) {
    List<Term> terms = new ArrayList<>();
    for (int layer = unit.layer + 1; layer <= last; layer++) {
      Block block = block(layer);
      int from = sources(block).indexOf(unit);
      double[] deltas = trace.deltas().get(layer);
      for (int to = 0; from >= 0 && to < block.width(); to++) {
        terms.add(new Term(weights[block.weightIndex(from, to)], deltas[to]));
      }
    }
    return terms;
  }

  private List<Unit> sources(Block block) {
    List<Unit> sources = new ArrayList<>();
    for (Link link : block.links()) {
      int first = Wiring.firstUnit(network, link);
      for (int i = 0; i < network.size(link); i++) {
        sources.add(new Unit(link.fromInput() ? -1 : link.source(), first + i));
      }
    }
    return sources;
  }

  /** The largest terms of a sum, in their order. */
  private static String sum(int count, IntFunction<Term> term) {
    int limit = count <= MAX_TERMS ? MAX_TERMS : 2;
    int[] kept = shown(count, limit, i -> term.apply(i).weight * term.apply(i).value);
    return IntStream.of(kept)
        .mapToObj(i -> factor(term.apply(i).weight) + " × " + factor(term.apply(i).value))
        .collect(
            Collectors.joining(" + ", "", count > limit ? " + " + (count - limit) + " more" : ""));
  }

  private static int[] shown(int count, int limit, IntToDoubleFunction value) {
    int[] indices = Points.largest(count, limit, i -> Math.abs(value.applyAsDouble(i)));
    Arrays.sort(indices);
    return indices;
  }

  private static String largest(int count, int limit, String things) {
    return count <= limit
        ? ""
        : "the " + limit + " largest of " + Figures.count(count) + " " + things;
  }

  private Block block(int layer) {
    return network.blocks(layer).get(0);
  }

  private Activation activation(int layer) {
    return network.layers().get(layer).activation();
  }

  private boolean isSoftmax(int layer) {
    return activation(layer) == Activation.SOFTMAX;
  }

  private double value(Unit unit) {
    return (unit.layer < 0 ? inputs : trace.outputs().get(unit.layer))[unit.index];
  }

  private String name(Unit unit) {
    if (unit.layer < 0 || unit.layer == last) {
      return (unit.layer < 0 ? inputNames : outputNames).get(unit.index);
    }
    return "h" + (last > 1 ? (unit.layer + 1) + "." : "") + (unit.index + 1);
  }

  private String title(int layer) {
    return layer == last ? "the output layer" : "hidden layer " + (layer + 1);
  }

  private String perOutput() {
    return targets.length > 1 ? " / " + targets.length : "";
  }

  private static String curve(Activation activation) {
    return switch (activation.name()) {
      case "linear" -> "z";
      case "logistic" -> "1 / (1 + exp(-z))";
      case "relu" -> "max(0, z)";
      case "softmax" -> "exp(z) / Σ exp(z)";
      default -> activation.name() + "(z)";
    };
  }

  private static String slope(Activation activation) {
    return switch (activation.name()) {
      case "linear" -> "1";
      case "logistic" -> "a × (1 - a)";
      case "relu" -> "1 if z > 0, and otherwise 0";
      case "tanh" -> "1 - a²";
      default -> "the slope of " + activation.name() + " at z";
    };
  }

  private static String number(double value) {
    return Prose.number(value, 5);
  }

  private static String factor(double value) {
    return value < 0 ? "(" + number(value) + ")" : number(value);
  }
}
