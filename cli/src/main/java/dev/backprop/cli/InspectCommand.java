package dev.backprop.cli;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Decoder;
import dev.backprop.data.Encoder;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.Figures;
import dev.backprop.util.Naming;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Shows what a model is, and how it was made.")
final class InspectCommand extends Subcommand {
  private static final int LONGEST_LIST = 40;
  private static final int MOST_LABELS = 12;

  @Parameters(paramLabel = "MODEL", description = "The model file.")
  private Path modelFile = Path.of("");

  @Option(names = "--weights", description = "Show every weight too.")
  private boolean showWeights;

  @Override
  void run() {
    Model model = Model.load(modelFile);
    if (json) {
      printJson(ModelJson.of(model, showWeights));
      return;
    }
    print(modelFile + ": " + model);
    section("Inputs", model.encoding().encoders().stream().map(InspectCommand::describe).toList());
    section("Targets", model.decoding().decoders().stream().map(t -> describe(t, model)).toList());
    printNetworks(model);
    Provenance provenance = model.provenance();
    List<List<String>> settings = new ArrayList<>();
    provenance.settings().forEach((name, value) -> settings.add(List.of(name, value)));
    provenance
        .curves()
        .ifPresent(curves -> settings.add(List.of("run", TrainSummary.describe(curves))));
    provenance
        .snapshot()
        .ifPresent(state -> settings.add(List.of("checkpoint", "at epoch " + state.epoch())));
    section("Made with", settings);
    for (String name : model.sectionNames()) {
      List<List<String>> lines = new ArrayList<>();
      model
          .section(name)
          .orElseThrow()
          .forEach((key, value) -> lines.add(List.of(key, brief(String.valueOf(value)))));
      section(name, lines);
    }
    ScorePrinter.summary(out(), provenance.scores());
    section("Notes", provenance.notes().stream().map(List::of).toList());
  }

  private void printNetworks(Model model) {
    Map<Network, List<Member>> alike = new LinkedHashMap<>();
    model.members().forEach(m -> alike.computeIfAbsent(m.network(), n -> new ArrayList<>()).add(m));
    alike.forEach(
        (network, members) -> {
          String title =
              "%s %s, %s in %s"
                  .formatted(
                      members.size() == 1 ? "Network" : members.size() + " networks",
                      network,
                      Figures.count(network.weightCount(), "weight"),
                      Naming.word(members.get(0).precision()));
          List<List<String>> lines = new ArrayList<>();
          for (Layer layer : network.layers()) {
            lines.add(
                List.of(
                    "layer " + (lines.size() + 1),
                    layer.size()
                        + (layer.cell() == Cell.DENSE ? "" : " " + Naming.word(layer.cell()))
                        + " "
                        + layer.activation(),
                    "from " + brief(sources(layer.links(), network))));
          }
          section(title, lines);
          if (showWeights) {
            members.forEach(this::printWeights);
          }
        });
  }

  private void printWeights(Member member) {
    double[] weights = member.weights();
    Network network = member.network();
    for (Block block : network.blocks()) {
      List<String> rows = rowNames(block, member);
      List<List<String>> lines = new ArrayList<>();
      for (int row = 0; row < block.rows(); row++) {
        int start = block.offset() + row * block.width();
        List<String> line = new ArrayList<>(List.of(rows.get(row)));
        Arrays.stream(weights, start, start + block.width())
            .forEach(w -> line.add(Text.number(w, 6)));
        lines.add(line);
      }
      print("\nWeights into layer " + (block.layer() + 1) + ", a column for each sum");
      Text.table(out(), 1, lines);
    }
  }

  private static List<String> rowNames(Block block, Member member) {
    List<String> names = new ArrayList<>(block.bias() ? List.of("bias") : List.of());
    List<String> inputs = member.encoding().inputNames();

    for (Link link : block.links()) {
      int first = link.fromInput() ? member.network().firstInput(link.source()) : 0;
      for (int i = 0; i < member.network().size(link); i++) {
        String name =
            link.fromInput()
                ? inputs.get(first + i)
                : "layer " + (link.source() + 1) + " unit " + (i + 1);
        names.add(name + delay(link));
      }
    }
    return names;
  }

  static String sources(List<Link> links, Network network) {
    String inputs = network.inputGroups().size() == 1 ? "the inputs" : "input group %s";
    return links.stream()
        .map(
            link ->
                (link.fromInput() ? inputs : "layer %s").formatted(link.source() + 1) + delay(link))
        .collect(Collectors.joining(", "));
  }

  private static String delay(Link link) {
    return link.delay() == 0 ? "" : " (t-" + link.delay() + ")";
  }

  private static List<String> describe(Encoder encoder) {
    String values = "";
    if (encoder instanceof NumberEncoder number && number.kind() == Kind.NUMBER) {
      values = range(number.min(), number.max());
    } else if (encoder instanceof CategoryEncoder category) {
      values = Naming.brief(category.levels(), MOST_LABELS);
    } else if (encoder.kind() == Kind.DNA) {
      values = Figures.count(encoder.rawWidth(), "base");
    }
    return List.of(encoder.column(), encoder.kind().toString(), values);
  }

  private static List<String> describe(Decoder decoder, Model model) {
    if (decoder instanceof NumberDecoder number) {
      var interval = model.calibration().intervals().get(number.column());
      String note =
          interval == null ? "" : "with " + Math.round(100 * interval.level()) + "% intervals";
      return List.of(number.column(), "number", range(number.min(), number.max()), note);
    }
    boolean calibrated = model.calibration().temperatures().containsKey(decoder.column());
    return List.of(
        decoder.column(),
        "class",
        Naming.brief(((LabelDecoder) decoder).labels(), MOST_LABELS),
        calibrated ? "calibrated" : "");
  }

  private static String range(double min, double max) {
    return Double.isFinite(max - min) ? Text.number(min) + " to " + Text.number(max) : "";
  }

  private static String brief(String text) {
    return text.length() <= 100 ? text : text.substring(0, 96) + " ...";
  }

  private void section(String title, List<List<String>> lines) {
    if (!lines.isEmpty()) {
      print("\n" + title);
      Text.table(out(), Integer.MAX_VALUE, lines.subList(0, Math.min(lines.size(), LONGEST_LIST)));
    }
    if (lines.size() > LONGEST_LIST) {
      print("  and " + (lines.size() - LONGEST_LIST) + " more; --json lists them all");
    }
  }

  private void print(String line) {
    out().println(Terminal.printable(line));
  }
}
