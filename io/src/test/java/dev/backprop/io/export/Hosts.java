package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.testing.Outside;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** Runs exports in the real tools, one process for all the samples, and returns their answers. */
final class Hosts {
  private Hosts() {}

  /** Python, ONNX Runtime or the plain equations. */
  static String inPython(ExportFormat format, List<Sample> samples, Path folder) throws Exception {
    String python = Outside.python();
    List<Map<String, Object>> all = new ArrayList<>();
    for (Sample sample : samples) {
      sample.export(format, folder);
      List<Integer> rows = IntStream.range(0, sample.cases().rowCount()).boxed().toList();
      all.add(
          Map.of(
              "name", sample.name(),
              "inputs", sample.model().inputs(),
              "outputs", sample.ports().outputNames(),
              "classes", sample.ports().classes().stream().map(Ports.Classes::name).toList(),
              "state", Lowering.of(sample.model()).stateSize(),
              "texts", rows.stream().map(sample::texts).toList(),
              "raw",
                  rows.stream()
                      .map(
                          row -> Arrays.stream(sample.raw(row)).mapToObj(Double::toString).toList())
                      .toList(),
              "history", sample.history()));
    }
    Files.writeString(folder.resolve("samples.json"), JsonWriter.string(all));
    try (InputStream script = Hosts.class.getResourceAsStream("run_exports.py")) {
      Files.write(folder.resolve("run_exports.py"), script.readAllBytes());
    }
    return Outside.run(
        folder,
        python,
        "-W",
        "error::RuntimeWarning",
        "-W",
        "error::SyntaxWarning",
        "run_exports.py",
        format.toString());
  }

  static String inJava(List<Sample> samples, Path folder) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release",
                "8",
                "-Xlint:all,-options",
                "-Werror",
                "-encoding",
                "ascii",
                "-proc:none"));
    for (Sample sample : samples) {
      sample.export(ExportFormat.JAVA, folder);
      arguments.add(folder.resolve(sample.name() + ".java").toString());
    }
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    StringBuilder printed = new StringBuilder();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      for (Sample sample : samples) {
        call(sample, loader.loadClass(sample.name()), printed);
      }
    }
    return printed.toString();
  }

  private static void call(Sample sample, Class<?> type, StringBuilder printed) throws Exception {
    boolean recurrent = sample.model().isRecurrent();
    double[] state = new double[recurrent ? type.getField("STATE").getInt(null) : 0];
    Ports ports = sample.ports();
    for (int row = 0; row < sample.cases().rowCount(); row++) {
      Map<String, String> values = new HashMap<>();
      List<String> texts = sample.texts(row);
      IntStream.range(0, texts.size())
          .forEach(i -> values.put(sample.model().inputs().get(i), texts.get(i)));
      if (row < sample.history().size()) {
        Method prime = type.getMethod("prime", double[].class, double[].class, double[].class);
        prime.invoke(
            null,
            type.getMethod("inputs", Map.class).invoke(null, values),
            state,
            sample.history().get(row));
        continue;
      }
      Map<?, ?> answer =
          (Map<?, ?>)
              (recurrent
                  ? type.getMethod("step", Map.class, double[].class).invoke(null, values, state)
                  : type.getMethod("predict", Map.class).invoke(null, values));
      printed.append(sample.name());
      ports.outputNames().forEach(name -> printed.append(' ').append(answer.get(name)));
      ports
          .classes()
          .forEach(
              target -> printed.append(' ').append(Sample.hex((String) answer.get(target.name()))));
      printed.append('\n');
    }
  }

  /**
   * Each export is compiled on its own, and is then its own header in the program that calls it.
   */
  static String inC(List<Sample> samples, Path folder) throws Exception {
    List<String> gcc =
        new ArrayList<>(
            List.of(
                Outside.program("gcc"),
                "-std=c99",
                "-pedantic",
                "-O1",
                "-Wall",
                "-Wextra",
                "-Wdouble-promotion",
                "-Werror",
                "main.c"));
    StringBuilder head = new StringBuilder("#include <math.h>\n#include <stdio.h>\n");
    StringBuilder main = new StringBuilder("int main(void) {\n");
    for (Sample sample : samples) {
      sample.export(ExportFormat.C, folder);
      gcc.add(sample.name() + ".c");
      head.append(
          "#define %s_HEADER_ONLY\n#include \"%s.c\"\n"
              .formatted(sample.name().toUpperCase(Locale.ROOT), sample.name()));
      main.append("{\n").append(callsInC(sample)).append("}\n");
    }
    Files.writeString(folder.resolve("main.c"), head.append(main).append("return 0;\n}\n"));
    gcc.addAll(List.of("-o", "main", "-lm"));
    Outside.run(folder, gcc.toArray(String[]::new));
    return Outside.run(folder, folder.resolve("main").toString());
  }

  private static String callsInC(Sample sample) {
    Ports ports = sample.ports();
    String real =
        Export.of(sample.model(), ExportFormat.C).precision() == Precision.FLOAT32
            ? "float"
            : "double";
    boolean recurrent = sample.model().isRecurrent();
    StringBuilder code = new StringBuilder(real + " in[@_INPUTS + 1] = {0}, out[@_OUTPUTS]");
    code.append(recurrent ? ", state[@_STATE] = {0};\n" : ";\n");
    for (int row = 0; row < sample.cases().rowCount(); row++) {
      double[] raw = sample.raw(row);
      for (Ports.Input input : ports.inputs()) {
        String place = "@_IN_" + input.id().toUpperCase(Locale.ROOT);
        String text = sample.cases().column(input.name()).text(row);
        String literal =
            text == null
                ? "NULL"
                : '"' + Sample.hex(text).substring(1).replaceAll("..", "\\\\x$0") + '"';
        if (input.kind() == Kind.CATEGORY) {
          code.append("in[%s] = #_level(%s, %s);\n".formatted(place, place, literal));
        } else if (input.kind() == Kind.DNA && text != null) {
          code.append(
              "if (#_bases(%s, in + %s, %s)) return 1;\n".formatted(literal, place, input.width()));
        } else {
          for (int i = 0; i < input.width(); i++) {
            String value = Double.toString(raw[input.at() + i]).replace("NaN", "NAN");
            code.append("in[%s + %s] = (%s) %s;\n".formatted(place, i, real, value));
          }
        }
      }
      if (row < sample.history().size()) {
        code.append(
            "#_prime(in, state, (%s[]) {%s});\n"
                .formatted(real, numbers(sample.history().get(row))));
        continue;
      }
      code.append(recurrent ? "#_step(in, state, out);\n" : "#_predict(in, out);\n");
      code.append(
          "printf(\"#\");\nfor (int i = 0; i < @_OUTPUTS; i++) printf(\" %.17g\", (double) out[i]);\n");
      if (!ports.classes().isEmpty()) {
        code.append(
            "printf(\" x\");\nfor (const char *c = #_label(out); *c; c++) printf(\"%02x\", (unsigned char) *c);\n");
      }
      code.append("puts(\"\");\n");
    }
    return code.toString()
        .replace("@", sample.name().toUpperCase(Locale.ROOT))
        .replace("#", sample.name());
  }

  private static String numbers(double[] values) {
    return Arrays.stream(values).mapToObj(Double::toString).collect(joining(", "));
  }

  /** A static model takes all its cases at once, as cells, as structs and as numbers. */
  @SuppressWarnings("OrphanedFormatString") // The formats are Octave's.
  static String inOctave(List<Sample> samples, Path folder) throws Exception {
    String octave = Outside.program("octave-cli");
    StringBuilder script =
        new StringBuilder(
            """
            warning('error', 'Octave:syntax');
            function show(name, outputs, labels)
              for row = 1:rows(outputs)
                printf('%s%s', name, sprintf(' %.17g', outputs(row, :)));
                for label = labels(row, :), printf(' x%s', sprintf('%02x', double(label{1}))); end
                printf('\\n');
              end
            end
            """);
    for (Sample sample : samples) {
      sample.export(ExportFormat.MATLAB, folder);
      List<Integer> rows = IntStream.range(0, sample.cases().rowCount()).boxed().toList();
      String code = "state = [];\n";
      if (!sample.model().isRecurrent()) {
        code +=
            """
            cases = [%s];
            [outputs, labels] = #(cases);
            show('#', outputs, labels);
            assert(#([%s]), outputs, 1e-9);
            assert(#(cell2struct(cases, #().inputs(:, 2), 2)), outputs);
            """
                .formatted(
                    rows.stream().map(row -> cells(sample, row)).collect(joining(";")),
                    rows.stream().map(row -> numbers(sample.raw(row))).collect(joining(";")));
      }
      script.append(code.replace("#", sample.name()));
      for (int row = 0; row < rows.size() && sample.model().isRecurrent(); row++) {
        String step =
            row < sample.history().size()
                ? "[~, state] = #("
                    + cells(sample, row)
                    + ", state, ["
                    + numbers(sample.history().get(row))
                    + "]);\n"
                : "[outputs, state, labels] = #("
                    + cells(sample, row)
                    + ", state);\nshow('#', outputs, labels);\n";
        script.append(step.replace("#", sample.name()));
      }
    }
    Files.writeString(folder.resolve("run_all.m"), script);
    return Outside.run(folder, octave, "--norc", "--no-history", "run_all.m");
  }

  private static String cells(Sample sample, int row) {
    return sample.texts(row).stream()
        .map(
            text ->
                text == null
                    ? "{[]}"
                    : "{char([" + Sample.hex(text).substring(1).replaceAll("..", "0x$0,") + "])}")
        .collect(joining(", ", "[", "]"));
  }

  /** LibreOffice computes each workbook and saves it with its values, which are then read. */
  static String inLibreOffice(List<Sample> samples, Path folder) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Outside.program("soffice"),
                "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                "--headless",
                "--convert-to",
                "xlsx",
                "--outdir",
                "computed"));
    for (Sample sample : samples) {
      Export.of(sample.model(), ExportFormat.XLSX)
          .withCases(withHistory(sample))
          .write(folder.resolve(sample.name() + ".xlsx"));
      command.add(sample.name() + ".xlsx");
    }
    Outside.run(folder, command.toArray(String[]::new));
    StringBuilder printed = new StringBuilder();
    for (Sample sample : samples) {
      try (var book =
          new ReadableWorkbook(folder.resolve("computed/" + sample.name() + ".xlsx").toFile())) {
        read(sample, book.getFirstSheet().read(), printed);
      }
    }
    return printed.toString();
  }

  /** The cases, with the targets measured only in the history. */
  private static Table withHistory(Sample sample) {
    Table table = sample.cases();
    for (int target = 0;
        !sample.history().isEmpty() && target < sample.ports().targetWidth();
        target++) {
      double[] values = new double[table.rowCount()];
      for (int row = 0; row < values.length; row++) {
        values[row] =
            row < sample.history().size() ? sample.history().get(row)[target] : Double.NaN;
      }
      table = table.with(Column.numbers(sample.ports().outputNames().get(target), values));
    }
    return table;
  }

  private static void read(Sample sample, List<Row> rows, StringBuilder printed) {
    Ports ports = sample.ports();
    boolean turned = rows.size() > 10_000;
    int labelsAt = ports.inputs().size() + (sample.history().isEmpty() ? 0 : ports.targetWidth());
    int outputsAt = labelsAt + ports.classes().size();
    int first = (sample.model().isRecurrent() ? 2 : 1) + sample.history().size();
    for (int i = 0; i < ports.inputs().size(); i++) {
      assertThat(cell(rows, turned, 0, i)).isEqualTo(asShown(ports.inputs().get(i).name()));
    }
    for (int line = first; line < first + sample.answers().size(); line++) {
      printed.append(sample.name());
      for (int slot = outputsAt; slot < outputsAt + ports.outputs().size(); slot++) {
        printed.append(' ').append(cell(rows, turned, line, slot));
      }
      for (int slot = labelsAt; slot < outputsAt; slot++) {
        String shown = cell(rows, turned, line, slot);
        List<String> labels = ports.classes().get(slot - labelsAt).labels();
        printed
            .append(' ')
            .append(
                Sample.hex(
                    labels.stream()
                        .filter(label -> asShown(label).equals(shown))
                        .findFirst()
                        .orElse(shown)));
      }
      printed.append('\n');
    }
  }

  /** A cell has one kind of line break. */
  private static String asShown(String text) {
    return text.replace('\r', '\n');
  }

  private static String cell(List<Row> rows, boolean turned, int line, int slot) {
    String raw = rows.get(turned ? slot : line).getCell(turned ? line : slot).getRawValue();
    return asShown(
        Pattern.compile("_x(\\p{XDigit}{4})_")
            .matcher(raw)
            .replaceAll(code -> Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
