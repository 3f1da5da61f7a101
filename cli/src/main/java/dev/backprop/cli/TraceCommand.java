package dev.backprop.cli;

import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.report.Walkthrough;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = "Follows one case forward and backward, with each formula beside its numbers.")
final class TraceCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model file. It is not changed.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The table with its targets, or - for standard input.")
  private Path data = Path.of("");

  @Option(names = "--row", paramLabel = "N", description = "The case, from 1 (default: 1).")
  private int row = 1;

  @Option(names = "--rate", paramLabel = "X", description = "The learning rate (default: 0.1).")
  private double rate = 0.1;

  @Option(
      names = "--targets",
      paramLabel = "FILE",
      description = "The targets, if they are in a file of their own.")
  private @Nullable Path targetsFile;

  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private ReportOption report = new ReportOption();

  @Override
  void run() {
    Model model = reading.recall(ModelInput.load(modelFile));
    Table table = reading.read(data, targetsFile, terminal(), model.schema());
    table.origin().notes().forEach(this::note);
    Walkthrough walkthrough = Walkthrough.of(model, table, row - 1, rate);
    report.write(this, walkthrough::report);
    if (json) {
      printJson(walkthrough.toMap());
    } else {
      walkthrough.text().lines().map(Terminal::printable).forEach(out()::println);
    }
  }
}
