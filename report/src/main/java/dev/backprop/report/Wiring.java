package dev.backprop.report;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.model.Member;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A network as columns of units, joined by lines as strong as their weights. Of a wide layer it
 * draws the units with the most weight. Column 0 is the inputs, and column 1 the first layer.
 */
final class Wiring implements Chart {
  private static final int MAX_UNITS = 14;
  private static final int MAX_LINES = 700;

  /** The weights from the units of one column to the first {@code to} sums of a block. */
  private record Bundle(Block block, int firstRow, int column, int firstUnit, int units) {
    double weight(double[] weights, int unit, int sum) {
      return weights[block.weightIndex(firstRow + unit - firstUnit, sum)];
    }
  }

  private final Network network;
  private final double[] weights;
  private final List<String> inputs;
  private final List<String> outputs;
  private final List<Bundle> bundles = new ArrayList<>();
  private final int[][] drawn;
  private String lineTitle = "weights";
  private List<double[]> values = List.of();

  Wiring(Network network, double[] weights, List<String> inputs, List<String> outputs) {
    this.network = network;
    this.weights = weights;
    this.inputs = inputs;
    this.outputs = outputs;
    for (Block block : network.blocks()) {
      int row = 0;
      for (Link link : block.links()) {
        int column = link.fromInput() ? 0 : link.source() + 1;
        bundles.add(new Bundle(block, row, column, firstUnit(network, link), network.size(link)));
        row += network.size(link);
      }
    }
    drawn = new int[network.layers().size() + 1][];
    Arrays.setAll(drawn, this::heaviestUnits);
  }

  /** A member's network, with a number for each of its weights. */
  static Wiring of(Member member, double[] weights) {
    return new Wiring(
        member.network(), weights, member.encoding().inputNames(), outputNames(member.decoding()));
  }

  /** A number's column, or a class's label. */
  static List<String> outputNames(Decoding decoding) {
    List<String> names = new ArrayList<>();
    for (Decoder decoder : decoding.decoders()) {
      if (decoder instanceof LabelDecoder classes) {
        String column = decoding.decoders().size() > 1 ? decoder.column() + "=" : "";
        classes.labels().forEach(label -> names.add(column + label));
      } else {
        names.add(decoder.column());
      }
    }
    return names;
  }

  /** The first unit that a link carries, counted over all inputs or within its layer. */
  static int firstUnit(Network network, Link link) {
    int groups = link.fromInput() ? link.source() : 0;
    return network.inputGroups().stream().limit(groups).mapToInt(size -> size).sum();
  }

  /** Names what the lines are, and writes a value in each unit: an array for each column. */
  Wiring showing(String lineTitle, List<double[]> values) {
    this.lineTitle = lineTitle;
    this.values = values;
    return this;
  }

  private int size(int column) {
    return column == 0 ? network.inputs() : network.layers().get(column - 1).size();
  }

  private int[] heaviestUnits(int column) {
    double[] outgoing = new double[size(column)];
    for (Bundle bundle : bundles) {
      for (int i = 0; bundle.column == column && i < bundle.units; i++) {
        for (int sum = 0; sum < bundle.block.width(); sum++) {
          double weight = bundle.weight(weights, bundle.firstUnit + i, sum);
          outgoing[bundle.firstUnit + i] += weight * weight;
        }
      }
    }
    int[] units = Points.largest(outgoing.length, MAX_UNITS, unit -> outgoing[unit]);
    Arrays.sort(units);
    return units;
  }

  /** Each line as {from column, from place, to column, to place, weight}. */
  private List<double[]> lines() {
    List<double[]> lines = new ArrayList<>();
    for (Bundle bundle : bundles) {
      int column = bundle.block.layer() + 1;
      // Of a gated cell, the gate that carries the new value: n of a GRU, and g of an LSTM.
      int gate = bundle.block.width() > size(column) ? 2 * size(column) : 0;
      for (int from = 0; from < drawn[bundle.column].length; from++) {
        int unit = drawn[bundle.column][from];
        if (unit >= bundle.firstUnit && unit < bundle.firstUnit + bundle.units) {
          for (int to = 0; to < drawn[column].length; to++) {
            double weight = bundle.weight(weights, unit, gate + drawn[column][to]);
            lines.add(new double[] {bundle.column, from, column, to, weight});
          }
        }
      }
    }
    int[] strongest = Points.largest(lines.size(), MAX_LINES, i -> Math.abs(lines.get(i)[4]));
    return IntStream.of(strongest).mapToObj(lines::get).toList();
  }

  private Map<String, Object> column(int column) {
    List<String> names = column == 0 ? inputs : column == drawn.length - 1 ? outputs : List.of();
    List<String> labels = new ArrayList<>();
    List<String> shown = new ArrayList<>();
    for (int unit : drawn[column]) {
      labels.add(unit < names.size() ? names.get(unit) : "");
      shown.add(
          values.isEmpty() || values.get(column).length == 0
              ? ""
              : Prose.number(values.get(column)[unit], 2));
    }
    String role = column > 0 ? role(network.layers().get(column - 1)) : "inputs";
    return Map.of(
        "size",
        Figures.count(size(column)),
        "role",
        size(column) == 1 && column == 0 ? "input" : role,
        "labels",
        labels,
        "values",
        shown,
        "more",
        size(column) > MAX_UNITS);
  }

  private static String role(Layer layer) {
    return layer.cell() == Cell.DENSE
        ? layer.activation().name()
        : layer.cell().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Map<String, Object> spec() {
    return Map.of(
        "kind", "wiring",
        "title", lineTitle,
        "columns", IntStream.range(0, drawn.length).mapToObj(this::column).toList(),
        "lines", lines(),
        "valued", !values.isEmpty());
  }

  @Override
  public String omitted() {
    return IntStream.range(0, drawn.length).allMatch(column -> size(column) <= MAX_UNITS)
        ? ""
        : "Of a wide layer, the " + MAX_UNITS + " units with the most outgoing weight are drawn.";
  }
}
