package dev.backprop.cli;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.report.Report;
import dev.backprop.series.Plant;
import dev.backprop.series.Simulation;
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

@Command(
    name = "simulate",
    description = "Runs an identified system freely on a record's inputs, as CSV.")
final class SimulateCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "What identify saved.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The record, or - for standard input. Outputs in it are scored.")
  private Path data = Path.of("");

  @Option(
      names = "--target",
      order = 1,
      paramLabel = "COLS",
      description = "The measured outputs, if they have other names here.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--inputs",
      order = 2,
      paramLabel = "COLS",
      description = "The inputs, if they have other names here.")
  private List<String> inputs = new ArrayList<>();

  @Option(
      names = "--warm-up",
      order = 6,
      paramLabel = "N",
      description = "The measured steps that start the run (default: the longest lag).")
  private @Nullable Integer warmUp;

  @Mixin private RecordFlags record = new RecordFlags();
  @Mixin private ReportOption report = new ReportOption();
  @Mixin private ReadFlags reading = new ReadFlags();

  @Override
  void run() {
    Plant plant = Plant.of(reading.recall(Model.load(modelFile)));
    Table given = record.part(reading.read(data, terminal()));
    given.origin().notes().forEach(this::note);
    plant = record.time == null ? plant : plant.withTime(RecordFlags.nameIn(given, record.time));
    plant = record.runs == null ? plant : plant.withRuns(RecordFlags.nameIn(given, record.runs));
    Table table = given;
    for (Column column : renamed(given, "--inputs", inputs, plant.model().inputs())) {
      table = table.with(column);
    }
    for (Column column : renamed(given, "--target", targets, plant.model().targets())) {
      table = table.with(column);
    }
    Simulation simulation = plant.simulate(table, warmUp == null ? plant.memory() : warmUp);
    simulation.notes().forEach(this::note);
    report.write(this, () -> Report.of(simulation, ""));
    if (json) {
      Map<String, Object> result = new LinkedHashMap<>(SimulationPrinter.scores(simulation));
      result.put("simulation", SimulationPrinter.rows(simulation).toMaps());
      printJson(result);
      return;
    }
    SimulationPrinter.rows(simulation).writeCsv(out());
    if (!quiet && !simulation.scores().isEmpty()) {
      SimulationPrinter.table(terminal().err(), Map.of(table.origin().source(), simulation));
    }
  }

  /** The columns that an option gives, under the model's names for them. */
  private List<Column> renamed(
      Table table, String option, List<String> choices, List<String> names) {
    List<String> chosen = table.resolve(List.of(TrainCommand.columns(choices, table)));
    if (!chosen.isEmpty() && chosen.size() != names.size()) {
      throw usage(option + " must name a column for each of " + String.join(", ", names));
    }
    List<Column> columns = new ArrayList<>();
    chosen.forEach(name -> columns.add(table.column(name).renamed(names.get(columns.size()))));
    return columns;
  }
}
