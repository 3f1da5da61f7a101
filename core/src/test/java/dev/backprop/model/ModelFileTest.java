package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.testing.Outside;
import dev.backprop.util.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
  @TempDir Path folder;

  @Test
  void everyPartComesBackAndIsWrittenWithTheSameBytes() throws IOException {
    Model model = Models.withEverything();
    Model loaded = read(bytes(model));
    assertThat(bytes(loaded)).isEqualTo(bytes(model));
    for (int m = 0; m < model.members().size(); m++) {
      Member before = model.members().get(m);
      Member after = loaded.members().get(m);
      assertThat(after.network()).isEqualTo(before.network());
      assertThat(after.weights()).isEqualTo(before.weights());
      assertThat(after.encoding()).isEqualTo(before.encoding());
      assertThat(after.decoding()).isEqualTo(before.decoding());
      assertThat(after.share()).isEqualTo(before.share());
    }
    assertThat(loaded.calibration()).isEqualTo(model.calibration());
    assertThat(loaded.provenance().scores()).isEqualTo(model.provenance().scores());
    assertThat(loaded.provenance().settings()).isEqualTo(model.provenance().settings());
    assertThat(loaded.section("series").orElseThrow().getInt("season")).isEqualTo(12);
  }

  @Test
  void seededDamageIsAlwaysNamed() throws IOException {
    byte[] whole = bytes(Models.withEverything());
    Random random = new Random(1);
    for (int trial = 0; trial < 1500; trial++) {
      int at = random.nextInt(trial % 5 == 0 ? 12 : whole.length);
      byte[] damaged = Arrays.copyOf(whole, trial % 3 == 0 ? at : whole.length);
      if (trial % 3 == 1) {
        damaged[at] ^= (byte) (1 << random.nextInt(8));
      } else if (trial % 3 == 2) {
        damaged[at] += (byte) (1 + random.nextInt(255));
      }
      try {
        // Some changes mean nothing, such as a tab for a space of the padding.
        assertThat(bytes(read(damaged))).as("trial " + trial).isEqualTo(whole);
      } catch (BadInputException e) {
        assertThat(e.getMessage()).matches("(?s)the stream is (damaged|not a Backprop model): .*");
      }
    }
  }

  @Test
  void aFileOfTheFirstVersionStillPredictsTheSame() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("version-1.model")) {
      Predictions stored = Model.read(in).predict(Models.table(3, 9));
      assertThat(stored.number(2, 0)).isCloseTo(5041.9165, within(1e-3));
      assertThat(stored.reach(2, 0)).isCloseTo(79.3630, within(1e-3));
      assertThat(stored.probability(2, 1, 0)).isCloseTo(0.922887, within(1e-5));
    }
  }

  @Test
  void aNewerVersionAsksForAnUpgrade() {
    assertThatThrownBy(() -> readEdited(text -> text.replace("\"version\":1", "\"version\":2")))
        .hasMessageContainingAll("version 2", "upgrade");
  }

  @Test
  void aDeclaredSizeIsNotBelieved() {
    assertThatThrownBy(() -> readEdited(text -> text.replace("\"size\":4", "\"size\":9000000")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("damaged");
  }

  @Test
  void otherFilesAreToldFromDamagedOnes() throws IOException {
    assertThatThrownBy(() -> Model.load(Outside.project("examples/iris.csv")))
        .hasMessageContaining("iris.csv is not a Backprop model");
    assertThatThrownBy(() -> Model.load(folder.resolve("absent")))
        .hasMessageContaining("no such file");
    Path empty = Files.createFile(folder.resolve("empty"));
    assertThatThrownBy(() -> Model.load(empty)).hasMessageContaining("it is empty");
  }

  @Test
  void anActivationOfTheUsersOwnMustBeGivenAgain() {
    Activation cube = Activation.custom("cube", z -> z * z * z, z -> 3 * z * z);
    Network network = Network.feedforward(cube, Activation.LINEAR, 1, 1, 1);
    Path file = folder.resolve("cube.model");
    Model.of(network, new double[4], Precision.FLOAT64).save(file);
    assertThatThrownBy(() -> Model.load(file)).hasMessageContaining("own activation 'cube'");
    assertThat(Model.load(file, cube).members().get(0).network()).isEqualTo(network);
  }

  @Test
  void weightsThatAreNotFiniteMakeNoModel() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 1, 1);
    for (double weight : new double[] {Double.NaN, 1e300}) {
      assertThatThrownBy(() -> Model.of(network, new double[] {0, weight}, Precision.FLOAT32))
          .hasMessageContaining("finite");
    }
  }

  @Test
  void pythonOpensIt() throws Exception {
    Model model = Models.withEverything();
    model.save(folder.resolve("m.model"));
    String script =
        """
        import json, safetensors
        with safetensors.safe_open("m.model", "np") as f:
            shapes = [f.get_tensor(name).shape for name in f.keys()]
            print(json.loads(f.metadata()["backprop"])["version"])
            print(f.get_tensor("member0.layer0.weight")[2, 1].item())
        """;
    Member first = model.members().get(0);
    double weight = first.weights()[first.network().blocks().get(0).weightIndex(2, 1)];
    assertThat(Outside.run(folder, Outside.python(), "-c", script).lines().map(Double::valueOf))
        .containsExactly(1.0, weight);
  }

  /** Reads a model whose description was changed, and whose checksum is right. */
  private static Model readEdited(UnaryOperator<String> edit) throws IOException {
    Safetensors file = Safetensors.read(new ByteArrayInputStream(bytes(Models.withEverything())));
    var out = new ByteArrayOutputStream();
    new Safetensors(edit.apply(file.description()), file.tensors()).write(out);
    return read(out.toByteArray());
  }

  static byte[] bytes(Model model) throws IOException {
    var out = new ByteArrayOutputStream();
    model.write(out);
    return out.toByteArray();
  }

  static Model read(byte[] bytes) throws IOException {
    return Model.read(new ByteArrayInputStream(bytes));
  }
}
