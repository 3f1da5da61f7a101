package dev.backprop.cli;

import dev.backprop.io.export.Export;
import dev.backprop.io.export.ExportFormat;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.series.Forecaster;
import dev.backprop.util.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write a model as ONNX, source code, a spreadsheet or equations.")
final class ExportCommand extends Subcommand {
  @Parameters(paramLabel = "MODEL", description = "A model file.")
  Path modelFile = Path.of("");

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "onnx, java, c, python, matlab, xlsx, equation or latex (default: by the extension of --out).")
  @Nullable String formatName;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where to write it (default: a new file in the working folder).")
  @Nullable OutputFile outFile;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The class, the function or the prefix in C (default: the file's name).")
  @Nullable String name;

  @Option(names = "--package", paramLabel = "NAME", description = "java: the class's package.")
  @Nullable String javaPackage;

  @Option(
      names = "--precision",
      paramLabel = "TYPE",
      description =
          "c, onnx: float32 or float64 (default: the one that keeps the model's accuracy).")
  @Nullable Precision precision;

  @Option(
      names = "--cases",
      paramLabel = "DATA",
      description = "xlsx: rows to fill the sheet with (default: one typical case).")
  @Nullable Path cases;

  @Override
  void run() {
    ExportFormat format = format();
    Model model = Model.load(modelFile);
    Export export = configured(Export.of(model, format), model);
    OutputFile file = outFile == null ? unused(export, format) : outFile;
    export.write(file.path());

    String named = export.nameIn(file.path());
    boolean matchesFile = file.path().endsWith(named + format.extension());
    if (!matchesFile && format == ExportFormat.MATLAB) {
      warn("MATLAB calls a function by its file's name; rename the file to " + named + ".m");
    } else if (!matchesFile && format == ExportFormat.JAVA) {
      note("the class " + named + " is not public, since the file is not " + named + ".java");
    }
    if (model.section(Forecaster.SECTION).isPresent()) {
      note("the export gives the forecast a step at a time, without its bands or its times");
    }
    String type = export.precision().name().toLowerCase(Locale.ROOT);
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("file", file.toString());
      result.put("format", format.toString());
      result.put("name", named);
      result.put("precision", type);
      result.put("recurrent", model.isRecurrent());
      result.put("inputs", model.inputs());
      printJson(result);
    } else if (!file.path().startsWith("/dev")) { // Else the export itself may be the output.
      out().println(Terminal.printable("Exported as %s, in %s: %s".formatted(format, type, file)));
    }
  }

  private ExportFormat format() {
    Optional<ExportFormat> ofFile =
        outFile == null ? Optional.empty() : ExportFormat.of(outFile.path());
    if (formatName == null) {
      return ofFile.orElseThrow(
          () -> usage("give --format, or an --out whose extension names one"));
    }
    try {
      ExportFormat format = ExportFormat.named(formatName);
      boolean typeset =
          format == ExportFormat.EQUATION && ofFile.equals(Optional.of(ExportFormat.LATEX));
      return typeset ? ExportFormat.LATEX : format;
    } catch (BadInputException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
  }

  private Export configured(Export plain, Model model) {
    Export export = name == null ? plain : plain.named(name);
    export = javaPackage == null ? export : export.inPackage(javaPackage);
    export = precision == null ? export : export.precision(precision);
    if (cases == null) {
      return export;
    }
    ReadFlags reading = new ReadFlags();
    return export.withCases(reading.read(cases, terminal(), reading.recall(model).schema()));
  }

  /** A new file whose name is legal as the code's own, which {@code iris-2} would not be. */
  private OutputFile unused(Export export, ExportFormat format) {
    String stem = export.nameIn(modelFile);
    Path free = Path.of(stem + format.extension());
    for (int copy = 2; Files.exists(free); copy++) {
      free = Path.of(stem + "_" + copy + format.extension());
    }
    return new OutputFile(free);
  }
}
