package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Scaling;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest {
  @TempDir Path folder;

  private static String text(Model model, ExportFormat format) throws IOException {
    var out = new ByteArrayOutputStream();
    Export.of(model, format).write(out);
    return out.toString(UTF_8);
  }

  private static Model bare(Activation hidden, int... sizes) {
    Network network = Network.feedforward(hidden, Activation.LINEAR, sizes);
    return Model.of(network, Samples.weights(network, 1), Precision.FLOAT64);
  }

  @Test
  void theEquationsStateScalingActivationAndSigns() throws IOException {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 1, 1);
    Model model = Model.of(network, new double[] {-0.5, 2, -3, 0.25, 4}, Precision.FLOAT64);
    assertThat(text(model, ExportFormat.EQUATION))
        .contains(
            "# x2 is \"x2\": a number",
            "h1 = tanh(-0.5 + 2 * filled_1 - 3 * filled_2)",
            "= 0.25 + 4 * h1");
  }

  @ParameterizedTest
  @EnumSource(names = "XLSX", mode = EnumSource.Mode.EXCLUDE)
  void theDefaultLocaleChangesNoByte(ExportFormat format) throws IOException {
    Model model = Samples.ensemble(List.of("size", "colour", "day", "site"));
    String usual = text(model, format);
    Locale original = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(text(model, format)).isEqualTo(usual);
      }
    } finally {
      Locale.setDefault(original);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anActivationOfTheUsersOwnIsRefusedAndTheOldFileKept(ExportFormat format) throws IOException {
    Path file = Files.writeString(folder.resolve("old" + format.extension()), "before");
    Model model = bare(Activation.custom("relu", z -> z * z, z -> 2 * z), 2, 2, 1);
    assertThatThrownBy(() -> Export.of(model, format).write(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("Java code of your own");
    assertThat(file).hasContent("before");
  }

  @Test
  void eachLimitIsRefusedWithItsSize() {
    Model many = Model.of(Collections.nCopies(600, bare(Activation.TANH, 1, 1).members().get(0)));
    assertThatThrownBy(() -> text(many, ExportFormat.JAVA))
        .hasMessageContainingAll("statements", "1,000", "onnx");
    Model wide = bare(Activation.TANH, 2, 510_000, 1);
    assertThatThrownBy(() -> text(wide, ExportFormat.C))
        .hasMessageContainingAll("bytes of stack", "4,000,000");
    assertThatThrownBy(() -> text(wide, ExportFormat.EQUATION))
        .hasMessageContainingAll("2,040,001 weights", "1,000,000");
    assertThatThrownBy(() -> text(wide, ExportFormat.XLSX))
        .hasMessageContainingAll("cells for one case", "200,000");
    Network slow =
        new Network(
            List.of(1_000),
            List.of(Layer.dense(1, Activation.LINEAR, Link.input(0).delayed(100_000))));
    assertThatThrownBy(
            () -> text(Model.of(slow, new double[1_001], Precision.FLOAT64), ExportFormat.ONNX))
        .hasMessageContaining("numbers of state");
  }

  @Test
  void float32IsKeptUnlessAColumnNeedsMoreDigits() {
    assertThat(Export.of(Samples.classifier(), ExportFormat.C).precision())
        .isEqualTo(Precision.FLOAT32);
    assertThat(Export.of(Samples.classifier(), ExportFormat.JAVA).precision())
        .isEqualTo(Precision.FLOAT64);
    var table =
        Table.ofRows(List.of("serial", "y"), new double[] {1e9, 0}, new double[] {1e9 + 1, 1});
    Member member =
        Samples.member(
            table,
            List.of("serial"),
            List.of("y"),
            Scaling.STANDARD,
            Precision.FLOAT32,
            n -> Network.feedforward(Activation.TANH, Activation.LINEAR, n, 1));
    Export export = Export.of(Model.of(member), ExportFormat.ONNX);
    assertThat(export.precision()).isEqualTo(Precision.FLOAT64);
    assertThatThrownBy(() -> export.precision(Precision.FLOAT32))
        .hasMessageContainingAll("'serial'", "float64");
  }

  @Test
  void aNameIsMadeLegalOrRefused() {
    Model model = bare(Activation.TANH, 1, 1, 1);
    Export java = Export.of(model, ExportFormat.JAVA);
    assertThat(java.nameIn(Path.of("Iris.java"))).isEqualTo("Iris");
    assertThat(java.nameIn(Path.of("2nd try.java"))).isEqualTo("n2nd_try");
    assertThat(java.nameIn(Path.of("class.java"))).isEqualTo("class_model");
    assertThatThrownBy(() -> java.named("A {} class B")).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> java.inPackage("a; import b")).isInstanceOf(BadInputException.class);
    assertThatThrownBy(() -> Export.of(model, ExportFormat.MATLAB).write(folder.resolve("tanh.m")))
        .hasMessageContaining("tanh_net");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void generatedCNeverAllocates() throws IOException {
    assertThat(text(Samples.ensemble(List.of("size", "colour", "site")), ExportFormat.C))
        .doesNotContain("alloc", "<stdlib.h>", "<stdio.h>")
        .doesNotContainPattern("(?m)^static (?!const)[^(]*;");
  }
}
