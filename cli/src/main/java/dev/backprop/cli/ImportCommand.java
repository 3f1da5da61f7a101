package dev.backprop.cli;

import dev.backprop.io.imports.Imports;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.toolbox.ColumnNames;
import dev.backprop.util.Naming;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Make a model of a network that MATLAB or FANN trained.")
final class ImportCommand extends Subcommand {
  private static final int NAMES_SHOWN = 12;

  @Parameters(
      paramLabel = "FILE",
      description =
          "A .mat file with a network object, a genFunction .m file, or a FANN .net file.")
  Path file = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "MODEL",
      description = "Where to save the model (default: a new file in the working folder).")
  @Nullable OutputFile modelFile;

  @Option(
      names = "--inputs",
      split = ",",
      paramLabel = "NAME",
      description = "Names for the inputs (default: x1, x2, ...).")
  @Nullable List<String> inputs;

  @Option(
      names = "--target",
      split = ",",
      paramLabel = "NAME",
      description =
          "Names for the outputs (default: y1, y2, ...), or one for a classifier's class.")
  @Nullable List<String> targets;

  @Option(
      names = "--labels",
      split = ",",
      paramLabel = "LABEL",
      description = "A classifier's labels, in the order of its outputs (default: 1, 2, ...).")
  @Nullable List<String> labels;

  @Option(
      names = "--variable",
      paramLabel = "NAME",
      description = "Which network of a .mat file that holds several.")
  String variable = "";

  @Option(
      names = "--close-loop",
      description = "Feed a NAR or NARX net its own outputs, as closeloop does.")
  boolean closeLoop;

  @Override
  void run() {
    ColumnNames names = new ColumnNames(stripped(inputs), stripped(targets), stripped(labels));
    Model model = Imports.read(file, new Imports.Options(names, variable, closeLoop));
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    OutputFile saved = modelFile == null ? OutputFile.unused(stem, ".model") : modelFile;
    model.save(saved.path());
    model.provenance().notes().forEach(this::note);
    Member member = model.members().get(0);
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("model", saved.toString());
      result.put("network", member.network().toString());
      result.put("weights", member.network().weightCount());
      result.put("inputs", model.inputs());
      result.put("targets", model.targets());
      result.put("notes", model.provenance().notes());
      printJson(result);
    } else {
      out().println(Terminal.printable("Imported a " + member.network() + " network as " + saved));
      out().println(Terminal.printable("Inputs:  " + Naming.brief(model.inputs(), NAMES_SHOWN)));
      out().println(Terminal.printable("Targets: " + Naming.brief(model.targets(), NAMES_SHOWN)));
    }
  }

  private static List<String> stripped(@Nullable List<String> names) {
    return names == null ? List.of() : names.stream().map(String::strip).toList();
  }
}
