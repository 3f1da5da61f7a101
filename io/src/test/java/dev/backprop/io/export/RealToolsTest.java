package dev.backprop.io.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.testing.Outside;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each export, run by the tool that it is for, answers as the model does. */
class RealToolsTest {
  private static final List<Sample> ALL = Samples.all();

  @TempDir Path folder;

  private static void check(List<Sample> samples, String printed) {
    check(samples, printed, true);
  }

  private static void check(List<Sample> samples, String printed, boolean withLabels) {
    SoftAssertions.assertSoftly(
        softly -> samples.forEach(sample -> softly.check(() -> sample.check(printed, withLabels))));
  }

  /** The usual samples, and a bare network of these sizes. */
  private static List<Sample> with(String name, Precision precision, int... sizes) {
    Network network = Network.feedforward(Activation.RELU, Activation.LINEAR, sizes);
    Model model = Model.of(network, Samples.weights(network, 0.05), precision);
    Random random = new Random(4);
    Table cases =
        Table.ofRows(
            model.inputs(), random.doubles(sizes[0]).toArray(), random.doubles(sizes[0]).toArray());
    List<Sample> samples = new ArrayList<>(ALL);
    samples.add(Sample.of(name, model, cases));
    return samples;
  }

  @Test
  void javacCompilesEvenALargeNetworkOrThousandsOfNames() throws Exception {
    List<Sample> samples = with("large", Precision.FLOAT32, 784, 256, 10);
    samples.add(with("wide", Precision.FLOAT64, 9_000, 2).get(ALL.size()));
    check(samples, Hosts.inJava(samples, folder));
  }

  @Test
  void gcc() throws Exception {
    check(ALL, Hosts.inC(ALL, folder));
  }

  @Test
  void onnxRuntime() throws Exception {
    check(ALL, Hosts.inPython(ExportFormat.ONNX, ALL, folder));
  }

  @Test
  void python() throws Exception {
    check(ALL, Hosts.inPython(ExportFormat.PYTHON, ALL, folder));
  }

  @Test
  void octave() throws Exception {
    check(ALL, Hosts.inOctave(ALL, folder));
  }

  @Test
  void libreOfficeEvenWhenACaseIsTooLongForARow() throws Exception {
    List<Sample> samples = with("turned", Precision.FLOAT64, 2, 8_200, 1);
    check(samples, Hosts.inLibreOffice(samples, folder));
  }

  @Test
  void theEquationsWorkedOutByHand() throws Exception {
    List<Sample> samples = ALL.stream().filter(sample -> sample.history().isEmpty()).toList();
    check(samples, Hosts.inPython(ExportFormat.EQUATION, samples, folder), false);
  }

  @Test
  void latexTypesetsThemAndTakesNoNameForACommand() throws Exception {
    String latex = Outside.program("latex");
    for (Sample sample : ALL) {
      if (List.of("hostile", "ensemble", "lstm").contains(sample.name())) {
        sample.export(ExportFormat.LATEX, folder);
        String log =
            Outside.run(
                folder, latex, "-halt-on-error", "-no-shell-escape", sample.name() + ".tex");
        assertThat(log).containsPattern("Output written on \\w+\\.dvi \\(([2-9]|\\d\\d+) pages");
      }
    }
  }
}
