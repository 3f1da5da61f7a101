package dev.backprop.cli;

import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Dates;
import dev.backprop.data.Decoder;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.io.CsvWriter;
import dev.backprop.io.TableReader;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Predictor;
import dev.backprop.util.Figures;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "predict", description = "Predicts each row of a table, as CSV.")
final class PredictCommand extends Subcommand {
  /** A column of the output, whose cells are labels or numbers. */
  private record Field(String name, Cell cell) {}

  private interface Cell {
    Object of(Predictions predictions, int row);
  }

  @Parameters(index = "0", paramLabel = "MODEL", description = "The model file.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "The table, or - for standard input. It needs no target.")
  private Path data = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write to a file instead of standard output.")
  private @Nullable OutputFile out;

  @Mixin private ReadFlags reading = new ReadFlags();
  @Mixin private RunOptions run = new RunOptions();

  private final Set<String> told = new HashSet<>();
  private long rows;
  private long extrapolated;
  private String firstExtrapolated = "";

  @Override
  void run() {
    Model model = reading.recall(ModelInput.load(modelFile));
    if (out == null) {
      predict(model, out());
    } else {
      out.print(writer -> predict(model, writer));
    }
    if (extrapolated > 0) {
      note(
          "in %s of %s an input is unlike any in training, first %s"
              .formatted(extrapolated, Figures.count(rows, "row"), firstExtrapolated));
    }
  }

  private void predict(Model model, PrintWriter writer) {
    List<Field> fields = fields(model);
    Predictor predictor = model.predictor();
    CsvWriter csv = new CsvWriter(writer);
    try (TableReader reader = reading.open(data, terminal(), model.schema())) {
      for (Table part = reader.next(); part != null; part = reader.next()) {
        Predictions predictions = predictor.predict(part, run.threads());
        tell(part.origin().notes());
        tell(LetterCase.notes(model, part));
        for (int row = 0; row < predictions.rows(); row++) {
          if (json) {
            writeJson(fields, predictions, row, writer);
          } else {
            writeCsv(fields, predictions, row, csv);
          }
          count(predictions.outside(row));
        }
        csv.flush();
      }
    }
    if (json) {
      writer.println("],\"rows\":" + rows + "}");
    }
  }

  private void tell(List<String> notes) {
    notes.stream().filter(told::add).forEach(this::note);
  }

  private void count(Optional<String> outside) {
    rows++;
    if (outside.isPresent() && extrapolated++ == 0) {
      firstExtrapolated = outside.get() + " in row " + rows;
    }
  }

  /** Each target, then each one's probabilities or interval, then the flag. */
  private static List<Field> fields(Model model) {
    List<Field> fields = new ArrayList<>();
    List<Field> details = new ArrayList<>();
    for (Decoder decoder : model.decoding().decoders()) {
      int target = fields.size();
      String name = decoder.column();
      if (decoder instanceof LabelDecoder classes) {
        fields.add(new Field(name, (all, row) -> all.label(row, target)));
        for (int i = 0; i < classes.width(); i++) {
          int label = i;
          details.add(
              new Field(
                  name + "_" + classes.labels().get(label),
                  (all, row) -> all.probability(row, target, label)));
        }
        continue;
      }
      DoubleFunction<Object> form = form(model, name);
      fields.add(new Field(name, (all, row) -> form.apply(all.number(row, target))));
      if (model.calibration().intervals().containsKey(name)) {
        details.add(
            new Field(
                name + "_low",
                (all, row) -> form.apply(all.number(row, target) - all.reach(row, target))));
        details.add(
            new Field(
                name + "_high",
                (all, row) -> form.apply(all.number(row, target) + all.reach(row, target))));
      }
    }
    fields.addAll(details);
    fields.add(new Field("extrapolated", (all, row) -> all.outside(row).isPresent() ? 1 : 0));
    return fields;
  }

  /** A date or a time is predicted in seconds, and shown as it was given. */
  private static DoubleFunction<Object> form(Model model, String target) {
    for (Schema.Field field : model.schema().fields()) {
      if (field.name().equals(target) && field.kind() == Kind.DATE) {
        return seconds -> Dates.format(Math.rint(seconds));
      }
      if (field.name().equals(target) && field.kind() == Kind.TIME) {
        return seconds -> Dates.formatTime(Math.floorMod(Math.round(seconds), Dates.DAY));
      }
    }
    return number -> number;
  }

  private void writeCsv(List<Field> fields, Predictions predictions, int row, CsvWriter csv) {
    if (rows == 0) {
      fields.forEach(field -> csv.text(field.name));
      csv.endRow();
    }
    for (Field field : fields) {
      csv.cell(field.cell.of(predictions, row));
    }
    csv.endRow();
  }

  private void writeJson(List<Field> fields, Predictions predictions, int row, PrintWriter writer) {
    Map<String, Object> object = new LinkedHashMap<>();
    fields.forEach(field -> object.putIfAbsent(field.name, field.cell.of(predictions, row)));
    writer.print(rows == 0 ? "{\"predictions\":[" : ",");
    writer.print(JsonWriter.string(object));
  }
}
