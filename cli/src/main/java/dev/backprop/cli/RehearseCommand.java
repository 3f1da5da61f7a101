package dev.backprop.cli;

import static dev.backprop.util.Checks.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/**
 * Runs the usual commands on a few made-up rows. The launcher has the JVM list the classes that
 * this loads, and archives them parsed and verified, which halves the start of every later run.
 */
@Command(name = "rehearse", hidden = true, description = "Runs the usual commands on made-up rows.")
final class RehearseCommand extends Subcommand {
  private static final int ROWS = 60;

  /**
   * A word that begins with a slash names a file in the folder. The first few commands meet the
   * plain kernels, and the later ones the vector kernels.
   */
  private static final List<String> COMMANDS =
      List.of(
          "train /table.csv --target kind --hidden 8,8 --activation relu --trainer adam --batch 16"
              + " --rate 0.01 --epochs 2 --validation 0 --seed 2 --out /adam.model",
          "classic / --epochs 10",
          "predict /adam.model /table.csv",
          "train /table.csv --target size --inputs x --hidden 3 --trainer trainlm --epochs 2"
              + " --test /table.csv --out /lm.model --report /lm.html",
          "train /table.csv --target kind --hidden 3 --epochs 2 --out /adam.model",
          "train /table.csv --target size --ignore day --effort quick --out /auto.model --json",
          "predict /auto.model /table.csv --out /predictions.csv",
          "evaluate /adam.model /table.csv",
          "evaluate /lm.model /table.csv --json",
          "explain /lm.model /table.csv",
          "inspect /adam.model",
          "trace /lm.model /table.csv",
          "export /lm.model --out /lm.c",
          "export /lm.model --out /lm.onnx",
          "export /lm.model --out /lm.xlsx",
          "forecast /table.csv --target size --horizon 2 --hidden 2 --epochs 2",
          "identify /table.csv --target size --inputs x --hidden 2 --networks 1 --out /plant.model",
          "simulate /plant.model /table.csv",
          "dynamics simulate oscillator --duration 1",
          "dynamics fixed-points logistic",
          "--help");

  @Parameters(paramLabel = "DIR", description = "An empty folder for their files.")
  private Path folder = Path.of("");

  @Override
  void run() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      require(files.findAny().isEmpty(), "the folder must be empty", folder);
    }
    writeFiles();
    for (String command : COMMANDS) {
      String[] args =
          Arrays.stream(command.split(" "))
              .map(word -> word.startsWith("/") ? folder.toAbsolutePath() + word : word)
              .toArray(String[]::new);
      require(Main.run(terminal(), args) == 0, "each command must succeed", command);
    }
  }

  private void writeFiles() throws IOException {
    StringBuilder table = new StringBuilder("day,x,kind,size\n");
    for (int row = 0; row < ROWS; row++) {
      LocalDate day = LocalDate.EPOCH.plusDays(row);
      double x = Math.sin(row);
      table.append(String.format(Locale.ROOT, "%s,%.3f,k%d,%s\n", day, x, row % 3, x + row % 3));
    }
    Files.writeString(folder.resolve("table.csv"), table);
    for (Path file : new ClassicFiles(folder).paths()) {
      Files.writeString(file, "0 1\n1 0\n");
    }
  }
}
