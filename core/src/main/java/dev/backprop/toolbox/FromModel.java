package dev.backprop.toolbox;

import dev.backprop.data.Decoder;
import dev.backprop.data.Encoder;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.series.Forecaster;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes a toolbox net of a model, with the same outputs, or says why the toolbox cannot hold it.
 */
final class FromModel {
  /** A column of the user's, with the scaling that makes it one of the network's numbers. */
  private record Row(String name, Feature scale, boolean used, double least, double greatest) {}

  private FromModel() {}

  static Net of(Model model) {
    refuseIf(model.members().size() > 1, "an ensemble");
    refuseIf(model.sectionNames().contains(Forecaster.SECTION), "a forecaster's transforms");
    refuseIf(
        model.calibration().temperatures().values().stream().anyMatch(t -> t != 1),
        "calibrated probabilities");
    Member member = model.members().get(0);
    Network network = member.network();
    List<Row> targets = new ArrayList<>();
    for (Decoder decoder : member.decoding().decoders()) {
      if (decoder instanceof NumberDecoder number) {
        targets.add(new Row(number.column(), number.scale(), true, number.min(), number.max()));
      } else {
        refuseIf(
            !network.outputLayer().activation().equals(Activation.SOFTMAX),
            "a classifier without a softmax");
        targets.addAll(
            Collections.nCopies(decoder.width(), new Row("", Feature.IDENTITY, true, 0, 1)));
      }
    }
    refuseIf(targets.stream().anyMatch(row -> row.scale().gain() == 0), "a constant target");
    List<List<Row>> groups = groups(member);
    List<NetLayer> layers = new ArrayList<>();
    double[] weights = member.weights();
    for (Layer layer : network.layers()) {
      refuseIf(layer.cell() != Cell.DENSE, "a gated or continuous-time layer");
      layers.add(layer(network, network.blocks(layers.size()).get(0), weights));
    }
    int last = layers.size() - 1;
    Feedback feedback = Feedback.NONE;
    if (layers.stream()
        .flatMap(layer -> layer.connections().stream())
        .anyMatch(c -> c.isFrom(false, last))) {
      feedback = new Feedback(Feedback.Mode.CLOSED, -1, 0);
    } else if (groups.contains(targets)) {
      feedback = new Feedback(Feedback.Mode.OPEN, groups.indexOf(targets), 0);
    }
    boolean softmax = network.outputLayer().activation().equals(Activation.SOFTMAX);
    List<Port> inputs = groups.stream().map(FromModel::port).toList();
    return new Net(
        inputs,
        layers,
        last,
        port(targets),
        feedback,
        Methods.usual(softmax, network.memory() > 0));
  }

  private static List<List<Row>> groups(Member member) {
    Iterator<Integer> sizes = member.network().inputGroups().iterator();
    List<List<Row>> groups = new ArrayList<>(List.of(new ArrayList<>()));
    int room = sizes.next();
    for (Encoder encoder : member.encoding().encoders()) {
      if (!(encoder instanceof NumberEncoder number)
          || number.flagsMissing()
          || number.width() > 1
          || number.features().stream()
              .anyMatch(feature -> feature.shape() != Feature.Shape.LINEAR)) {
        throw refusal("the encoding of '" + encoder.column() + "', which is not a linear scaling");
      }
      if (room == 0 && number.width() == 1) {
        groups.add(new ArrayList<>());
        room = sizes.next();
      }
      room -= number.width();
      Feature scale = number.width() == 0 ? Feature.IDENTITY : number.features().get(0);
      groups
          .get(groups.size() - 1)
          .add(new Row(number.column(), scale, number.width() == 1, number.min(), number.max()));
    }
    return groups;
  }

  /**
   * Each row keeps its own offset: {@code (x - c) g + s} is {@code (x - c + (s + 1) / g) g - 1}.
   */
  private static Port port(List<Row> rows) {
    Matrix range =
        Matrix.of(
            rows.size(),
            2,
            (row, end) -> end == 0 ? rows.get(row).least() : rows.get(row).greatest());
    List<Row> used = rows.stream().filter(Row::used).toList();
    List<Fcn> steps = new ArrayList<>();
    if (used.size() < rows.size()) {
      double[] unused =
          IntStream.range(0, rows.size())
              .filter(i -> !rows.get(i).used())
              .mapToDouble(i -> i + 1)
              .toArray();
      steps.add(Processing.fit(Fcn.named("removerows").with("ind", Matrix.row(unused)), range));
    }
    if (used.stream().anyMatch(row -> !row.scale().equals(Feature.IDENTITY))) {
      List<Feature> scales = used.stream().map(row -> invertible(row.scale())).toList();
      Matrix gain = Matrix.of(scales.size(), 1, (row, column) -> scales.get(row).gain());
      Matrix xoffset = Matrix.of(scales.size(), 1, (row, column) -> scales.get(row).invert(-1));
      steps.add(
          Processing.completed(Fcn.named("mapminmax").with("gain", gain).with("xoffset", xoffset)));
    }
    return new Port(range, steps, new Port(range, steps, range).apply(range));
  }

  /** An input that was constant has a gain of 0, for which a vanishing one stands in. */
  private static Feature invertible(Feature scale) {
    return scale.gain() == 0 ? Feature.linear(scale.center(), 1e-300, scale.shift()) : scale;
  }

  private static NetLayer layer(Network network, Block block, double[] weights) {
    List<Connection> connections = new ArrayList<>();
    for (Link source : block.links().stream().map(link -> link.delayed(0)).distinct().toList()) {
      List<Integer> delays = new ArrayList<>();
      List<Matrix> taps = new ArrayList<>();
      int first = 0;
      for (Link link : block.links()) {
        if (link.delayed(0).equals(source)) {
          int offset = first;
          delays.add(link.delay());
          taps.add(
              Matrix.of(
                  block.width(),
                  network.size(link),
                  (to, from) -> weights[block.weightIndex(offset + from, to)]));
        }
        first += network.size(link);
      }
      connections.add(
          new Connection(
              source.fromInput(), source.source(), delays, NetWeights.of(Matrix.beside(taps))));
    }
    NetWeights bias =
        block.bias()
            ? NetWeights.of(
                Matrix.of(block.width(), 1, (to, column) -> weights[block.biasIndex(to)]))
            : null;
    return new NetLayer(
        block.width(),
        network.layers().get(block.layer()).activation(),
        "initnw",
        bias,
        connections);
  }

  private static void refuseIf(boolean present, String what) {
    if (present) {
      throw refusal(what);
    }
  }

  private static BadInputException refusal(String what) {
    return new BadInputException(
        "a toolbox net cannot hold " + what + "; export the model as matlab code instead");
  }
}
