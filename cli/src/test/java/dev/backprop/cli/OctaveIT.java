package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.backprop.io.imports.Imports;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs toolbox scripts in GNU Octave, each of which checks its own results. */
class OctaveIT {
  private static final Path SCRIPTS = Outside.project("cli/src/test/resources/octave");

  /** Each script gets a workspace of its own, and the random stream of a fresh session. */
  private static final String RUNNER =
      """
      set(0, 'defaultfigurevisible', 'off');
      for file = glob('scripts/*.m')'
        [~, name] = fileparts(file{1});
        rng('default');
        try
          run_alone(file{1});
          printf('\\n%s passed\\n', name);
        catch failure
          printf('\\n%s failed at line %d: %s\\n', name, failure.stack(end - 1).line, failure.message);
        end
      end
      """;

  @TempDir Path folder;

  private String octave(String code) throws IOException, InterruptedException {
    ProcessBuilder octave =
        new ProcessBuilder(
            Outside.program("octave-cli"),
            "--norc",
            "--no-history",
            "--eval",
            "addpath(getenv('TOOLBOX'));\n" + code);
    octave.environment().put("BACKPROP_NO_BUILD", "1");
    octave.environment().put("TOOLBOX", Outside.project("matlab").toString());

    Process process = octave.directory(folder.toFile()).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @TestFactory
  List<DynamicTest> scriptsRun() throws IOException, InterruptedException {
    for (String data : List.of("concrete.csv", "sunspots.csv")) {
      Files.copy(Outside.project("examples/" + data), folder.resolve(data));
    }
    Files.writeString(
        folder.resolve("run_alone.m"), "function run_alone(file), source(file); end\n");
    Path scripts = Files.createDirectory(folder.resolve("scripts"));
    try (Stream<Path> files = Files.list(SCRIPTS)) {
      for (Path file : files.toList()) {
        Files.copy(file, scripts.resolve(file.getFileName()));
      }
    }
    String page = Files.readString(Outside.project("docs/toolbox.md"));
    Files.write(
        scripts.resolve("docs_page.m"),
        Pattern.compile("(?s)```matlab\n(.*?)```")
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .toList());
    String output = octave(RUNNER);
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(scripts)) {
      for (String name :
          files.map(file -> file.getFileName().toString().replace(".m", "")).sorted().toList()) {
        tests.add(
            dynamicTest(
                name,
                () -> {
                  if (name.equals("usual_plots")) {
                    Outside.program("gnuplot");
                  }
                  assertThat(output.lines().filter(line -> line.startsWith(name + " ")))
                      .containsExactly(name + " passed");
                }));
      }
    }
    tests.add(
        dynamicTest(
            "starts in silence",
            () -> assertThat(output).doesNotContain("incubator", "Picked up", "shadows")));
    tests.add(dynamicTest("a net that Octave saved imports", this::savedNetImports));
    return tests;
  }

  private void savedNetImports() throws IOException {
    String first = Files.readAllLines(folder.resolve("mynet.csv")).get(0);
    double[] row = Arrays.stream(first.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
    double[] outputs = new double[2];
    Imports.read(folder.resolve("mynet.mat")).predictor().predict(Arrays.copyOf(row, 3), outputs);
    assertThat(outputs).containsExactly(Arrays.copyOfRange(row, 3, 5), within(1e-12));
  }

  @Test
  void netsThatMatlabSavedLoadAndRun() throws IOException, InterruptedException {
    Files.copy(Outside.data("matlab-nets/trainscg.mat"), folder.resolve("static.mat"));
    Files.copy(Outside.data("matlab-nets/narx-net-only.mat"), folder.resolve("narx.mat"));
    String output =
        octave(
            """
            load static.mat
            assert(net(inputs), outputs, 1e-12);
            assert(perform(net, targets, outputs), performance, 1e-15);
            load narx.mat
            disp(closeloop(net));
            """);
    assertThat(output).contains("layer 2 at delays [1 2 3");
  }
}
