package dev.backprop.io.matlab;

import dev.backprop.toolbox.Connection;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Feedback;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Methods;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.NetLayer;
import dev.backprop.toolbox.NetWeights;
import dev.backprop.toolbox.Port;
import dev.backprop.toolbox.TransferFcns;
import dev.backprop.util.Naming;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;

/**
 * Writes a net with the fields of MATLAB's {@code network} object. Those that a {@link Net} does
 * not hold, such as names and {@code userdata}, carry over from the value that it was made from.
 */
final class NetWriter {
  private final Net net;
  private final MatValue old;
  private final int layers;

  private NetWriter(Net net, MatValue old) {
    this.net = net;
    this.old = old;
    layers = net.layers().size();
  }

  static Map<String, Object> write(Net net, MatValue old) {
    return new NetWriter(net, old).fields();
  }

  private Map<String, Object> fields() {
    int inputs = net.inputs().size();
    Map<String, Object> fields = named(old, "Neural Network");
    fields.put("numInputs", inputs);
    fields.put("numLayers", layers);
    fields.put("numOutputs", net.outputLayer() < 0 ? 0 : 1);
    fields.put("numInputDelays", net.numInputDelays());
    fields.put("numLayerDelays", net.numLayerDelays());
    fields.put("numFeedbackDelays", net.feedback().delay());
    fields.put("numWeightElements", net.numWeightElements());
    keep(fields, old, "sampleTime", 1);
    fields.put("biasConnect", flags(layers, 1, (i, j) -> bias(i).isPresent()));
    fields.put("inputConnect", flags(layers, inputs, (i, j) -> connection(i, true, j).isPresent()));
    fields.put(
        "layerConnect", flags(layers, layers, (i, j) -> connection(i, false, j).isPresent()));
    fields.put("outputConnect", flags(1, layers, (i, j) -> j == net.outputLayer()));
    fields.put("inputs", MatArrays.cells(inputs, 1, (i, j) -> input(i)));
    fields.put("layers", MatArrays.cells(layers, 1, (i, j) -> layer(i)));
    fields.put(
        "outputs",
        MatArrays.cells(1, layers, (i, j) -> j == net.outputLayer() ? output() : Matrix.EMPTY));
    fields.put("biases", byLayer(1, (i, j) -> bias(i).map(NetWriter::about)));
    fields.put(
        "inputWeights", byLayer(inputs, (i, j) -> connection(i, true, j).map(NetWriter::about)));
    fields.put(
        "layerWeights", byLayer(layers, (i, j) -> connection(i, false, j).map(NetWriter::about)));
    addMethods(fields);
    fields.put(
        "IW", byLayer(inputs, (i, j) -> connection(i, true, j).map(c -> c.weights().values())));
    fields.put(
        "LW", byLayer(layers, (i, j) -> connection(i, false, j).map(c -> c.weights().values())));
    fields.put("b", byLayer(1, (i, j) -> bias(i).map(NetWeights::values)));
    keep(fields, old, "efficiency", Map.of("memoryReduction", 1));
    return fields;
  }

  private void addMethods(Map<String, Object> fields) {
    Methods methods = net.methods();
    keep(fields, old, "adaptFcn", "adaptwb");
    keep(fields, old, "adaptParam", Map.of());
    fields.put("derivFcn", methods.exactGradient() ? "defaultderiv" : "staticderiv");
    put(fields, "divide", methods.divide());
    fields.put("divideMode", methods.divideMode());
    keep(fields, old, "initFcn", "initlay");
    put(fields, "perform", methods.perform());
    keep(fields, old, "plotFcns", List.of("plotperform", "plottrainstate"));
    keep(fields, old, "plotParams", List.of());
    put(fields, "train", methods.train());
  }

  static void put(Map<String, Object> fields, String role, Fcn fcn) {
    fields.put(role + "Fcn", fcn.name());
    fields.put(role + "Param", fcn.params());
  }

  private static Map<String, Object> named(MatValue old, String name) {
    Map<String, Object> fields = new LinkedHashMap<>();
    keep(fields, old, "name", name);
    keep(fields, old, "userdata", Map.of());
    return fields;
  }

  private static void keep(Map<String, Object> fields, MatValue old, String name, Object ifAbsent) {
    fields.put(name, old.has(name) ? old.field(name) : ifAbsent);
  }

  private Optional<NetWeights> bias(int layer) {
    return Optional.ofNullable(net.layers().get(layer).bias());
  }

  private Optional<Connection> connection(int layer, boolean fromInput, int source) {
    return net.layers().get(layer).connections().stream()
        .filter(each -> each.fromInput() == fromInput && each.source() == source)
        .findFirst();
  }

  private Array byLayer(int columns, BiFunction<Integer, Integer, Optional<Object>> element) {
    return MatArrays.cells(layers, columns, (i, j) -> element.apply(i, j).orElse(Matrix.EMPTY));
  }

  private static Array flags(int rows, int columns, BiPredicate<Integer, Integer> isSet) {
    var flags = Mat5.newLogical(rows, columns);
    for (int i = 0; i < rows * columns; i++) {
      flags.setBoolean(i, isSet.test(i % rows, i / rows));
    }
    return flags;
  }

  private Map<String, Object> layer(int index) {
    NetLayer layer = net.layers().get(index);
    Map<String, Object> fields =
        named(old.field("layers").cell(index), index == net.outputLayer() ? "Output" : "Hidden");
    fields.put("size", layer.size());
    fields.put("dimensions", layer.size());
    fields.put("initFcn", layer.initFcn());
    fields.put("netInputFcn", "netsum");
    fields.put("transferFcn", TransferFcns.name(layer.transferFcn()));
    fields.put("range", TransferFcns.outputRange(layer.transferFcn(), layer.size()));
    return fields;
  }

  private Map<String, Object> input(int index) {
    Map<String, Object> fields = named(old.field("inputs").cell(index), "Input");
    fields.put(
        "feedbackOutput", index == net.feedback().input() ? net.outputLayer() + 1 : Matrix.EMPTY);
    return port(net.inputs().get(index), fields);
  }

  private Map<String, Object> output() {
    Feedback feedback = net.feedback();
    Map<String, Object> fields = named(old.field("outputs").cell(net.outputLayer()), "Output");
    fields.put("feedbackInput", feedback.input() < 0 ? Matrix.EMPTY : feedback.input() + 1);
    fields.put("feedbackDelay", feedback.delay());
    fields.put("feedbackMode", Naming.word(feedback.mode()));
    return port(net.output(), fields);
  }

  private static Map<String, Object> port(Port port, Map<String, Object> fields) {
    fields.put("processFcns", port.steps().stream().map(Fcn::name).toList());
    fields.put("processParams", port.steps().stream().map(NetWriter::params).toList());
    fields.put("processSettings", port.steps().stream().map(NetWriter::settings).toList());
    fields.put("processedRange", port.processedRange());
    fields.put("processedSize", port.processedSize());
    fields.put("range", port.range());
    fields.put("size", port.size());
    return fields;
  }

  private static Map<String, Object> params(Fcn step) {
    Map<String, Object> params = new LinkedHashMap<>(step.params());
    params.keySet().retainAll(Fcn.named(step.name()).params().keySet());
    return params;
  }

  static Map<String, Object> settings(Fcn step) {
    Map<String, Object> settings = new LinkedHashMap<>(Map.of("name", step.name()));
    settings.putAll(step.params());
    return settings;
  }

  private static Map<String, Object> about(Connection connection) {
    Matrix values = connection.weights().values();
    Map<String, Object> fields = about(connection.weights());
    fields.put("size", Matrix.row(values.rows(), values.columns()));
    fields.put("delays", Matrix.row(connection.delays().stream().mapToDouble(d -> d).toArray()));
    fields.put("weightFcn", "dotprod");
    return fields;
  }

  private static Map<String, Object> about(NetWeights weights) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("initFcn", weights.initFcn());
    fields.put("learn", weights.learn());
    put(fields, "learn", weights.learnFcn());
    fields.put("size", weights.values().rows());
    return fields;
  }
}
