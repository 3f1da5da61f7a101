package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.model.Model;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
  private static final Path IRIS = Outside.project("examples/iris.csv");

  @TempDir static Path folder;
  private static Path model;

  @BeforeAll
  static void train() {
    model = folder.resolve("iris.model");
    Run.ok("train", IRIS, "--target", "5", "--effort", "quick", "--out", model);
  }

  @Test
  void whatTrainChoosesByItselfPredictsTheSameAsJava() throws Exception {
    Path source = folder.resolve("Iris.java");
    var result =
        Run.ok(
                "export",
                model,
                "--format",
                "JAVA",
                "--package",
                "lab.nets",
                "--out",
                source,
                "--json")
            .json();
    assertThat(result.getString("name")).isEqualTo("Iris");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-d", folder.toString(), source.toString()))
        .isZero();

    Model original = Model.load(model);
    Table table = Tables.read(IRIS);
    double[] wanted = new double[3];
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      var predict = loader.loadClass("lab.nets.Iris").getMethod("predict", double[].class);
      var raw = original.encoding().toRaw(table);
      for (int row = 0; row < raw.count(); row++) {
        original.predictor().predict(raw.row(row), wanted);
        assertThat((double[]) predict.invoke(null, (Object) raw.row(row)))
            .containsExactly(wanted, within(1e-4));
      }
    }
  }

  @Test
  void theExtensionNamesTheFormat() throws IOException {
    for (String name : List.of("a.onnx", "a.h", "a.py", "a.m", "a.xlsx", "a.txt")) {
      Run.ok("export", model, "--out", folder.resolve(name));
      assertThat(folder.resolve(name)).isNotEmptyFile();
    }
    Run.ok("export", model, "--format", "equation", "--out", folder.resolve("a.tex"));
    assertThat(Files.readString(folder.resolve("a.tex"))).startsWith("\\documentclass");
  }

  @Test
  void aWorkbookIsFilledWithCases() throws IOException {
    Path cases = Files.write(folder.resolve("few.csv"), Files.readAllLines(IRIS).subList(0, 4));
    Path small = folder.resolve("small.model");
    Run.ok("train", IRIS, "--target", "5", "--hidden", "2", "--epochs", "2", "--out", small);
    Run.ok("export", small, "--cases", cases, "--out", folder.resolve("few.xlsx"));
    try (var book = new ReadableWorkbook(folder.resolve("few.xlsx").toFile())) {
      var rows = book.getFirstSheet().read();
      assertThat(rows).hasSize(4);
      assertThat(rows.get(1).getCell(0).getRawValue()).isEqualTo("5.1");
      assertThat(rows.get(3).getCell(4).getFormula()).contains("MATCH(MAX(F4:H4)");
    }
  }

  @Test
  void mistakesAreNamed() {
    assertThat(Run.of("export", model).status()).isEqualTo(2);
    Run unknown = Run.of("export", model, "--format", "pmml");
    assertThat(unknown.status()).isEqualTo(2);
    assertThat(unknown.err()).contains("pmml", "onnx");
    assertThat(Run.refused("export", model, "--format", "c", "--out", model))
        .contains("would replace");
    assertThat(Run.refused("export", IRIS, "--out", folder.resolve("b.c"))).contains("iris.csv");
    assertThat(
            Run.refused("export", model, "--precision", "float32", "--out", folder.resolve("b.py")))
        .contains("c or onnx");
    assertThat(Run.ok("export", model, "--out", folder.resolve("my-net.m")).err())
        .contains("my_net.m");
  }
}
