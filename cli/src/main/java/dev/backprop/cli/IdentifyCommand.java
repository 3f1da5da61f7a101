package dev.backprop.cli;

import dev.backprop.data.Table;
import dev.backprop.model.Provenance;
import dev.backprop.report.Report;
import dev.backprop.series.Identification;
import dev.backprop.series.Lags;
import dev.backprop.series.Plant;
import dev.backprop.series.Simulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "identify",
    description = "Fits a model of a system to a record of its inputs and outputs.")
final class IdentifyCommand extends Subcommand {
  @Parameters(paramLabel = "DATA", description = "The record, or - for standard input.")
  private Path data = Path.of("");

  @Option(
      names = "--target",
      order = 1,
      required = true,
      paramLabel = "COLS",
      description = "The system's outputs: names, or numbers from 1.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--inputs",
      order = 2,
      paramLabel = "COLS",
      description = "The columns that drive it (default: all the others).")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--test",
      order = 5,
      paramLabel = "FILE",
      description = "Another record, to run freely on and score.")
  private @Nullable Path testFile;

  @Option(
      names = "--warm-up",
      order = 6,
      paramLabel = "N",
      description = "The measured steps that start a free run (default: the longest lag).")
  private @Nullable Integer warmUp;

  @Option(
      names = "--out",
      order = 7,
      paramLabel = "MODEL",
      description = "Where to save the model (default: a new file in the working folder).")
  private @Nullable OutputFile out;

  @Option(
      names = "--lags",
      order = 100,
      paramLabel = "LAGS",
      description = "The lags at which the outputs are fed back, such as 1:5.")
  private @Nullable String lags;

  @Option(
      names = "--input-lags",
      order = 101,
      paramLabel = "LAGS",
      description = "The lags of the inputs, such as 0:5.")
  private @Nullable String inputLags;

  @Option(
      names = "--hidden",
      order = 102,
      paramLabel = "N",
      description = "The tanh units of each network; 0 is linear.")
  private @Nullable Integer hidden;

  @Option(
      names = "--networks",
      order = 103,
      paramLabel = "N",
      description = "How many networks to fit.")
  private @Nullable Integer networks;

  @Mixin private RecordFlags record = new RecordFlags();
  @Mixin private ReportOption report = new ReportOption();
  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() {
    Table table = record.part(reading.read(data, terminal()));
    table.origin().notes().forEach(this::note);
    Table test = testFile == null ? null : reading.read(testFile, terminal());
    if (test != null) {
      EvaluateCommand.requireTargets(
          test, table.resolve(List.of(TrainCommand.columns(targets, table))));
    }
    if (warmUp != null && warmUp >= (test == null ? table : test).rowCount()) {
      throw usage("--warm-up " + warmUp + " leaves no step of the record to run freely");
    }
    Plant plant = settings(table).fit(table);
    OutputFile file = out == null ? OutputFile.unused("plant", ".model") : out;

    int steps = warmUp == null ? plant.memory() : warmUp;
    Map<String, Simulation> simulations = new LinkedHashMap<>();
    simulations.put(Provenance.TRAINING, plant.simulate(table, steps));
    if (test != null) {
      simulations.put(Provenance.TEST, plant.simulate(test, steps));
    }
    reading.rememberIn(plant.model()).save(file.path());
    simulations.values().forEach(simulation -> simulation.notes().forEach(this::note));
    String fairest = test == null ? Provenance.TRAINING : Provenance.TEST;
    report.write(this, () -> Report.of(Objects.requireNonNull(simulations.get(fairest)), fairest));
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>(Map.of("model", file.toString()));
      simulations.forEach(
          (rows, simulation) -> result.put(rows, SimulationPrinter.scores(simulation)));
      printJson(result);
      return;
    }
    out()
        .println(
            Terminal.printable(
                plant.model() + " from " + String.join(", ", plant.model().inputs())));
    SimulationPrinter.table(out(), simulations);
    out().println(Terminal.printable("Saved " + file));
  }

  private Identification settings(Table table) {
    Identification fit =
        Identification.of(TrainCommand.columns(targets, table))
            .inputs(TrainCommand.columns(inputs, table));
    fit = record.time == null ? fit : fit.time(record.time);
    fit = record.runs == null ? fit : fit.runs(record.runs);
    fit = lags == null ? fit : fit.lags(Lags.parse(lags));
    fit = inputLags == null ? fit : fit.inputLags(Lags.parse(inputLags));
    fit = hidden == null ? fit : fit.hidden(hidden);
    fit = networks == null ? fit : fit.networks(networks);
    return fit.seed(run.seed()).threads(run.threads());
  }
}
