package dev.backprop.io.imports;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.io.imports.FannFile.Neuron;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Init;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.toolbox.ColumnNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a model of a FANN network. Steepness and each function's scale go into the weights. A layer
 * whose neurons differ in function becomes several side by side, and FANN's clamp of the sums
 * becomes a {@code satlins} wherever it can change a result.
 */
final class FannImporter {
  /** FANN holds each sum, after its steepness s, within this over s. */
  private static final double CLAMP = 150;

  /** A neuron's value: {@code scale unit + offset}, at most {@code reach} in size. */
  private record Value(Link source, int unit, double scale, double offset, double reach) {
    static final Value ONE = new Value(Link.input(0), 0, 0, 1, 1);
  }

  /** A weighted sum of values. */
  private record Sum(List<Value> values, List<Double> weights, double factor) {
    static Sum of(Value value, double factor) {
      return new Sum(List.of(value), List.of(1.0), factor);
    }

    Sum times(double more) {
      return new Sum(values, weights, factor * more);
    }

    double reach() {
      double reach = 0;
      for (int i = 0; i < values.size(); i++) {
        double weight = Math.abs(factor * weights.get(i));
        reach += weight == 0 ? 0 : weight * values.get(i).reach();
      }
      return reach;
    }
  }

  /** What the neurons of one of our layers must share. */
  private record Kind(FannFunction function, boolean clamped) {}

  private final FannFile file;
  private final List<Value> values = new ArrayList<>();
  private final List<Layer> layers = new ArrayList<>();
  private final List<List<Sum>> sums = new ArrayList<>();

  private FannImporter(FannFile file) {
    this.file = file;
  }

  static Model model(FannFile file, ColumnNames names) {
    require(names.labels().isEmpty(), "labels need a softmax classifier", "a FANN network");
    FannImporter importer = new FannImporter(file);
    for (int input = 0; input < file.inputs(); input++) {
      importer.values.add(new Value(Link.input(0), input, 1, 0, Double.POSITIVE_INFINITY));
    }
    importer.values.add(Value.ONE);
    int firstOutput = 0;
    for (int size : file.layerSizes.subList(1, file.layerSizes.size())) {
      firstOutput = importer.values.size();
      importer.addNeurons(size);
    }
    return importer.model(
        importer.values.subList(firstOutput, firstOutput + file.outputs()), names);
  }

  private void addNeurons(int count) {
    Map<Kind, List<Integer>> kinds = new LinkedHashMap<>();
    int first = values.size();
    for (int index = first; index < first + count; index++) {
      Neuron neuron = file.neurons.get(index);
      if (!neuron.sources().isEmpty()) {
        require(neuron.steepness() >= 0, "a steepness must not be negative", neuron.steepness());
        FannFunction function = FannFunction.numbered(neuron.function());
        boolean clamped = sum(index).reach() > limit(index) && function.variesBeyond(limit(index));
        kinds.computeIfAbsent(new Kind(function, clamped), kind -> new ArrayList<>()).add(index);
      }
    }
    values.addAll(Collections.nCopies(count, Value.ONE));
    kinds.forEach(this::addKind);
  }

  private Sum sum(int index) {
    Neuron neuron = file.neurons.get(index);
    return new Sum(
        neuron.sources().stream().map(values::get).toList(), neuron.weights(), neuron.steepness());
  }

  private double limit(int index) {
    return CLAMP / file.neurons.get(index).steepness();
  }

  private void addKind(Kind kind, List<Integer> members) {
    FannFunction function = kind.function();
    List<Sum> own = new ArrayList<>(members.stream().map(this::sum).toList());
    if (kind.clamped()) {
      Link clamps =
          addLayer(
              Activation.SATLINS, members.stream().map(i -> sum(i).times(1 / limit(i))).toList());
      for (int unit = 0; unit < own.size(); unit++) {
        double limit = limit(members.get(unit));
        Value held = new Value(clamps, unit, limit, 0, limit);
        own.set(unit, Sum.of(held, 1));
        values.set(members.get(unit), held);
      }
      if (function.activation().equals(Activation.LINEAR)) {
        return;
      }
    }
    Link layer =
        addLayer(
            function.activation(), own.stream().map(sum -> sum.times(function.slope())).toList());
    for (int unit = 0; unit < own.size(); unit++) {
      double reach = function.reach(own.get(unit).reach());
      values.set(
          members.get(unit), new Value(layer, unit, function.scale(), function.offset(), reach));
    }
  }

  private Link addLayer(Activation activation, List<Sum> units) {
    List<Link> links =
        units.stream()
            .flatMap(sum -> sum.values().stream())
            .filter(value -> value.scale() != 0)
            .map(Value::source)
            .distinct()
            .toList();
    layers.add(
        new Layer(
            Cell.DENSE,
            units.size(),
            activation,
            true,
            links.isEmpty() ? List.of(Link.input(0)) : links));
    sums.add(units);
    return Link.layer(layers.size() - 1);
  }

  private Model model(List<Value> results, ColumnNames names) {
    Link last = Link.layer(Math.max(0, layers.size() - 1));
    boolean gathered = results.stream().allMatch(value -> value.source().equals(last));
    if (!gathered || layers.get(last.source()).size() != results.size()) {
      gathered = false;
      addLayer(Activation.LINEAR, results.stream().map(value -> Sum.of(value, 1)).toList());
    }
    List<Encoder> encoders = new ArrayList<>();
    List<Feature> inputScales = file.scaling("in", file.inputs());
    for (String name : names.ofInputs(file.inputs())) {
      encoders.add(NumberEncoder.of(name, inputScales.get(encoders.size())));
    }
    List<Decoder> decoders = new ArrayList<>();
    List<Feature> outputScales = file.scaling("out", file.outputs());
    for (String name : names.ofTargets(file.outputs())) {
      Feature user = outputScales.get(decoders.size());
      double scale = gathered ? results.get(decoders.size()).scale() : 1;
      double offset = gathered ? results.get(decoders.size()).offset() : 0;
      decoders.add(
          NumberDecoder.of(
              name,
              Feature.linear(user.center(), user.gain() / scale, (user.shift() - offset) / scale)));
    }
    Network network = new Network(List.of(file.inputs()), layers);
    return Model.of(
        Member.of(
            Encoding.of(encoders),
            network,
            weights(network),
            Precision.FLOAT64,
            Decoding.of(decoders)));
  }

  private double[] weights(Network network) {
    double[] weights = Init.gaussian(0).draw(network, 0);
    for (Block block : network.blocks()) {
      Map<Link, Integer> firstOf = new HashMap<>();
      int next = 0;
      for (Link link : block.links()) {
        firstOf.put(link, next);
        next += network.size(link);
      }
      for (int to = 0; to < block.width(); to++) {
        Sum sum = sums.get(block.layer()).get(to);
        for (int i = 0; i < sum.values().size(); i++) {
          Value value = sum.values().get(i);
          double weight = sum.factor() * sum.weights().get(i);
          weights[block.biasIndex(to)] += weight * value.offset();
          if (value.scale() != 0) {
            int from = firstOf.getOrDefault(value.source(), 0) + value.unit();
            weights[block.weightIndex(from, to)] += weight * value.scale();
          }
        }
      }
    }
    return weights;
  }
}
