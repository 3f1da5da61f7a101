package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonObject;
import dev.backprop.model.Model;
import dev.backprop.testing.Outside;
import dev.backprop.train.Stop;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code train}, with the commands that use its models. */
class TrainCommandTest {
  private static final Path IRIS = Outside.project("examples/iris.csv");
  private static final Path CONCRETE = Outside.project("examples/concrete.csv");

  @TempDir Path folder;
  private Path model;

  @BeforeEach
  void nameTheModel() {
    model = folder.resolve("my model");
  }

  private Object[] train(Path data, String options, Object... more) {
    List<Object> args = new ArrayList<>(List.of("train", data, "--out", model));
    args.addAll(List.of(options.split(" ", -1)));
    args.addAll(List.of(more));
    return args.toArray();
  }

  @Test
  void aClassifierPredictsLabelsAndThenProbabilities() {
    Run.ok(train(IRIS, "--target SPECIES --hidden 8 --epochs 60"));
    List<String> lines = Run.ok("predict", model, IRIS).lines();
    assertThat(lines).hasSize(151);
    assertThat(lines.get(0)).startsWith("species,species_setosa,species_versicolor,");
    assertThat(lines.get(1)).startsWith("setosa,0.9");

    JsonObject scores = Run.ok("evaluate", model, IRIS, "--json").json();
    assertThat(scores.getDouble("accuracy")).isBetween(0.94, 1.0);
    assertThat(scores.getDouble("baselineAccuracy")).isCloseTo(1 / 3.0, within(1e-12));
    assertThat(scores.getArray("confusion").getArray(0)).containsExactly(50, 0, 0);
    assertThat(scores.getArray("classes").getObject(0).getDouble("recall")).isOne();
    assertThat(Run.ok("evaluate", model, IRIS).out()).contains("actual \\ predicted", "recall");
    assertThat(Run.ok("inspect", model, "--weights").out()).contains("4-8-3", "virginica", "bias");
    assertThat(Run.ok("inspect", model, "--json").json().getInt("weights")).isEqualTo(67);
  }

  @Test
  void scoresAreThoseOfThePrintedPredictionsInAnyLocale() throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      Path history = folder.resolve("history.csv");
      String options = "--target strength --hidden 5 --epochs 20 --json --test";
      JsonObject result = Run.ok(train(CONCRETE, options, CONCRETE, "--history", history)).json();
      List<String> truth = Files.readAllLines(CONCRETE);
      List<String> predicted = Run.ok("predict", model, CONCRETE).lines();
      double squares = 0;
      for (int row = 1; row < truth.size(); row++) {
        double actual = Double.parseDouble(truth.get(row).replaceFirst(".*,", ""));
        squares +=
            Math.pow(actual - Double.parseDouble(predicted.get(row).replaceFirst(",.*", "")), 2);
      }
      double rmse = Math.sqrt(squares / 1030);
      assertThat(rmse).isLessThan(8);
      assertThat(result.getObject("test").getDouble("rmse")).isCloseTo(rmse, within(1e-9));
      assertThat(Run.ok("evaluate", model, CONCRETE, "--json").json().getDouble("rmse"))
          .isCloseTo(rmse, within(1e-9));
      assertThat(Files.readAllLines(history))
          .hasSize(22)
          .first()
          .asString()
          .startsWith("epoch,seconds,loss,validation");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void columnsMatchByNameOrWithoutAHeaderByPosition() {
    Run.ok(train(IRIS, "--target 5 --hidden 4 --epochs 5"));
    List<String> names = Model.load(model).inputs();
    String byPosition = Run.withInput("5.1,3.5,1.4,0.2\n60,3,5,2\n", "predict", model, "-").out();
    String header =
        String.join(";", names.get(3), "note", names.get(2), names.get(1), names.get(0));
    Run byName = Run.withInput(header + "\n0.2;a;1.4;3.5;5.1\n2;b;5;3;60\n", "predict", model, "-");
    assertThat(byName.out()).isEqualTo(byPosition).endsWith(",1\n");
    assertThat(byName.err()).contains("1 of 2 rows", names.get(0));
    Run absent = Run.withInput(names.get(0) + ",x\n1,2\n", "predict", model, "-");
    assertThat(absent.status()).isOne();
    assertThat(absent.err()).contains("no column '" + names.get(1));
  }

  @Test
  void aFigureThatDoesNotExistIsNullInJson() {
    Run.ok(train(IRIS, "--target 5 --hidden 4 --epochs 1"));
    Run run = Run.withInput("5,3,1,0.2,setosa\n", "evaluate", model, "-", "--json");
    assertThat(run.json().getArray("classes").getObject(2).isNull("recall")).isTrue();
  }

  @Test
  void oneOfKTargetsInTheirOwnFileAreScoredAsAClass() {
    Path golden = Outside.project("cli/src/test/resources/classic");
    Path targets = golden.resolve("train-targets.txt");
    Run.ok(train(golden.resolve("train-inputs.txt"), "--hidden 8 --epochs 20 --targets", targets));
    Path inputs = golden.resolve("test-inputs.txt");
    Run run =
        Run.ok(
            "evaluate", model, inputs, "--targets", golden.resolve("test-targets.txt"), "--json");
    assertThat(run.json().getDouble("accuracy")).isGreaterThan(0.7);
  }

  @Test
  void aResumedRunWritesTheBytesOfAnUnbrokenOne() throws IOException {
    Path checkpoint = folder.resolve("run.checkpoint");
    for (String trainer : List.of("adam", "trainlm", "trainscg")) {
      String options = "--target strength --hidden 3 --seed 7 --trainer " + trainer + " --epochs";
      Run.ok(train(CONCRETE, options, 7));
      byte[] unbroken = Files.readAllBytes(model);
      Run.ok(train(CONCRETE, options, 3, "--checkpoint", checkpoint));
      Run.ok(train(CONCRETE, "--epochs 7 --resume", checkpoint));
      assertThat(Files.readAllBytes(model)).as(trainer).isEqualTo(unbroken);
      Run.ok(train(CONCRETE, options, 7, "--resume", checkpoint));
      assertThat(Files.readAllBytes(model)).as(trainer).isEqualTo(unbroken);
    }
    assertThat(Run.refused(train(CONCRETE, "--seed 8 --resume", checkpoint)))
        .contains("other rows");
    Path plain = Files.copy(model, folder.resolve("plain"));
    assertThat(Run.refused(train(CONCRETE, "--resume", plain)))
        .contains("not a checkpoint", "--from");
  }

  @Test
  void badInputGetsOneMessageAndHarmsNoFile() throws IOException {
    Files.writeString(model, "precious");
    Path empty = Files.writeString(folder.resolve("empty.csv"), "");
    Path ragged = Files.writeString(folder.resolve("ragged.csv"), "a,b\n1,2\n3,4,5,6\n7,8\n");
    assertThat(Run.refused(train(empty, "--target b"))).contains("empty.csv");
    assertThat(Run.refused(train(ragged, "--target b"))).contains("ragged.csv", "line 3");
    assertThat(Run.refused(train(IRIS, "--target colour"))).contains("colour", "species");
    assertThat(Run.refused(train(IRIS, "--target 5 --rate NaN"))).contains("rate", "NaN");
    if (Runtime.getRuntime().maxMemory() < 40e9) { // The network needs 43 GB.
      assertThat(Run.refused(train(IRIS, "--target 5 --hidden 30000,30000"))).contains("memory");
    }
    assertThat(Run.refused(train(IRIS, "--target 5 --hidden 99999,99999"))).contains("too large");
    assertThat(Run.refused(train(IRIS, "--target 5 --set speed=3"))).contains("speed");
    assertThat(Run.refused(train(IRIS, "--target 5 --test", CONCRETE))).contains("no column");
    assertThat(Run.refused(train(CONCRETE, "--target 9 --trainer traingd --rate 1e9")))
        .contains("diverged");
    assertThat(Run.refused(train(CONCRETE, "--target 9 --trainer sgd --rate 1e9 --validation 0")))
        .contains("diverged");
    assertThat(Run.refused(train(model, "--target 1"))).contains("would replace the input");
    assertThat(Run.refused(train(IRIS, "--target 5 --history", model))).contains("two outputs");
    assertThat(Run.refused("predict", model, IRIS)).contains("not a Backprop model");
    assertThat(Run.refused("train", IRIS, "--target", 5, "--out", folder.resolve("no/m")))
        .contains("no folder");
    assertThat(Run.of(train(IRIS, "--hidden 3")).status()).isEqualTo(2);
    assertThat(Run.of(train(IRIS, "--target 5 --epochs many")).status()).isEqualTo(2);
    assertThat(model).hasContent("precious");
    try (var files = Files.list(folder)) {
      assertThat(files).containsExactlyInAnyOrder(model, empty, ragged);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Process.destroy runs no shutdown hook there")
  void anInterruptedRunKeepsItsBestModelAndReplacesNoFile() throws Exception {
    Files.writeString(model, "precious");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command = new ArrayList<>(List.of(java, "-Dbackprop.terminal=true", "-cp"));
    command.addAll(List.of(System.getProperty("java.class.path"), Main.class.getName()));
    for (Object arg :
        train(IRIS, "--target 5 --hidden 4 --trainer adam --validation 0 --epochs 1000000000")) {
      command.add(arg.toString());
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("TERM", "xterm");
    Process process = builder.start();
    try {
      int next = 0;
      while (next >= 0 && next != '\r') { // The progress bar shows that training has begun.
        next = process.getErrorStream().read();
      }
      process.toHandle().destroy();
      process.getErrorStream().transferTo(OutputStream.nullOutputStream());
      assertThat(process.waitFor()).isNotZero();
    } finally {
      process.destroyForcibly();
    }
    assertThat(model).hasContent("precious");
    Model kept = Model.load(folder.resolve("my model-interrupted.model"));
    assertThat(kept.provenance().curves().orElseThrow().stop()).isEqualTo(Stop.CANCELLED);
    assertThat(kept.provenance().snapshot()).isPresent();
  }
}
