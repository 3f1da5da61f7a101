package dev.backprop.cli;

import dev.backprop.data.Table;
import dev.backprop.model.Explanation;
import dev.backprop.model.Explanation.Importance;
import dev.backprop.model.Explanation.Point;
import dev.backprop.model.Explanation.Response;
import dev.backprop.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Shows which inputs a model depends on, and how.")
final class ExplainCommand extends Subcommand {
  private static final int POSITIONS_SHOWN = 8;

  @Parameters(index = "0", paramLabel = "MODEL", description = "The model file.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "Typical rows, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--curves",
      paramLabel = "N",
      description = "How many inputs get a response curve (default: 3).")
  private int curves = 3;

  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    Model model = reading.recall(ModelInput.load(modelFile));
    Table table = reading.read(data, terminal(), model.schema());
    table.origin().notes().forEach(this::note);
    Explanation explanation = Explanation.of(model, table, curves, run.seed(), run.threads());
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("rows", explanation.rows());
      result.put("outputs", explanation.outputs());
      result.put("importance", json(explanation.importances()));
      result.put("curves", explanation.curves().stream().map(ExplainCommand::json).toList());
      printJson(result);
      return;
    }
    List<List<String>> lines = new ArrayList<>(List.of(List.of("input", "change", "share")));
    for (Importance input : explanation.importances()) {
      lines.add(
          List.of(describe(input), Text.number(input.change(), 3), Text.percent(input.share())));
    }
    Text.table(out(), 1, lines);
    for (Response curve : explanation.curves()) {
      lines = new ArrayList<>(List.of(line(curve.input(), explanation.outputs().stream())));
      for (Point point : curve.points()) {
        lines.add(line(point.text(), point.means().stream().map(Text::number)));
      }
      out().println();
      Text.table(out(), 1, lines);
    }
  }

  private static List<String> line(String head, Stream<String> cells) {
    return Stream.concat(Stream.of(head), cells).toList();
  }

  /** The name, with the positions of a sequence that matter most. */
  static String describe(Importance input) {
    List<String> positions =
        IntStream.range(0, input.positions().size())
            .boxed()
            .sorted(Comparator.comparing(at -> -input.positions().get(at)))
            .limit(POSITIONS_SHOWN)
            .map(at -> Integer.toString(at + 1))
            .toList();
    return input.input()
        + (positions.isEmpty() ? "" : " (above all, bases " + String.join(", ", positions) + ")");
  }

  static List<Map<String, Object>> json(List<Importance> importances) {
    List<Map<String, Object>> list = new ArrayList<>();
    for (Importance input : importances) {
      Map<String, Object> map = new LinkedHashMap<>();
      map.put("input", input.input());
      map.put("change", input.change());
      map.put("share", input.share());
      if (!input.positions().isEmpty()) {
        map.put("positions", input.positions());
      }
      list.add(map);
    }
    return list;
  }

  private static Map<String, Object> json(Response curve) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("input", curve.input());
    map.put("values", curve.points().stream().map(Point::value).toList());
    map.put("texts", curve.points().stream().map(Point::text).toList());
    map.put("means", curve.points().stream().map(Point::means).toList());
    return map;
  }
}
