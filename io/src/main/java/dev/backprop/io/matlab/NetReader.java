package dev.backprop.io.matlab;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.toolbox.Connection;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Feedback;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Methods;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.NetLayer;
import dev.backprop.toolbox.NetWeights;
import dev.backprop.toolbox.Port;
import dev.backprop.toolbox.Processing;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Reads the fields of a {@code network} object. A field that is absent has its default, so it also
 * reads a net that a script is still putting together.
 */
final class NetReader {
  /** The most inputs, and the most layers. */
  static final int MAX_PARTS = 1000;

  private final MatValue net;
  private final MatValue weights;
  private final int inputCount;
  private final int layerCount;

  /** The weights come from {@code weights}: the net itself, or its {@code revert}. */
  NetReader(MatValue net, MatValue weights) {
    this.net = net;
    this.weights = weights;
    inputCount = count("numInputs");
    layerCount = count("numLayers");
  }

  static Net read(MatValue net) {
    if (!isNet(net)) {
      throw net.mustBe("a network");
    }
    return new NetReader(net, net).read();
  }

  static boolean isNet(MatValue value) {
    return value.has("numLayers") && value.has("layerConnect");
  }

  private int count(String field) {
    int count = net.field(field).integer(0);
    require(count >= 0 && count <= MAX_PARTS, field + " must be from 0 to " + MAX_PARTS, count);
    return count;
  }

  Net read() {
    List<Port> inputs = new ArrayList<>();
    for (int input = 0; input < inputCount; input++) {
      inputs.add(port(net.field("inputs").cell(input)));
    }
    List<NetLayer> layers = new ArrayList<>();
    int outputLayer = -1;
    for (int layer = 0; layer < layerCount; layer++) {
      layers.add(layer(layer));
      if (isSet("outputConnect", layer)) {
        if (outputLayer >= 0) {
          throw new BadInputException("a net with outputs from several layers is not supported");
        }
        outputLayer = layer;
      }
    }
    if (outputLayer < 0) {
      return new Net(inputs, layers, -1, Port.unconfigured(), Feedback.NONE, methods());
    }
    MatValue output = net.field("outputs").cell(outputLayer);
    Port port = port(output);
    Net read = new Net(inputs, layers, outputLayer, port, feedback(output), methods());

    // What a script has just changed decides for the parts that must agree with it.
    int feedback = read.feedback().input();
    int units = layers.get(outputLayer).size();
    if (feedback >= 0 && isStale(net.field("inputs").cell(feedback))) {
      return read.withOutput(inputs.get(feedback));
    } else if (isStale(output) && !output.isEmpty() && (port.size() > 0 || feedback >= 0)) {
      return read.withOutput(port);
    }
    return units == port.processedSize()
        ? read
        : read.withOutput(port.fittedTo(Port.unbounded(units)));
  }

  private boolean isSet(String field, int index) {
    Matrix flags = net.field(field).matrix();
    return index < flags.count() && flags.get(index) != 0;
  }

  private NetLayer layer(int index) {
    MatValue layer = net.field("layers").cell(index);
    requireFcn(layer.field("netInputFcn"), "netsum");
    List<Connection> connections = new ArrayList<>();
    addConnections(index, true, connections);
    addConnections(index, false, connections);
    NetWeights bias =
        isSet("biasConnect", index)
            ? weights(net.field("biases").cell(index), weights.field("b").cell(index))
            : null;
    return new NetLayer(
        layer.field("size").integer(0),
        transferFcn(layer.field("transferFcn")),
        layer.field("initFcn").text("initwb"),
        bias,
        connections);
  }

  static Activation transferFcn(MatValue name) {
    String text = name.text("purelin").toLowerCase(Locale.ROOT);
    return Activation.all().stream()
        .filter(activation -> activation.names().contains(text))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    name.path() + " is '" + text + "', a transfer function that is not supported"));
  }

  private void addConnections(int layer, boolean fromInput, List<Connection> connections) {
    Matrix flags = net.field(fromInput ? "inputConnect" : "layerConnect").matrix();
    int sources = Math.min(flags.columns(), fromInput ? inputCount : layerCount);
    for (int source = 0; source < sources && layer < flags.rows(); source++) {
      if (flags.get(layer, source) != 0) {
        MatValue about = net.field(fromInput ? "inputWeights" : "layerWeights").cell(layer, source);
        requireFcn(about.field("weightFcn"), "dotprod");
        MatValue values = weights.field(fromInput ? "IW" : "LW").cell(layer, source);
        List<Integer> delays = about.field("delays").integers(List.of(0));
        connections.add(new Connection(fromInput, source, delays, weights(about, values)));
      }
    }
  }

  private static void requireFcn(MatValue name, String supported) {
    if (!name.text(supported).equals(supported)) {
      throw new BadInputException(
          "%s is '%s', but only %s is supported".formatted(name.path(), name.text(), supported));
    }
  }

  private static NetWeights weights(MatValue about, MatValue values) {
    return new NetWeights(
        values.matrix(),
        about.field("initFcn").text(""),
        fcn(about.field("learnFcn").text(""), about.field("learnParam")),
        about.field("learn").number(1) != 0);
  }

  /** A script's change to a port removes its settings, which then have to be fitted again. */
  private static boolean isStale(MatValue port) {
    return !port.field("processSettings").isCell();
  }

  private static Port port(MatValue port) {
    Matrix range = port.field("range").matrix();
    int size = port.field("size").integer(range.rows());
    if (range.rows() != size || size == 0) {
      range = Port.unbounded(size);
    }
    boolean unfitted = isStale(port) || size == 0;
    List<Fcn> steps = new ArrayList<>();
    for (String name : port.field("processFcns").texts()) {
      MatValue params = port.field("processParams").cell(steps.size());
      MatValue settings = port.field("processSettings").cell(steps.size());
      steps.add(unfitted ? fcn(name, params) : settings(fcn(name, params), settings));
    }
    if (unfitted) {
      return new Port(range, steps, range).fittedTo(range);
    }
    Matrix processed = port.field("processedRange").matrix();
    Port read = new Port(range, steps, processed.columns() == 2 ? processed : range);
    int rows = read.apply(Matrix.zeros(size, 1)).rows();
    return rows == read.processedSize() ? read : new Port(range, steps, Port.unbounded(rows));
  }

  /** A function with MATLAB's defaults, under the parameters that a struct gives. */
  static Fcn fcn(String name, MatValue params) {
    return overlaid(Fcn.named(name), params);
  }

  private static Fcn overlaid(Fcn defaults, MatValue params) {
    Fcn fcn = defaults;
    for (String name : params.fields()) {
      MatValue value = params.field(name);
      fcn = value.isText() || value.isNumeric() ? with(fcn, name, value) : fcn;
    }
    return fcn;
  }

  static Fcn with(Fcn fcn, String param, MatValue value) {
    return value.isText() ? fcn.with(param, value.text()) : fcn.with(param, value.matrix());
  }

  /** The settings of a processing function. Old releases stored less, and under other names. */
  static Fcn settings(Fcn params, MatValue stored) {
    Fcn fcn = overlaid(params, stored);
    if (fcn.has("value") && !fcn.has("constants")) {
      fcn = fcn.with("constants", fcn.matrix("value"));
    }
    return Processing.completed(fcn);
  }

  private Feedback feedback(MatValue output) {
    int delay = output.field("feedbackDelay").integer(0);
    return switch (output.field("feedbackMode").text("none")) {
      case "open" ->
          new Feedback(Feedback.Mode.OPEN, output.field("feedbackInput").integer(0) - 1, delay);
      case "closed" -> new Feedback(Feedback.Mode.CLOSED, -1, delay);
      default -> new Feedback(Feedback.Mode.NONE, -1, delay);
    };
  }

  private Methods methods() {
    return new Methods(
        fcn(net.field("trainFcn").text(""), net.field("trainParam")),
        fcn(net.field("performFcn").text("mse"), net.field("performParam")),
        fcn(net.field("divideFcn").text(""), net.field("divideParam")),
        net.field("divideMode").text("sample"),
        !net.field("derivFcn").text("").equals("staticderiv"));
  }

  /** Reads a finished net, whose every stored matrix must be finite and fit what it joins. */
  Net readWhole() {
    Net read = read();
    read.network();
    for (int index = 0; index < layerCount; index++) {
      NetLayer layer = read.layers().get(index);
      if (layer.bias() != null) {
        requireStored(layer.bias(), weights.field("b").cell(index));
      }
      for (Connection connection : layer.connections()) {
        MatValue matrices = weights.field(connection.fromInput() ? "IW" : "LW");
        requireStored(connection.weights(), matrices.cell(index, connection.source()));
      }
    }
    MatValue output = net.field("outputs").cell(read.outputLayer());
    if (!port(output).steps().equals(read.output().steps())) {
      throw output.mustBe("of the size of its layer");
    }
    return read;
  }

  private static void requireStored(NetWeights part, MatValue stored) {
    Matrix values = stored.matrix();
    if (!values.equals(part.values())
        || !Arrays.stream(values.values()).allMatch(Double::isFinite)) {
      throw stored.mustBe(part.values().shape() + " finite numbers");
    }
  }
}
