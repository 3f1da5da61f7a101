package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.model.Model;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  @TempDir Path folder;

  private static Path generated(String name) {
    return Outside.project("io/src/test/resources/dev/backprop/io/imports/" + name + ".m");
  }

  @Test
  void anImportedClassifierPredictsUnderTheGivenNames() throws IOException {
    Path model = folder.resolve("a.model");
    Run.ok(
        "import",
        generated("old_cells"),
        "--out",
        model,
        "--inputs",
        "length, width",
        "--target",
        "kind",
        "--labels",
        "a,b,c");
    Path data = Files.writeString(folder.resolve("a.csv"), "width,length\n6,3\n");
    // The inputs scale to 0, which leaves the sums 0.245, -0.956 and 0.811.
    assertThat(Run.ok("predict", model, data).lines().get(1)).startsWith("c,");
    assertThat(Run.ok("inspect", model).out()).contains("2-2-3");
  }

  @Test
  void anOpenLoopReadsItsTargetUnlessItIsClosed() throws IOException {
    Path open = folder.resolve("open.model");
    Path closed = folder.resolve("closed.model");
    assertThat(Run.ok("import", generated("open_loop"), "--out", open).err())
        .contains("first 2", "measured past of y1");
    Run.ok("import", generated("open_loop"), "--out", closed, "--close-loop");
    assertThat(Model.load(closed).inputs()).containsExactly("x1", "x2");

    List<String> named =
        Run.ok(
                "predict",
                open,
                Files.writeString(folder.resolve("a.csv"), "y1,x1,x2\n3,1,2\n1,0,1\n"))
            .lines();
    assertThat(
            Run.ok("predict", open, Files.writeString(folder.resolve("b.csv"), "1,2,3\n0,1,1\n"))
                .lines())
        .isEqualTo(named);
    assertThat(Double.parseDouble(named.get(1).split(",", -1)[0]))
        .isCloseTo(Model.load(closed).predict(Map.of("x1", 1, "x2", 2)).number(), within(1e-6));
  }

  @Test
  void aRefusalLeavesNoModel() {
    Path model = folder.resolve("a.model");
    assertThat(Run.refused("import", Outside.project("examples/iris.csv"), "--out", model))
        .contains("not a .mat file");
    assertThat(Run.refused("import", generated("old_cells"), "--out", model, "--inputs", "a"))
        .contains("2 input names");
    assertThat(model).doesNotExist();
  }
}
