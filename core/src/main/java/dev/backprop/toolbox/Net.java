package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * MATLAB's {@code network} object. It is immutable, and as in MATLAB each change gives a new net.
 * Inputs and layers count from 0. A weight matrix that does not fit what it joins becomes zeros.
 *
 * @param outputLayer the layer that gives the output, which must be the last by the time the net is
 *     used; -1 while there is none
 */
public record Net(
    List<Port> inputs,
    List<NetLayer> layers,
    int outputLayer,
    Port output,
    Feedback feedback,
    Methods methods) {

  public Net {
    inputs = List.copyOf(inputs);
    require(outputLayer >= -1 && outputLayer < layers.size(), "no such layer", outputLayer + 1);
    require(
        !feedback.isOpen() || (feedback.input() >= 0 && feedback.input() < inputs.size()),
        "the feedback input must be one of the net's " + inputs.size(),
        feedback.input() + 1);
    List<NetLayer> sized = new ArrayList<>();
    for (NetLayer layer : layers) {
      sized.add(sized(layer, inputs, layers));
    }
    layers = List.copyOf(sized);
  }

  private static NetLayer sized(NetLayer layer, List<Port> inputs, List<NetLayer> layers) {
    List<Connection> connections = new ArrayList<>();
    for (Connection connection : layer.connections()) {
      int source = connection.source();
      int sources = connection.fromInput() ? inputs.size() : layers.size();
      require(source >= 0 && source < sources, "a source must be one of " + sources, source + 1);
      long width =
          connection.fromInput() ? inputs.get(source).processedSize() : layers.get(source).size();
      long columns = width * connection.links().size();
      require(columns <= Network.MAX_WEIGHTS, "a layer must see under a billion values", columns);
      connections.add(connection.with(connection.weights().sized(layer.size(), (int) columns)));
    }
    NetWeights bias = layer.bias() == null ? null : layer.bias().sized(layer.size(), 1);
    return new NetLayer(layer.size(), layer.transferFcn(), layer.initFcn(), bias, connections);
  }

  /** The net of a model that is one network of dense layers, with linear scaling. */
  public static Net of(Model model) {
    return FromModel.of(model);
  }

  /** This net as a float64 model, which predicts, is saved and is exported like any other. */
  public Model toModel(ColumnNames names) {
    return ToModel.of(this, names);
  }

  /** {@code net.IW{layer + 1, input + 1}}. */
  public Matrix iw(int layer, int input) {
    return connection(layer, true, input).weights().values();
  }

  /** {@code net.LW{layer + 1, source + 1}}. */
  public Matrix lw(int layer, int source) {
    return connection(layer, false, source).weights().values();
  }

  /** {@code net.b{layer + 1}}. */
  public Matrix b(int layer) {
    return bias(layer).values();
  }

  public Net withIw(int layer, int input, Matrix values) {
    return replacing(layer, connection(layer, true, input).weights(), values);
  }

  public Net withLw(int layer, int source, Matrix values) {
    return replacing(layer, connection(layer, false, source).weights(), values);
  }

  public Net withB(int layer, Matrix values) {
    return replacing(layer, bias(layer), values);
  }

  private Connection connection(int layer, boolean fromInput, int source) {
    return layers.get(layer).connections().stream()
        .filter(connection -> connection.isFrom(fromInput, source))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "layer %s is not fed by %s %s"
                        .formatted(layer, fromInput ? "input" : "layer", source)));
  }

  private NetWeights bias(int layer) {
    NetWeights bias = layers.get(layer).bias();
    if (bias == null) {
      throw new BadInputException("layer " + layer + " has no bias");
    }
    return bias;
  }

  @SuppressWarnings("ReferenceEquality") // Two parts of a layer may hold equal values.
  private Net replacing(int layer, NetWeights part, Matrix values) {
    String shape = part.values().shape();
    require(values.shape().equals(shape), "the matrix must be " + shape, values.shape());
    return withLayer(
        layer, mapped(layers.get(layer), each -> each == part ? part.withValues(values) : each));
  }

  private static NetLayer mapped(NetLayer layer, UnaryOperator<NetWeights> change) {
    NetWeights bias = layer.bias() == null ? null : change.apply(layer.bias());
    List<Connection> connections = new ArrayList<>();
    for (Connection connection : layer.connections()) {
      connections.add(connection.with(change.apply(connection.weights())));
    }
    return new NetLayer(layer.size(), layer.transferFcn(), layer.initFcn(), bias, connections);
  }

  /** All weights and biases, layer by layer: the bias, then IW, then LW, each column by column. */
  public double[] getwb() {
    return parts().flatMapToDouble(part -> Arrays.stream(part.values().values())).toArray();
  }

  /** This net with the weights and biases of a vector in the order of {@link #getwb}. */
  public Net setwb(double[] weights) {
    require(
        weights.length == numWeightElements(),
        "the net has " + numWeightElements() + " weights and biases, so the vector must too",
        weights.length);
    int[] next = {0};
    UnaryOperator<NetWeights> filling =
        part ->
            part.withValues(
                Matrix.of(
                    part.values().rows(),
                    part.values().columns(),
                    (row, column) -> weights[next[0]++]));
    List<NetLayer> filled = new ArrayList<>();
    for (NetLayer layer : layers) {
      filled.add(mapped(layer, filling));
    }
    return withLayers(filled);
  }

  Stream<NetWeights> parts() {
    return layers.stream().flatMap(layer -> layer.parts().stream());
  }

  public int numWeightElements() {
    return parts().mapToInt(part -> part.values().count()).sum();
  }

  /** The longest delay on an input. */
  public int numInputDelays() {
    return longestDelay(true);
  }

  /** The longest delay on a layer's output. */
  public int numLayerDelays() {
    return longestDelay(false);
  }

  private int longestDelay(boolean fromInput) {
    return layers.stream()
        .flatMap(layer -> layer.connections().stream())
        .filter(connection -> connection.fromInput() == fromInput)
        .mapToInt(Connection::longestDelay)
        .max()
        .orElse(0);
  }

  /** Whether every input and the output has its size. */
  public boolean isConfigured() {
    return output.size() > 0 && inputs.stream().allMatch(input -> input.size() > 0);
  }

  /** {@code net.trainFcn = name}, which also resets {@code trainParam}. */
  public Net trainFcn(String name) {
    return withMethods(methods.withTrain(Fcn.named(name)));
  }

  /** {@code net.trainParam.NAME = value}. The name must be one of the trainer's. */
  public Net trainParam(String name, double value) {
    return withMethods(methods.withTrain(changed(methods.train(), name, value)));
  }

  /** {@code net.performFcn = name}, which also resets {@code performParam}. */
  public Net performFcn(String name) {
    return withMethods(methods.withPerform(Fcn.named(name)));
  }

  /** {@code net.performParam.NAME = value}. */
  public Net performParam(String name, double value) {
    return withMethods(methods.withPerform(changed(methods.perform(), name, value)));
  }

  /** {@code net.divideFcn = name}, which also resets {@code divideParam}. */
  public Net divideFcn(String name) {
    return withMethods(methods.withDivide(Fcn.named(name)));
  }

  /** {@code net.divideParam.NAME = values}. As in MATLAB, {@code divideind} counts from 1. */
  public Net divideParam(String name, double... values) {
    return withMethods(methods.withDivide(changed(methods.divide(), name, values)));
  }

  /** This net with one learning function for all of its weights and biases. */
  public Net learnFcn(Fcn rule) {
    UnaryOperator<NetWeights> change =
        part -> new NetWeights(part.values(), part.initFcn(), rule, part.learn());
    return withLayers(layers.stream().map(layer -> mapped(layer, change)).toList());
  }

  /** {@code net.layers{layer + 1}.transferFcn = name}. */
  public Net transferFcn(int layer, String name) {
    return withLayer(layer, layers.get(layer).withTransferFcn(Activation.named(name)));
  }

  private static Fcn changed(Fcn fcn, String name, double... values) {
    require(
        fcn.has(name),
        "a parameter of " + fcn.name() + " is one of " + fcn.params().keySet(),
        name);
    return fcn.with(name, Matrix.row(values));
  }

  public Net withMethods(Methods others) {
    return new Net(inputs, layers, outputLayer, output, feedback, others);
  }

  Net withLayer(int index, NetLayer layer) {
    List<NetLayer> changed = new ArrayList<>(layers);
    changed.set(index, layer);
    return withLayers(changed);
  }

  Net withLayers(List<NetLayer> others) {
    return new Net(inputs, others, outputLayer, output, feedback, methods);
  }

  /** This net with another input. An open loop's feedback input and its output stay alike. */
  public Net withInput(int index, Port port) {
    if (index == feedback.input()) {
      return withOutput(port);
    }
    List<Port> changed = new ArrayList<>(inputs);
    changed.set(index, port);
    return new Net(changed, layers, outputLayer, output, feedback, methods);
  }

  /** This net with another output, from which the output layer takes its size. */
  public Net withOutput(Port port) {
    requireOutput();
    List<Port> ports = new ArrayList<>(inputs);
    if (feedback.isOpen()) {
      ports.set(feedback.input(), port);
    }
    List<NetLayer> resized = new ArrayList<>(layers);
    resized.set(outputLayer, layers.get(outputLayer).withSize(port.processedSize()));
    return new Net(ports, resized, outputLayer, port, feedback, methods);
  }

  /**
   * The wiring as the engine takes it, with {@link #getwb} as its weights. It sees processed data.
   * A net that has no inputs gets one that nothing reads.
   */
  public Network network() {
    requireOutput();
    require(
        outputLayer == layers.size() - 1,
        "the output must come from the last layer, " + layers.size(),
        "from layer " + (outputLayer + 1));
    if (!isConfigured()) {
      throw new BadInputException(
          "the net does not have its sizes yet; give it data with configure or train first");
    }
    require(output.processedSize() > 0, "a target must vary", "constant in every row");
    List<Integer> groups = new ArrayList<>();
    for (Port input : inputs) {
      require(input.processedSize() > 0, "each input must vary", "constant in every row");
      groups.add(input.processedSize());
    }
    List<Layer> wired = new ArrayList<>();
    for (NetLayer layer : layers) {
      List<Link> links = layer.connections().stream().flatMap(c -> c.links().stream()).toList();
      wired.add(
          new Layer(Cell.DENSE, layer.size(), layer.transferFcn(), layer.bias() != null, links));
    }
    return new Network(groups.isEmpty() ? List.of(1) : groups, wired);
  }

  private void requireOutput() {
    if (outputLayer < 0) {
      throw new BadInputException("the net has no output; set outputConnect");
    }
  }

  /** The sizes and the trainer, such as {@code 2-3-1 net, traingd}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(inputs.stream().mapToInt(Port::size).sum());
    layers.forEach(layer -> text.append('-').append(layer.size()));
    return text + " net, " + methods.train().name();
  }
}
