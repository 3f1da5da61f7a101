package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Schema;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Makes a model of a toolbox net, with the same outputs. */
final class ToModel {
  /** A softmax unit with this bias and no weights gives exactly 0. */
  private static final double SILENT = -1e6;

  private ToModel() {}

  static Model of(Net net, ColumnNames names) {
    net.network();
    Port output = net.output();
    RowMap map = output.map();
    boolean classifies =
        net.layers().get(net.outputLayer()).transferFcn().equals(Activation.SOFTMAX)
            && map.equals(RowMap.identity(output.size()))
            && net.feedback().mode() == Feedback.Mode.NONE
            && names.targets().size() < 2;
    require(
        classifies || names.labels().isEmpty(), "labels need a softmax classifier", "another net");
    List<Decoder> decoders = new ArrayList<>();
    List<String> targets = classifies ? List.of() : names.ofTargets(output.size());
    int[] lineOf = map.lineOfEachRawRow();
    for (int row = 0; row < targets.size(); row++) {
      Feature scale =
          lineOf[row] < 0
              ? Feature.linear(map.constants().get(row), 0, 0)
              : feature(map.lines().get(lineOf[row]));
      decoders.add(
          new NumberDecoder(targets.get(row), scale, least(output, row), greatest(output, row)));
    }
    if (classifies) {
      String target = names.targets().isEmpty() ? "class" : names.targets().get(0);
      decoders.add(new LabelDecoder(target, names.ofLabels(output.size())));
    }
    Net padded = output.size() == output.processedSize() ? net : padded(net, lineOf);
    Encoding encoding = Encoding.of(encoders(net, names, targets));
    Decoding decoding = Decoding.of(decoders);
    // The feedback of an open loop is the target's own column, so it is listed once.
    List<Schema.Field> fields =
        Schema.of(encoding, decoding).fields().stream()
            .filter(field -> field.role() == Schema.Role.TARGET || !targets.contains(field.name()))
            .toList();
    return Model.of(
            Member.of(encoding, padded.network(), padded.getwb(), Precision.FLOAT64, decoding))
        .withSchema(new Schema(fields));
  }

  private static List<Encoder> encoders(Net net, ColumnNames names, List<String> targets) {
    if (net.inputs().isEmpty()) {
      // A model needs a column to count its steps by, though nothing reads it.
      return List.of(NumberEncoder.of("step", Feature.linear(0, 0, 0)));
    }
    int fedBack = net.feedback().isOpen() ? net.output().size() : 0;
    int rows = net.inputs().stream().mapToInt(Port::size).sum();
    Iterator<String> outside = names.ofInputs(rows - fedBack).iterator();
    List<Encoder> encoders = new ArrayList<>();
    for (int input = 0; input < net.inputs().size(); input++) {
      Port port = net.inputs().get(input);
      if (port.steps().stream().anyMatch(Processing::fillsUnknowns)) {
        throw new BadInputException(
            "a net whose fixunknowns fills in missing inputs cannot become a model");
      }
      RowMap map = port.map();
      int[] lineOf = map.lineOfEachRawRow();
      for (int row = 0; row < port.size(); row++) {
        String name = input == net.feedback().input() ? targets.get(row) : outside.next();
        List<Feature> features =
            lineOf[row] < 0 ? List.of() : List.of(feature(map.lines().get(lineOf[row])));
        double least = least(port, row);
        double greatest = greatest(port, row);
        double middle = least / 2 + greatest / 2;
        double fill =
            Double.isFinite(middle) ? middle : features.isEmpty() ? 0 : features.get(0).invert(0);
        encoders.add(new NumberEncoder(name, Kind.NUMBER, features, fill, false, least, greatest));
      }
    }
    return encoders;
  }

  private static Feature feature(RowMap.Line line) {
    return Feature.linear(line.xoffset(), line.gain(), line.yoffset());
  }

  private static double least(Port port, int row) {
    return hasRange(port, row) ? port.range().get(row, 0) : Double.NEGATIVE_INFINITY;
  }

  private static double greatest(Port port, int row) {
    return hasRange(port, row) ? port.range().get(row, 1) : Double.POSITIVE_INFINITY;
  }

  private static boolean hasRange(Port port, int row) {
    return port.range().get(row, 0) <= port.range().get(row, 1);
  }

  /** A model has a unit for each target, so each constant one gets a unit with no weights. */
  private static Net padded(Net net, int[] unitOf) {
    int last = net.outputLayer();
    int units = net.layers().get(last).size();
    int rows = unitOf.length;
    List<NetLayer> layers = new ArrayList<>();
    for (NetLayer layer : net.layers()) {
      boolean isOutput = layers.size() == last;
      List<Connection> connections = new ArrayList<>();
      for (Connection connection : layer.connections()) {
        Matrix values = connection.weights().values();
        if (connection.isFrom(false, last)) {
          Matrix old = values;
          values =
              Matrix.of(
                  old.rows(),
                  rows * connection.delays().size(),
                  (to, from) ->
                      unitOf[from % rows] < 0
                          ? 0
                          : old.get(to, from / rows * units + unitOf[from % rows]));
        }
        connections.add(
            connection.with(
                connection.weights().withValues(isOutput ? spread(values, unitOf, 0) : values)));
      }
      NetWeights bias = layer.bias();
      boolean softmax = isOutput && layer.transferFcn().equals(Activation.SOFTMAX);
      require(
          bias != null || !softmax,
          "a softmax with a constant target must have a bias",
          "given none");
      if (isOutput && bias != null) {
        bias = bias.withValues(spread(bias.values(), unitOf, softmax ? SILENT : 0));
      }
      layers.add(
          new NetLayer(
              isOutput ? rows : layer.size(),
              layer.transferFcn(),
              layer.initFcn(),
              bias,
              connections));
    }
    return net.withLayers(layers);
  }

  private static Matrix spread(Matrix values, int[] unitOf, double filler) {
    return Matrix.of(
        unitOf.length,
        values.columns(),
        (row, column) -> unitOf[row] < 0 ? filler : values.get(unitOf[row], column));
  }
}
