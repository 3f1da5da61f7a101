package dev.backprop.cli;

import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Score;
import dev.backprop.report.Report;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "evaluate", description = "Scores a model on a table, beside a trivial baseline.")
final class EvaluateCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "The model file.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The table with its targets, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--targets",
      paramLabel = "FILE",
      description = "The targets, if they are in a file of their own.")
  private @Nullable Path targetsFile;

  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private ReportOption report = new ReportOption();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    Model model = reading.recall(ModelInput.load(modelFile));
    Table table = reading.read(data, targetsFile, terminal(), model.schema());
    table.origin().notes().forEach(this::note);
    requireTargets(table, model.targets());
    LetterCase.notes(model, table).forEach(this::note);
    Predictions predictions = model.predict(table, run.threads());
    List<Score> scores = predictions.scores();
    report.write(this, () -> Report.of(model, table, scores));
    if (json) {
      model.provenance().cautions().forEach(this::note);
      printJson(ScorePrinter.json(scores));
      return;
    }
    out().println(Terminal.printable(modelFile + " on " + table.origin().source()));
    ScorePrinter.summary(out(), Map.of("", scores));
    ScorePrinter.cautions(out(), model.provenance());
    ScorePrinter.details(out(), scores);
  }

  /** Refuses a table that has nothing to score against. */
  static void requireTargets(Table table, List<String> targets) {
    for (String target : targets) {
      if (table.find(target).isEmpty() || table.completeRows(List.of(target)).length == 0) {
        throw new BadInputException(
            "%s has no values of the target '%s' to score against; for rows without it, use 'predict'"
                .formatted(table.origin().source(), target));
      }
    }
  }
}
