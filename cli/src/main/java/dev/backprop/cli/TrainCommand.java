package dev.backprop.cli;

import dev.backprop.data.Kind;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.model.Backprop;
import dev.backprop.model.Explanation;
import dev.backprop.model.Explanation.Importance;
import dev.backprop.model.Fit;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.report.Report;
import dev.backprop.util.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "train", description = "Fits a model to a table. What you leave out, it chooses.")
final class TrainCommand extends Subcommand {
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(30);

  @Parameters(paramLabel = "DATA", description = "The table, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--target",
      order = 1,
      paramLabel = "COLS",
      description = "The columns to predict: names, numbers from 1, or ranges such as 3-5.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--targets",
      order = 2,
      paramLabel = "FILE",
      description = "The targets, if they are in a file of their own.")
  private @Nullable Path targetsFile;

  @Option(names = "--ignore", order = 3, paramLabel = "COLS", description = "Columns to leave out.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--inputs",
      order = 4,
      paramLabel = "COLS",
      description = "The only columns to learn from.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--test",
      order = 5,
      paramLabel = "FILE",
      description = "Rows to score the finished model on.")
  private @Nullable Path testFile;

  @Option(
      names = "--test-targets",
      order = 6,
      paramLabel = "FILE",
      description = "Their targets, if those are in a file of their own.")
  private @Nullable Path testTargetsFile;

  @Option(
      names = "--out",
      order = 7,
      paramLabel = "MODEL",
      description = "Where to save the model (default: a new file in the working folder).")
  private @Nullable OutputFile out;

  @Option(
      names = "--history",
      order = 8,
      paramLabel = "FILE",
      description = "Write each epoch's losses as CSV.")
  private @Nullable OutputFile history;

  @Option(
      names = "--validation-file",
      order = 301,
      paramLabel = "FILE",
      description = "Choose the epoch on these rows instead.")
  private @Nullable Path validationFile;

  @Option(
      names = "--from",
      order = 400,
      paramLabel = "MODEL",
      description = "Train this model further, in a new run.")
  private @Nullable Path from;

  @Option(
      names = "--checkpoint",
      order = 401,
      paramLabel = "FILE",
      description = "Save the run every 30 s and at its end.")
  private @Nullable OutputFile checkpoint;

  @Option(
      names = "--resume",
      order = 402,
      paramLabel = "FILE",
      description = "Go on with a saved or interrupted run; --epochs counts both parts.")
  private @Nullable Path resume;

  @Option(
      names = "--folds",
      order = 92,
      paramLabel = "K",
      description = "Also score the whole fit by K-fold cross-validation.")
  private @Nullable Integer folds;

  @Mixin private FitFlags fitting = new FitFlags();
  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private ReportOption report = new ReportOption();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    checkUsage();
    Path earlier = resume == null ? from : resume;
    Model start = earlier == null ? null : reading.recall(ModelInput.load(earlier));
    Table table = read(start);
    Backprop backprop = settings(start, table);
    Table test = null;
    if (testFile != null) {
      test = readLike(testFile, testTargetsFile, backprop.schema(table));
    }
    Table validation = null;
    if (validationFile != null) {
      validation = readLike(validationFile, null, backprop.schema(table));
      backprop = backprop.validation(validation);
    }

    long began = System.nanoTime();
    try (Interrupt interrupt = Interrupt.watch(terminal())) {
      Backprop stoppable = backprop.cancelWhen(interrupt);
      List<Score> pooled = folds == null ? List.of() : crossValidate(stoppable, table, folds);
      Fit fit = watched(stoppable, watched -> watched.run(table));
      double seconds = (System.nanoTime() - began) / 1e9;
      Model model = reading.rememberIn(fit.model());
      if (!pooled.isEmpty()) {
        model = model.withProvenance(model.provenance().withScores(Provenance.FOLDS, pooled));
      }
      if (test != null) {
        LetterCase.notes(model, test).forEach(this::note);
        var scores = model.predict(test, run.threads()).scores();
        model = model.withProvenance(model.provenance().withScores(Provenance.TEST, scores));
      }
      OutputFile file = destination(interrupt.getAsBoolean());
      model.save(file.path());
      if (history != null) {
        history.print(writer -> TrainSummary.writeHistory(fit.curves(), writer));
      }
      print(model, file, seconds, importances(model, fit.table()));
      writeReport(fit, model, test, validation);
    }
  }

  /** Judges the model on the fairest rows that there are. */
  private void writeReport(Fit fit, Model model, @Nullable Table test, @Nullable Table validation) {
    Table apart = test == null ? validation : test;
    String rows = test == null ? Provenance.VALIDATION : Provenance.TEST;
    report.write(this, () -> apart == null ? Report.of(fit) : Report.of(model, rows, apart));
  }

  private void checkUsage() {
    if (from != null && resume != null) {
      throw usage("--from starts a new run and --resume goes on with an old one; give only one");
    }
    if (parsed().hasMatchedOption("--time") && parsed().hasMatchedOption("--shuffle")) {
      throw usage("give --time or --shuffle, not both");
    }
    if (testTargetsFile != null && testFile == null) {
      throw usage("--test-targets needs --test");
    }
    if (validationFile != null && parsed().hasMatchedOption("--validation")) {
      throw usage("give --validation or --validation-file, not both");
    }
    AtomicFile.requireWritable(destination(false).path());
  }

  private Table read(@Nullable Model start) {
    Table table =
        start == null
            ? reading.read(data, terminal())
            : reading.read(data, targetsFile, terminal(), start.schema());
    if (start == null && targetsFile != null) {
      table = table.withTargets(reading.readTargets(targetsFile, terminal()));
    }
    table.origin().notes().forEach(this::note);
    if (start == null && targets.isEmpty() && table.origin().targets().isEmpty()) {
      List<String> names = table.names();
      throw usage("say which column to predict, as in: --target " + names.get(names.size() - 1));
    }
    return table;
  }

  private Backprop settings(@Nullable Model start, Table table) {
    Backprop backprop =
        start == null
            ? Backprop.predicting(columns(targets, table))
            : resume == null ? Backprop.continuing(start) : Backprop.resuming(start);
    if (start != null
        && !targets.isEmpty()
        && !table
            .select(table.resolve(List.of(columns(targets, table))))
            .columns()
            .equals(table.select(start.targets()).columns())) {
      throw usage(
          "the model predicts " + String.join(", ", start.targets()) + ", so leave --target out");
    }
    backprop = ignored.isEmpty() ? backprop : backprop.ignoring(columns(ignored, table));
    backprop = inputs.isEmpty() ? backprop : backprop.inputs(columns(inputs, table));
    for (Map.Entry<String, Kind> kind : reading.options().kinds().entrySet()) {
      backprop = backprop.kind(kind.getKey(), kind.getValue());
    }
    if (parsed().hasMatchedOption("--seed")) {
      backprop = backprop.seed(run.seed());
    }
    if (checkpoint != null) {
      Path file = checkpoint.path();
      backprop =
          backprop.checkpoints(CHECKPOINT_INTERVAL, model -> reading.rememberIn(model).save(file));
    }
    return fitting.applyTo(backprop).threads(run.threads());
  }

  /** Splits lists at their commas, unless the whole is a column's name. */
  static String[] columns(List<String> lists, Table table) {
    List<String> choices = new ArrayList<>();
    for (String list : lists) {
      choices.addAll(table.find(list).isPresent() ? List.of(list) : List.of(list.split(",")));
    }
    return choices.toArray(String[]::new);
  }

  /** Reads rows to score, and checks them now, so that no training is wasted. */
  private Table readLike(Path file, @Nullable Path itsTargets, Schema schema) {
    Table table = reading.read(file, itsTargets, terminal(), schema);
    for (Schema.Field field : schema.fields()) {
      if (field.role() == Schema.Role.INPUT) {
        table.column(field.name());
      } else if (field.role() == Schema.Role.TARGET) {
        EvaluateCommand.requireTargets(table, List.of(field.name()));
      }
    }
    return table;
  }

  private List<Score> crossValidate(Backprop backprop, Table table, int count) {
    return watched(backprop, watched -> watched.crossValidate(table, count)).pooled();
  }

  /** Does some fitting, with its progress and its notes on standard error. */
  private <T> T watched(Backprop backprop, Function<Backprop, T> fitting) {
    long began = System.nanoTime();
    try (ProgressBar bar = new ProgressBar(terminal(), quiet)) {
      return fitting.apply(
          backprop
              .listener(bar)
              .stages((stage, done) -> bar.show(done, (System.nanoTime() - began) / 1e9, stage))
              .notes(
                  note -> {
                    bar.wipe();
                    note(note);
                  }));
    }
  }

  /** Where the model goes. A run that was cut short replaces no file. */
  private OutputFile destination(boolean interrupted) {
    if (out == null) {
      String name = ReadFlags.isStandardInput(data) ? "backprop" : stem(data.getFileName());
      return OutputFile.unused(name, ".model");
    }
    return interrupted && Files.exists(out.path())
        ? OutputFile.unused(stem(out.path()) + "-interrupted", ".model")
        : out;
  }

  private static String stem(@Nullable Path file) {
    return String.valueOf(file).replaceFirst("(?<=[^/\\\\])(\\.\\w{1,6})?(\\.gz)?$", "");
  }

  /** Those of an automatic fit, where they take only a moment. */
  private List<Importance> importances(Model model, Table table) {
    return TrainSummary.isAutomatic(model) && Explanation.isQuick(model)
        ? Explanation.of(model, table, 0, run.seed(), run.threads()).importances()
        : List.of();
  }

  private void print(Model model, OutputFile file, double seconds, List<Importance> importances) {
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>();
      result.put("model", file.toString());
      result.put("seconds", seconds);
      result.putAll(ModelJson.summary(model));
      if (!importances.isEmpty()) {
        result.put("importance", ExplainCommand.json(importances));
      }
      printJson(result);
      return;
    }
    TrainSummary.print(out(), model, seconds, importances);
    out().println(Terminal.printable("Saved " + file));
    if (model.provenance().snapshot().isPresent()) {
      out().println(Terminal.printable("To go on, train on the same data with --resume " + file));
    }
  }
}
