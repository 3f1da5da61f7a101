package dev.backprop.cli;

import dev.backprop.data.Decoder;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.series.Lags;
import dev.backprop.series.SequenceModel;
import dev.backprop.series.Sequences;
import dev.backprop.series.Wiring;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sequences", description = "Fits a recurrent network to sequences, or applies one.")
final class SequencesCommand extends Subcommand {
  private static final List<String> FITTING =
      List.of(
          "--target",
          "--inputs",
          "--test",
          "--out",
          "--wiring",
          "--hidden",
          "--lags",
          "--truncate",
          "--validation");

  @Parameters(
      paramLabel = "DATA",
      description = "The table, with a row for each step, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--target",
      order = 1,
      paramLabel = "COLS",
      description = "What to predict, of each step or of a whole sequence.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--inputs",
      order = 2,
      paramLabel = "COLS",
      description = "The columns to learn from (default: all the others).")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--test",
      order = 5,
      paramLabel = "FILE",
      description = "Sequences to score the finished model on.")
  private @Nullable Path testFile;

  @Option(
      names = "--out",
      order = 6,
      paramLabel = "MODEL",
      description = "Where to save the model (default: a new file in the working folder).")
  private @Nullable OutputFile out;

  @Option(
      names = "--model",
      order = 7,
      paramLabel = "MODEL",
      description = "Print a saved model's answers as CSV, instead of fitting.")
  private @Nullable Path modelFile;

  @Option(
      names = "--wiring",
      order = 100,
      paramLabel = "W",
      description =
          "gru (the default), lstm, elman, layer-recurrent, fully-recurrent or time-delay.")
  private String wiring = "gru";

  @Option(
      names = "--hidden",
      order = 101,
      split = ",",
      paramLabel = "N",
      description = "The sizes of the hidden layers (default: 16).")
  private int @Nullable [] hidden;

  @Option(
      names = "--lags",
      order = 102,
      paramLabel = "LAGS",
      description = "The lags of a time-delay or layer-recurrent network.")
  private @Nullable String lags;

  @Option(
      names = "--truncate",
      order = 204,
      paramLabel = "N",
      description = "Let gradients flow back only within windows of N steps.")
  private @Nullable Integer truncation;

  @Option(
      names = "--validation",
      order = 300,
      paramLabel = "FRACTION",
      description = "The share held out to choose the epoch (default: 0.15).")
  private @Nullable Double validation;

  @Mixin private RecordFlags record = new RecordFlags();
  @Mixin private TrainerFlags training = new TrainerFlags();
  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    if (modelFile == null && targets.isEmpty()) {
      throw usage("say which column to predict with --target, or give a --model");
    }
    if (modelFile != null
        && (training.isGiven() || FITTING.stream().anyMatch(parsed()::hasMatchedOption))) {
      throw usage("--model uses a model as it is, so leave out the options that fit one");
    }
    if (modelFile == null) {
      fit(record.part(reading.read(data, terminal())));
    } else {
      SequenceModel model = SequenceModel.of(reading.recall(Model.load(modelFile)));
      Table table = record.part(reading.read(data, terminal(), model.model().schema()));
      model = record.time == null ? model : model.withTime(RecordFlags.nameIn(table, record.time));
      model = record.runs == null ? model : model.withRuns(RecordFlags.nameIn(table, record.runs));
      answer(model, table);
    }
  }

  private void fit(Table table) {
    table.origin().notes().forEach(this::note);
    Table test = testFile == null ? null : reading.read(testFile, terminal());
    if (test != null) {
      EvaluateCommand.requireTargets(
          test, table.resolve(List.of(TrainCommand.columns(targets, table))));
    }
    SequenceModel fitted;
    try (ProgressBar bar = new ProgressBar(terminal(), quiet)) {
      fitted = settings(table).listener(bar).fit(table);
    }
    Model model = fitted.model();
    model.provenance().notes().forEach(this::note);
    OutputFile file = out == null ? OutputFile.unused("sequences", ".model") : out;

    Map<String, List<Score>> scores = new LinkedHashMap<>(model.provenance().scores());
    if (test != null) {
      scores.put(Provenance.TEST, fitted.evaluate(test));
    }
    reading.rememberIn(model).save(file.path());
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>(Map.of("model", file.toString()));
      scores.forEach((rows, list) -> result.put(rows, ScorePrinter.json(list)));
      printJson(result);
      return;
    }
    out()
        .println(
            Terminal.printable(
                Wiring.named(wiring)
                    + " "
                    + model
                    + (fitted.answersWholeSequences() ? " of each sequence" : " at each step")));
    ScorePrinter.summary(out(), scores);
    out().println(Terminal.printable("Saved " + file));
  }

  private Sequences settings(Table table) {
    Sequences fit =
        Sequences.predicting(TrainCommand.columns(targets, table))
            .inputs(TrainCommand.columns(inputs, table))
            .wiring(Wiring.named(wiring))
            .trainer(training.tuned(training.named(Sequences.USUAL_TRAINER)));
    fit = record.time == null ? fit : fit.time(record.time);
    fit = record.runs == null ? fit : fit.runs(record.runs);
    fit = hidden == null ? fit : fit.hidden(hidden);
    fit = lags == null ? fit : fit.lags(Lags.parse(lags));
    fit = truncation == null ? fit : fit.truncation(truncation);
    fit = validation == null ? fit : fit.validation(validation);
    return fit.seed(run.seed()).threads(run.threads());
  }

  /** Prints each target, then each class's probability, then the sequence's name. */
  private void answer(SequenceModel model, Table table) {
    Predictions predictions = model.predict(table);
    List<Decoder> decoders = model.model().decoding().decoders();
    List<String> labels =
        decoders.get(0) instanceof LabelDecoder classes ? classes.labels() : List.of();
    List<String> header = new ArrayList<>(model.model().targets());
    labels.forEach(label -> header.add(header.get(0) + "_" + label));
    var names = model.runColumn().flatMap(table::find).map(column -> column.as(Kind.CATEGORY));
    names.ifPresent(column -> header.add(column.name()));
    List<List<Object>> rows = new ArrayList<>();
    for (int row : model.answerRows(table)) {
      List<Object> cells = new ArrayList<>();
      for (int target = 0; target < decoders.size(); target++) {
        cells.add(
            labels.isEmpty() ? predictions.number(row, target) : predictions.label(row, target));
      }
      for (int label = 0; label < labels.size(); label++) {
        cells.add(predictions.probability(row, 0, label));
      }
      names.ifPresent(column -> cells.add(String.valueOf(column.text(row))));
      rows.add(cells);
    }
    ResultRows result = new ResultRows(header, rows);
    if (json) {
      printJson(Map.of("predictions", result.toMaps()));
    } else {
      result.writeCsv(out());
    }
  }
}
