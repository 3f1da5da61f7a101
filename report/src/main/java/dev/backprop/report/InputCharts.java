package dev.backprop.report;

import static dev.backprop.report.Points.each;

import dev.backprop.data.Encoder;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Explanation;
import dev.backprop.model.Explanation.Point;
import dev.backprop.model.Explanation.Response;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a static model's predictions depend on, over the rows of a table.
 *
 * @param rows what the page calls those rows
 */
record InputCharts(Page page, Model model, Table table, String rows) {
  private static final int MAX_CURVES = 8;
  private static final int MAX_CATEGORIES = 8;
  private static final int MAX_CLASSES = 4;
  private static final int MAX_SEQUENCES = 2;

  void add() {
    Section section =
        page.section("What it depends on")
            .lead("This describes the model, not causes in the world.");
    Map<String, List<Double>> positions = new HashMap<>();
    boolean several = model.inputs().size() > 1;
    if (Explanation.isQuick(model)) {
      // With the fit's own seed, the shares are those that train prints.
      String stored = model.provenance().settings().getOrDefault("seed", "");
      long seed = stored.matches("-?\\d{1,18}") ? Long.parseLong(stored) : 1;
      Explanation explanation =
          Explanation.of(
              model, table, MAX_CURVES, seed, Runtime.getRuntime().availableProcessors());
      Bars bars = new Bars("share of the importance (%)");
      for (Explanation.Importance input : explanation.importances()) {
        bars.add(input.input(), 100 * input.share(), Prose.percent(input.share()), Ink.BLUE);
        positions.put(input.input(), input.positions());
      }
      if (several) {
        section.add(
            "Input importance",
            "How far the predictions move when an input is shuffled among the " + rows + ".",
            bars);
      }
      addResponses(explanation);
    } else if (several) {
      addSlopes(section);
    }
    List<Encoder> encoders = model.encoding().encoders();
    DnaCharts dna = new DnaCharts(section, model, table);
    IntStream.range(0, encoders.size())
        .filter(column -> encoders.get(column).kind() == Kind.DNA)
        .limit(MAX_SEQUENCES)
        .forEach(
            column ->
                dna.add(column, positions.getOrDefault(model.inputs().get(column), List.of())));
  }

  private void addSlopes(Section section) {
    // A network of rules is flat nearly everywhere, so the first that has slopes is taken.
    for (Member member : model.members()) {
      double[] slopes = Slopes.of(member, table);
      if (Points.range(slopes).getMax() > 0) {
        Bars bars = new Bars("root mean square slope");
        for (int column : Points.largest(slopes.length, slopes.length, i -> slopes[i])) {
          bars.add(model.inputs().get(column), slopes[column], Ink.BLUE);
        }
        String whose = model.members().size() > 1 ? "one network's" : "the";
        section.add(
            "Input importance",
            "How steeply " + whose + " outputs change with each scaled input.",
            bars);
        return;
      }
    }
  }

  private static double swing(Explanation explanation, int output) {
    return explanation.curves().stream()
        .map(curve -> Points.range(each(curve.points(), point -> point.means().get(output))))
        .mapToDouble(range -> Math.max(0, range.getMax() - range.getMin()))
        .sum();
  }

  private void addResponses(Explanation explanation) {
    // The first target: its number, the second of two classes, or the classes that move most.
    boolean classes = model.decoding().decoders().get(0) instanceof LabelDecoder;
    int width = model.decoding().decoders().get(0).width();
    int[] outputs =
        width == 2
            ? new int[] {1}
            : Points.largest(width, MAX_CLASSES, output -> swing(explanation, output));
    String which =
        width > MAX_CLASSES ? " The " + MAX_CLASSES + " classes that move most are drawn." : "";
    String target = model.targets().get(0);
    String shown =
        !classes ? target : width == 2 ? "P(" + explanation.outputs().get(1) + ")" : "probability";
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (Response curve : explanation.curves()) {
      for (Point point : curve.points()) {
        IntStream.of(outputs).forEach(output -> range.accept(point.means().get(output)));
      }
    }
    Section section =
        page.section("How " + target + " responds")
            .lead(
                "The mean prediction as one input is set to each of its values, on one scale."
                    + which);
    List<String> labels =
        model.decoding().decoders().get(0) instanceof LabelDecoder decoder
            ? decoder.labels()
            : List.of(target);
    for (Response curve : explanation.curves()) {
      List<Point> points = curve.points();
      boolean named = curve.kind() == Kind.CATEGORY || curve.kind() == Kind.BOOLEAN;
      if (named && !points.isEmpty()) {
        Bars bars =
            new Bars(
                outputs.length > 1 ? "P(" + explanation.outputs().get(outputs[0]) + ")" : shown);
        points.stream()
            .limit(MAX_CATEGORIES)
            .forEach(point -> bars.add(point.text(), point.means().get(outputs[0]), Ink.BLUE));
        section.addSmall(
            curve.input() + (points.size() > MAX_CATEGORIES ? " (some values)" : ""), bars);
      } else if (!points.isEmpty()) {
        Timeline across = Timeline.of("", curve.kind(), each(points, Point::value));
        Plot plot =
            new Plot(across.axis(), Axis.of(shown).covering(range.getMin(), range.getMax()));
        for (int i = 0; i < outputs.length; i++) {
          int output = outputs[i];
          plot.line(
              outputs.length > 1 ? labels.get(output) : "",
              Ink.of(i),
              across.places(),
              each(points, point -> point.means().get(output)));
        }
        section.addSmall(curve.input(), plot);
      }
    }
  }
}
