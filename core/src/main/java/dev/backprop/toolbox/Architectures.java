package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Internal: builds the toolbox's standard nets, before they have their sizes. */
public final class Architectures {
  private static final List<Integer> UNDELAYED = List.of(0);

  private Architectures() {}

  /** A chain of tansig layers and a linear output, scaled on both sides and divided at random. */
  public static Net feedforward(List<Integer> hidden, String trainFcn) {
    List<NetLayer> layers = new ArrayList<>();
    for (int size : hidden) {
      require(size > 0, "a hidden layer must have at least one unit", size);
      layers.add(layer(size, Activation.TANH, layers.size()));
    }
    layers.add(layer(0, Activation.LINEAR, layers.size()));
    Port port = Port.unconfigured("removeconstantrows", "mapminmax");
    Methods methods = Methods.usual(false, false).withTrain(Fcn.named(trainFcn));
    return new Net(List.of(port), layers, hidden.size(), port, Feedback.NONE, methods);
  }

  private static NetLayer layer(int size, Activation transferFcn, int index) {
    Connection feed = connection(index == 0, Math.max(0, index - 1), UNDELAYED);
    return new NetLayer(size, transferFcn, "initnw", feed.weights(), List.of(feed));
  }

  private static Connection connection(boolean fromInput, int source, List<Integer> delays) {
    return new Connection(fromInput, source, delays, NetWeights.of(Matrix.EMPTY));
  }

  /** A classifier with a softmax output. */
  public static Net pattern(List<Integer> hidden, String trainFcn, String performFcn) {
    return feedforward(hidden, trainFcn)
        .transferFcn(hidden.size(), "softmax")
        .performFcn(performFcn);
  }

  /** A chain in which each layer also sees the input and every layer before it. */
  public static Net cascaded(Net chain) {
    List<NetLayer> layers = new ArrayList<>();
    List<Connection> connections = new ArrayList<>();
    for (NetLayer layer : chain.layers()) {
      connections.addAll(layer.connections());
      layers.add(layer.withConnections(connections));
    }
    return chain.withLayers(layers);
  }

  /** A chain with taps before its first layers, one list for each. It is divided by time. */
  public static Net delayed(Net chain, List<List<Integer>> delays) {
    require(
        delays.size() <= chain.layers().size(),
        "there must be at most a list of delays for each of " + chain.layers().size() + " layers",
        delays.size());
    List<NetLayer> layers = new ArrayList<>(chain.layers());
    for (int index = 0; index < delays.size(); index++) {
      Connection feed = layers.get(index).connections().get(0);
      Connection tapped =
          new Connection(feed.fromInput(), feed.source(), delays.get(index), feed.weights());
      layers.set(index, layers.get(index).withConnections(List.of(tapped)));
    }
    return byTime(chain.withLayers(layers), true);
  }

  /** A chain whose hidden layers each see their own past. */
  public static Net recurrent(Net chain, List<Integer> delays, boolean exactGradient) {
    requireDelayed(delays, "layer");
    List<NetLayer> layers = new ArrayList<>(chain.layers());
    for (int index = 0; index < chain.outputLayer(); index++) {
      layers.set(index, adding(layers.get(index), connection(false, index, delays)));
    }
    return byTime(chain.withLayers(layers), exactGradient);
  }

  /** NARX: a net whose first layer also sees past outputs, in the given {@code feedbackMode}. */
  public static Net narx(Net net, List<Integer> feedbackDelays, String mode) {
    requireDelayed(feedbackDelays, "feedback");
    List<NetLayer> layers = new ArrayList<>(net.layers());
    layers.set(0, adding(layers.get(0), connection(true, 1, feedbackDelays)));
    return fedBack(net, List.of(net.inputs().get(0), net.output()), layers, mode);
  }

  /** NAR: a chain that sees only past outputs. */
  public static Net nar(Net chain, List<Integer> feedbackDelays, String mode) {
    requireDelayed(feedbackDelays, "feedback");
    Net tapped = delayed(chain, List.of(feedbackDelays));
    return fedBack(tapped, tapped.inputs(), tapped.layers(), mode);
  }

  private static Net fedBack(Net net, List<Port> inputs, List<NetLayer> layers, String mode) {
    Feedback feedback = new Feedback(Feedback.Mode.OPEN, inputs.size() - 1, 0);
    Net open = new Net(inputs, layers, net.outputLayer(), net.output(), feedback, net.methods());
    String folded = mode.toLowerCase(Locale.ROOT);
    require(
        List.of("open", "closed").contains(folded),
        "the feedback mode must be open or closed",
        mode);
    return folded.equals("open") ? open : FeedbackLoops.close(open);
  }

  /** One layer that starts at zero, with no processing and no division. */
  public static Net single(String transferFcn, Fcn learnFcn, String trainFcn, String performFcn) {
    NetWeights zeros = new NetWeights(Matrix.EMPTY, "initzero", learnFcn, true);
    Connection feed = new Connection(true, 0, UNDELAYED, zeros);
    NetLayer layer = new NetLayer(0, Activation.named(transferFcn), "initwb", zeros, List.of(feed));
    Methods methods =
        new Methods(Fcn.named(trainFcn), Fcn.named(performFcn), Fcn.NONE, "sample", true);
    Port plain = Port.unconfigured();
    return new Net(List.of(plain), List.of(layer), 0, plain, Feedback.NONE, methods);
  }

  /**
   * A net in the manner of 2005: its input ranges and outputs given, and no processing or division.
   */
  public static Net ranged(Net net, Matrix inputRanges, int outputs) {
    require(
        inputRanges.columns() == 2, "the input ranges must have two columns", inputRanges.shape());
    require(outputs > 0, "the output layer must have at least one unit", outputs);
    Activation last = net.layers().get(net.outputLayer()).transferFcn();
    return net.withInput(0, Port.unconfigured().fittedTo(inputRanges))
        .withOutput(Port.unconfigured().fittedTo(TransferFcns.outputRange(last, outputs)))
        .divideFcn("");
  }

  /** A net whose input fills in missing values, as those of {@code newff(P, T, ...)} do. */
  public static Net fixingUnknowns(Net net) {
    return net.withInput(0, Port.unconfigured("fixunknowns", "removeconstantrows", "mapminmax"));
  }

  /** A net with these transfer functions in its first layers. */
  public static Net withTransferFcns(Net net, List<String> names) {
    require(
        names.size() <= net.layers().size(),
        "there must be at most a transfer function for each of " + net.layers().size() + " layers",
        names.size());
    Net changed = net;
    for (int layer = 0; layer < names.size(); layer++) {
      changed = changed.transferFcn(layer, names.get(layer));
    }
    return changed;
  }

  private static NetLayer adding(NetLayer layer, Connection connection) {
    List<Connection> connections = new ArrayList<>(layer.connections());
    connections.add(connection);
    return layer.withConnections(connections);
  }

  private static Net byTime(Net net, boolean exactGradient) {
    Methods old = net.methods();
    return net.withMethods(
        new Methods(old.train(), old.perform(), old.divide(), "time", exactGradient));
  }

  private static void requireDelayed(List<Integer> delays, String kind) {
    require(
        !delays.isEmpty() && delays.stream().allMatch(delay -> delay > 0),
        "the " + kind + " delays must be 1 or more",
        delays);
  }
}
