package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Predictor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * A model, some cases, and what an export must answer.
 *
 * @param history the measured targets of the first cases, which prime the model and get no answer
 * @param answers for each later case, the outputs and then each label in hexadecimal
 */
record Sample(
    String name, Model model, Table cases, List<double[]> history, List<List<Object>> answers) {
  /** The answers are the model's own predictions. */
  static Sample of(String name, Model model, Table cases) {
    Predictions predictions = model.predict(cases);
    List<List<Object>> answers = new ArrayList<>();
    for (int row = 0; row < cases.rowCount(); row++) {
      List<Object> outputs = new ArrayList<>();
      List<Object> ends = new ArrayList<>();
      List<Object> labels = new ArrayList<>();
      for (int target = 0; target < model.targets().size(); target++) {
        Decoder decoder = model.decoding().decoders().get(target);
        if (decoder instanceof LabelDecoder) {
          for (int label = 0; label < decoder.width(); label++) {
            outputs.add(predictions.probability(row, target, label));
          }
          labels.add(hex(predictions.label(row, target)));
          continue;
        }
        double number = predictions.number(row, target);
        outputs.add(number);
        if (model.calibration().intervals().containsKey(decoder.column())) {
          ends.add(number - predictions.reach(row, target));
          ends.add(number + predictions.reach(row, target));
        }
      }
      outputs.addAll(ends);
      outputs.addAll(labels);
      answers.add(outputs);
    }
    return new Sample(name, model, cases, List.of(), answers);
  }

  /** The answers are a predictor's, once the first rows' targets have primed it. */
  static Sample primed(String name, Model model, Table table, int steps) {
    Predictor predictor = model.predictor();
    List<double[]> history = new ArrayList<>();
    List<List<Object>> answers = new ArrayList<>();
    for (int row = 0; row < table.rowCount(); row++) {
      int at = row;
      double[] raw = model.encoding().toRaw(table).row(row);
      double[] targets =
          model.targets().stream().mapToDouble(t -> table.column(t).number(at)).toArray();
      if (row < steps) {
        history.add(targets);
        predictor.prime(raw, targets);
      } else {
        predictor.predict(raw, targets);
        answers.add(Arrays.stream(targets).<Object>mapToObj(x -> x).toList());
      }
    }
    return new Sample(name, model, table, history, answers);
  }

  static String hex(String text) {
    return "x" + HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  void export(ExportFormat format, Path folder) {
    Export.of(model, format).write(folder.resolve(name + format.extension()));
  }

  Ports ports() {
    return Lowering.of(model).ports();
  }

  double[] raw(int row) {
    return model.inputs().isEmpty()
        ? new double[0]
        : model.encoding().toRaw(cases.rows(new int[] {row})).row(0);
  }

  /** A case as a person would give it: text, or null where a value is missing. */
  List<String> texts(int row) {
    return model.inputs().stream().map(input -> cases.column(input).text(row)).toList();
  }

  /** Checks the lines of a run that start with this sample's name. */
  void check(String printed, boolean withLabels) {
    List<String> lines = printed.lines().filter(line -> line.startsWith(name + " ")).toList();
    assertThat(lines).as(name).hasSameSizeAs(answers);
    boolean float32 = model.members().stream().anyMatch(m -> m.precision() == Precision.FLOAT32);
    for (int row = 0; row < lines.size(); row++) {
      String[] cells = lines.get(row).strip().split(" +", -1);
      List<Object> wanted =
          answers.get(row).stream().filter(value -> withLabels || value instanceof Double).toList();
      assertThat(cells).as(name).hasSize(wanted.size() + 1);
      for (int i = 0; i < wanted.size(); i++) {
        String where = name + ", case " + row + ", output " + i;
        if (wanted.get(i) instanceof Double number) {
          double tolerance = (float32 ? 2e-5 : 1e-11) * Math.max(1, Math.abs(number));
          assertThat(Double.parseDouble(cells[i + 1]))
              .as(where)
              .isCloseTo(number, within(tolerance));
        } else {
          assertThat(cells[i + 1]).as(where).isEqualTo(wanted.get(i));
        }
      }
    }
  }
}
