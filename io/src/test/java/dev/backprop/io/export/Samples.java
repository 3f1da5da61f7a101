package dev.backprop.io.export;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static dev.backprop.net.Activation.LINEAR;
import static dev.backprop.net.Activation.TANH;

import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Kind;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Calibration;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Forecasting;
import dev.backprop.series.Transform;
import dev.backprop.testing.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Models that between them use everything that a model can hold. Their weights are random. */
final class Samples {
  /** Text that would be code, or would end a comment or a literal, if it were written as it is. */
  static final List<String> HOSTILE =
      List.of(
          "=cmd()",
          "*/ exit(1); /*",
          "it's \"so\"\"\"",
          "back\\slash\\",
          "\\u000a\\u0022 \\N{x}",
          "two\nlines\r%{\n#!",
          "??/ ???) {0} {@1} $x %s _x000A_",
          "# coding: ascii",
          "\\end{document} & ^~ ...",
          "Größe 身長 \ud83d\ude00 \u202e\u2028 \u0001|",
          "@SUM(1+1)",
          "end",
          "End",
          "state");

  private static final int ROWS = 60;

  private static final Table MIXED = mixed();

  private Samples() {}

  static List<Sample> all() {
    Table unseen = withUnseen(MIXED.rows(IntStream.range(0, 12).toArray()));
    List<String> columns =
        List.of("size", "colour", "grade", "flag", "day", "clock", "site", "load");
    List<String> numbers = List.of("size", "load");
    List<Sample> all = new ArrayList<>();
    all.add(Sample.of("regression", regression(columns), unseen));
    all.add(Sample.of("classifier", classifier(), unseen));
    all.add(Sample.of("ensemble", ensemble(columns), unseen));
    all.add(
        Sample.of("middling", ensemble(numbers).withCombination(Model.Combination.MEDIAN), unseen));
    all.add(Sample.of("activations", activations(), unseen));
    all.add(Sample.of("mostly_zero", sparse(), unseen));
    all.add(Sample.primed("narx", narx(), MIXED.rows(IntStream.range(0, 20).toArray()), 9));
    all.add(Sample.of("lstm", recurrent(FLOAT32, Layer.lstm(4, Link.input(0))), unseen));
    all.add(Sample.of("wirings", wirings(), unseen));
    all.add(hostile());
    all.add(asTyped());
    all.add(forecaster("logged", Transform.LOG));
    all.add(forecaster("rooted", Transform.SQRT));
    return all;
  }

  private static Table mixed() {
    Random random = new Random(1);
    return Table.of(
        Column.parse(
            "size", texts(i -> i % 7 == 3 ? null : "" + (40 + random.nextInt(900) / 10.0))),
        Column.categories(
            "colour", texts(i -> i % 5 == 2 ? null : List.of("red", "Red", "b*").get(i % 3))),
        Column.parse("grade", texts(i -> "" + (1 + i % 4))).as(Kind.CATEGORY),
        Column.parse("flag", texts(i -> i == 5 ? null : i % 3 == 0 ? "yes" : "no")),
        Column.dates(
            "day", IntStream.range(0, ROWS).mapToDouble(i -> 1.6e9 + i * 1_234_567).toArray()),
        Column.parse("clock", texts(i -> "%02d:%02d".formatted(i * 7 % 24, i))),
        Column.parse("site", texts(i -> i == 4 ? null : i == 1 ? "acgnRu" : bases(random)))
            .as(Kind.DNA),
        Column.numbers("load", random.doubles(ROWS, -3, 3).toArray()),
        Column.numbers("price", random.doubles(ROWS, 100, 900).toArray()),
        Column.numbers("speed", random.doubles(ROWS, -1, 1).toArray()),
        Column.numbers("fixed", IntStream.range(0, ROWS).mapToDouble(i -> 7).toArray()),
        Column.categories("kind", texts(i -> List.of("a", "b c", "10").get(i % 3))));
  }

  private static String[] texts(IntFunction<String> text) {
    return IntStream.range(0, ROWS).mapToObj(text).toArray(String[]::new);
  }

  private static String bases(Random random) {
    StringBuilder bases = new StringBuilder();
    random.ints(6, 0, 4).forEach(base -> bases.append("ACGT".charAt(base)));
    return bases.toString();
  }

  /**
   * The rows, with a level that is new, a number that is far out, and one that is newly missing.
   */
  private static Table withUnseen(Table rows) {
    double[] loads = rows.column("load").toNumbers();
    loads[0] = 12;
    loads[1] = Double.NaN;
    String[] colours =
        IntStream.range(0, loads.length)
            .mapToObj(rows.column("colour")::text)
            .toArray(String[]::new);
    colours[0] = "blue";
    return rows.with(Column.numbers("load", loads)).with(Column.categories("colour", colours));
  }

  static Member member(
      Table table,
      List<String> inputs,
      List<String> targets,
      Scaling scaling,
      Precision precision,
      IntFunction<Network> forInputs) {
    int[] rows = Splits.all(table.rowCount());
    Encoding encoding = Encoding.fit(table, inputs, rows, scaling);
    Network network = forInputs.apply(encoding.width());
    Decoding decoding = Decoding.fit(table, targets, rows, Scaling.STANDARD);
    return Member.of(encoding, network, weights(network, 0.6), precision, decoding);
  }

  static double[] weights(Network network, double reach) {
    return new Random(network.weightCount())
        .doubles(network.weightCount(), -reach, reach)
        .toArray();
  }

  private static Member layered(
      List<String> inputs,
      List<String> targets,
      Scaling scaling,
      Activation last,
      int hidden,
      int outputs) {
    return member(
        MIXED,
        inputs,
        targets,
        scaling,
        FLOAT64,
        n -> Network.cascade(TANH, last, n, hidden, outputs));
  }

  private static Model regression(List<String> columns) {
    return Model.of(
            layered(
                columns,
                List.of("price", "fixed", "speed"),
                Scaling.ROBUST.withBins(4),
                LINEAR,
                5,
                3))
        .withCalibration(
            new Calibration(Map.of(), Map.of("price", new Calibration.Interval(0.9, 20, 1))));
  }

  static Model classifier() {
    IntFunction<Network> network =
        n -> Network.feedforward(Activation.RELU, Activation.SOFTMAX, n, 6, 3);
    return Model.of(
            member(
                MIXED,
                List.of("size", "colour", "load"),
                List.of("kind"),
                Scaling.STANDARD,
                FLOAT32,
                network))
        .withCalibration(new Calibration(Map.of("kind", 1.7), Map.of()));
  }

  /** Members that differ in scaling and shape, for a number and a class at once. */
  static Model ensemble(List<String> columns) {
    List<String> targets = List.of("price", "kind");
    return Model.of(
            List.of(
                layered(columns, targets, Scaling.STANDARD, LINEAR, 3, 4).withShare(3),
                layered(columns, targets, Scaling.ROBUST.withBins(3), Activation.LOGISTIC, 2, 4),
                layered(columns, targets, Scaling.STANDARD, TANH, 1, 4),
                layered(columns, targets, Scaling.MIN_MAX, LINEAR, 4, 4).withShare(0.5)))
        .withCalibration(
            new Calibration(
                Map.of("kind", 0.8), Map.of("price", new Calibration.Interval(0.9, 5, 1.5))));
  }

  /** A layer of each activation, side by side, on sums wide enough to reach every piece of it. */
  private static Model activations() {
    List<Layer> layers = new ArrayList<>();
    Activation.all().forEach(activation -> layers.add(Layer.dense(3, activation, Link.input(0))));
    layers.add(
        Layer.dense(
            1,
            LINEAR,
            IntStream.range(0, layers.size()).mapToObj(Link::layer).toArray(Link[]::new)));
    Member member =
        member(
            MIXED,
            List.of("size", "load"),
            List.of("speed"),
            Scaling.NONE,
            FLOAT64,
            n -> new Network(List.of(n), layers));
    double[] weights = weights(member.network(), 1.5);
    for (var block : member.network().blocks().subList(0, layers.size() - 1)) {
      IntStream.range(0, 3).forEach(to -> weights[block.weightIndex(0, to)] *= 0.02);
    }
    return Model.of(
        Member.of(member.encoding(), member.network(), weights, FLOAT64, member.decoding()));
  }

  /** Nine weights in ten are 0, as in a network of rules. */
  private static Model sparse() {
    IntFunction<Network> network =
        n -> Network.feedforward(Activation.SATLIN, LINEAR, n, 12, 30, 1);
    Member member =
        member(
            MIXED,
            List.of("size", "site", "load"),
            List.of("price"),
            Scaling.STANDARD,
            FLOAT64,
            network);
    double[] weights = member.weights();
    Random random = new Random(2);
    for (var block : member.network().blocks()) {
      for (int i = block.weightIndex(0, 0); i < block.end(); i++) {
        weights[i] *= random.nextInt(10) == 0 ? 2 : 0;
      }
    }
    return Model.of(
        Member.of(member.encoding(), member.network(), weights, FLOAT64, member.decoding()));
  }

  /** A closed loop with many taps, beside one that also has a hidden layer's memory. */
  private static Model narx() {
    List<Link> taps = new ArrayList<>(List.of(Link.input(0), Link.input(0).delayed(2)));
    IntStream.of(1, 2, 3, 5, 9, 7, 8).forEach(lag -> taps.add(Link.layer(1).delayed(lag)));
    List<Member> members = new ArrayList<>();
    for (List<Link> links :
        List.of(taps, List.of(Link.input(0), Link.layer(0).delayed(2), Link.layer(1).delayed(1)))) {
      List<Layer> layers =
          List.of(
              Layer.dense(3, TANH, links.toArray(Link[]::new)),
              Layer.dense(2, LINEAR, Link.layer(0)));
      members.add(
          member(
              MIXED,
              List.of("colour", "load"),
              List.of("price", "speed"),
              Scaling.STANDARD,
              FLOAT64,
              n -> new Network(List.of(n), layers)));
    }
    return Model.of(members).withCombination(Model.Combination.MEDIAN);
  }

  static Model recurrent(Precision precision, Layer layer) {
    List<Layer> layers = List.of(layer, Layer.dense(3, Activation.SOFTMAX, Link.layer(0)));
    return Model.of(
        member(
            MIXED,
            List.of("size", "load"),
            List.of("kind"),
            Scaling.STANDARD,
            precision,
            n -> new Network(List.of(n), layers)));
  }

  /**
   * Two groups of inputs, every kind of cell, no bias, and delays from earlier and later layers.
   */
  private static Model wirings() {
    List<Layer> layers =
        List.of(
            Layer.leaky(
                3,
                Activation.LOGISTIC,
                Link.input(1),
                Link.layer(0).delayed(1),
                Link.layer(0).delayed(3)),
            Layer.gru(2, Link.layer(0), Link.input(0).delayed(2), Link.layer(2).delayed(2)),
            Layer.lstm(2, Link.layer(1), Link.input(0)).withoutBias(),
            Layer.leaky(1, TANH, Link.layer(2)),
            Layer.dense(2, TANH, Link.layer(3), Link.layer(4).delayed(1)),
            Layer.dense(1, LINEAR, Link.layer(4), Link.layer(1).delayed(1), Link.layer(2)));
    return Model.of(
        member(
            MIXED,
            List.of("colour", "size", "load"),
            List.of("speed"),
            Scaling.ROBUST,
            FLOAT64,
            n -> new Network(List.of(n - 2, 2), layers)));
  }

  /** Levels in another letter case, and a number that meant a missing value in training. */
  private static Sample asTyped() {
    Model model =
        Model.of(layered(List.of("size", "kind"), List.of("price"), Scaling.STANDARD, LINEAR, 2, 1))
            .withSection("reading", Map.of("missing", List.of("-200", "\"{0}<")));
    Table clean =
        Table.of(Column.numbers("size", 50, Double.NaN), Column.categories("kind", "b c", "a"));
    Table typed = Table.of(Column.numbers("size", 50, -200), Column.categories("kind", "B c", "A"));
    return new Sample("typed", model, typed, List.of(), Sample.of("", model, clean).answers());
  }

  /** Every hostile text is the name of an input, a level and a label. */
  private static Sample hostile() {
    int count = HOSTILE.size();
    Random random = new Random(3);
    List<Column> columns = new ArrayList<>();
    columns.add(Column.categories(HOSTILE.get(0), HOSTILE.toArray(String[]::new)));
    for (String name : HOSTILE.subList(1, count)) {
      columns.add(
          Column.numbers(name.equals("End") ? "end!" : name, random.doubles(count).toArray()));
    }
    List<String> inputs = columns.stream().map(Column::name).toList();
    String target = String.join("", HOSTILE);
    columns.add(Column.categories(target, HOSTILE.toArray(String[]::new)));
    Table table = Table.of(columns);
    Member member =
        member(
            table,
            inputs,
            List.of(target),
            Scaling.STANDARD,
            FLOAT64,
            n -> Network.feedforward(TANH, Activation.SOFTMAX, n, count));
    double[] weights = member.weights();
    // Each level predicts itself, so that every label is seen in an answer.
    IntStream.range(0, count)
        .forEach(i -> weights[member.network().blocks().get(0).weightIndex(i, i)] = 9);
    return Sample.of(
        "hostile",
        Model.of(
            Member.of(member.encoding(), member.network(), weights, FLOAT64, member.decoding())),
        table);
  }

  /** The answers are a fitted forecaster's, which has no inputs and transforms its target. */
  private static Sample forecaster(String name, Transform transform) {
    Table prices = Tables.read(Outside.project("examples/stock-indices.csv"));
    double[] values = prices.column("DAX").rows(IntStream.range(0, 60).toArray()).toNumbers();
    Table history = Table.of(Column.numbers("DAX", values));
    Forecaster forecaster =
        Forecasting.of("DAX").horizon(5).transform(transform).networks(2).threads(1).fit(history);
    int memory = Lowering.of(forecaster.model()).memory();
    List<double[]> measured =
        IntStream.range(60 - memory, 60)
            .mapToObj(i -> new double[] {values[Math.max(0, i)]})
            .toList();
    List<List<Object>> answers =
        forecaster.forecast(history, 5).steps().stream()
            .map(step -> List.<Object>of(step.value()))
            .toList();
    Table steps = Table.of(Column.numbers("step", new double[memory + 5]));
    return new Sample(name, forecaster.model(), steps, measured, answers);
  }
}
