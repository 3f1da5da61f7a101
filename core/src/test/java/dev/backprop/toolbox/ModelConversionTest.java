package dev.backprop.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelConversionTest {
  private final Toolbox toolbox = new Toolbox();
  private final Random random = new Random(3);
  private final Matrix x = Matrix.of(3, 30, (row, at) -> row == 0 ? 4 : 50 * random.nextDouble());
  private final Matrix t = Matrix.of(2, 30, (row, at) -> random.nextGaussian());

  /** The outputs of a model that has been saved and loaded, a column at a time. */
  private static double[] predicted(Model model, Matrix inputs) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    model.write(file);
    Predictor predictor = Model.read(new ByteArrayInputStream(file.toByteArray())).predictor();
    double[] all = new double[predictor.outputs() * inputs.columns()];
    double[] outputs = new double[predictor.outputs()];
    for (int at = 0; at < inputs.columns(); at++) {
      predictor.predict(inputs.columns(at, at + 1).values(), outputs);
      System.arraycopy(outputs, 0, all, at * outputs.length, outputs.length);
    }
    return all;
  }

  @ParameterizedTest
  @ValueSource(strings = {"fit", "pattern", "cascade", "layrec"})
  void aNetGivesTheSameOutputsAsAModelAndBack(String kind) throws IOException {
    Net net =
        switch (kind) {
          case "fit" -> toolbox.fitnet(3, 2);
          case "pattern" -> toolbox.patternnet(3);
          case "cascade" -> toolbox.cascadeforwardnet(3, 2);
          default -> toolbox.layrecnet(List.of(2, 1), 3);
        };
    net =
        toolbox.configure(
            net, x, kind.equals("pattern") ? Matrix.of(3, 3, (i, j) -> i == j ? 1 : 0) : t);
    NetData steps = NetData.of(Signals.sequence(x), Signals.NONE);
    double[] expected = toolbox.sim(net, steps).y().matrix().values();
    Model model = net.toModel(ColumnNames.DEFAULT);
    assertThat(predicted(model, x)).containsExactly(expected, within(1e-12));
    assertThat(toolbox.sim(Net.of(model), steps).y().matrix().values())
        .containsExactly(expected, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fit", "pattern", "closed"})
  void aConstantTargetKeepsItsPlace(String kind) throws IOException {
    Net net =
        switch (kind) {
          case "fit" -> toolbox.fitnet(3);
          case "pattern" -> toolbox.patternnet(3);
          default -> toolbox.closeloop(toolbox.narxnet(List.of(0), List.of(1, 2), 3));
        };
    net =
        toolbox.configure(net, x, Matrix.of(3, 4, (row, at) -> row == 1 ? 0 : (row / 2 + at) % 2));
    NetData steps = NetData.of(Signals.sequence(x), Signals.NONE);
    assertThat(predicted(net.toModel(ColumnNames.DEFAULT), x))
        .containsExactly(toolbox.sim(net, steps).y().matrix().values(), within(1e-12));
  }

  @Test
  void anOpenLoopReadsItsTargetsColumns() {
    Net net = toolbox.narxnet(List.of(1), List.of(1), 2);
    net = toolbox.configure(net, toolbox.preparets(net, Signals.sequence(x), Signals.sequence(t)));
    Model model =
        net.toModel(new ColumnNames(List.of("a", "b", "c"), List.of("u", "v"), List.of()));
    assertThat(model.inputs()).containsExactly("a", "b", "c", "u", "v");
    assertThat(Net.of(model).feedback()).isEqualTo(net.feedback());
  }

  @Test
  void whatTheToolboxCannotHoldIsRefused() {
    Network gated =
        new Network(
            List.of(1),
            List.of(Layer.gru(2, Link.input(0)), Layer.dense(1, Activation.LINEAR, Link.layer(0))));
    Model model = Model.of(gated, new double[gated.weightCount()], Precision.FLOAT64);
    assertThatThrownBy(() -> Net.of(model)).hasMessageContaining("gated");
  }
}
