package dev.backprop.io.matlab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.io.MatFiles;
import dev.backprop.io.imports.Imports;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.testing.Outside;
import dev.backprop.toolbox.MatlabRandom;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Toolbox;
import dev.backprop.toolbox.Trained;
import dev.backprop.train.Stop;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that MATLAB itself wrote, with its outputs and its record of the training. */
class SavedByMatlabTest {
  private static Path file(String name) {
    return Outside.data("matlab-nets/" + name + ".mat");
  }

  private static MatValue variable(String name, String variable) {
    return new MatValue(variable, MatFiles.read(file(name)).getArray(variable));
  }

  /** Each session had drawn some numbers from the default stream before it made its net. */
  @ParameterizedTest
  @CsvSource({"trainlm, x, t, 141", "trainscg, inputs, targets, 1676"})
  void trainingReplaysEveryEpoch(String name, String x, String t, int drawn) {
    MatValue tr = variable(name, "tr");
    MatNets saved = MatNets.read(file(name));
    MatlabRandom random = new MatlabRandom();
    for (int i = 0; i < drawn; i++) {
      random.nextDouble();
    }
    Toolbox toolbox = new Toolbox(random, 1);
    Net first = saved.reverted("net");
    assertThat(toolbox.init(first).getwb()).containsExactly(first.getwb(), within(1e-14));

    Trained ours = toolbox.train(first, variable(name, x).matrix(), variable(name, t).matrix());

    assertThat(MatArrays.positions(ours.tr().division().train()))
        .isEqualTo(tr.field("trainInd").matrix());
    assertThat(MatArrays.positions(ours.tr().division().test()))
        .isEqualTo(tr.field("testInd").matrix());
    assertThat(ours.tr().stop()).isEqualTo(Stop.GRADIENT);
    assertThat(tr.field("stop").text()).containsIgnoringCase("minimum gradient");
    assertThat(ours.tr().numEpochs()).isEqualTo(tr.field("num_epochs").integer(0));
    assertThat(ours.tr().bestEpoch()).isEqualTo(tr.field("best_epoch").integer(0));
    assertThat(ours.tr().get("val_fail")).isEqualTo(tr.field("val_fail").matrix().values());
    for (String state : List.of("perf", "vperf", "tperf")) {
      double[] expected = tr.field(state).matrix().values();
      double[] ratios = ours.tr().get(state);
      Arrays.setAll(ratios, epoch -> Math.abs(ratios[epoch] / expected[epoch] - 1));
      assertThat(Arrays.stream(ratios).max().orElseThrow()).as(state).isLessThan(1e-6);
    }
    assertThat(ours.net().getwb()).containsExactly(saved.net("net").getwb(), within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({"trainlm, x, y", "trainscg, inputs, outputs"})
  void outputsAreMatlabs(String name, String x, String y) {
    Matrix inputs = variable(name, x).matrix();
    Matrix outputs = variable(name, y).matrix();
    Matrix simulated = new Toolbox().sim(MatNets.read(file(name)).net("net"), inputs);
    Predictor predictor = Imports.read(file(name)).predictor();
    double[] predicted = new double[outputs.rows()];
    for (int at = 0; at < inputs.columns(); at++) {
      double[] expected = outputs.columns(at, at + 1).values();
      assertThat(simulated.columns(at, at + 1).values()).containsExactly(expected, within(1e-12));
      if (!Double.isNaN(expected[0])) {
        predictor.predict(inputs.columns(at, at + 1).values(), predicted);
        assertThat(predicted).containsExactly(expected, within(1e-12));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "traingdx-net-only, 8-10-1, y1",
    "patternnet-net-only, 4-10-3, class",
    "trainbr-net-only, 4-30-1, y1",
    "narx-net-only, 5-10-1, y1"
  })
  void eachKindImportsWithAllItsWeights(String name, String shape, String target) {
    Model model = Imports.read(file(name));
    MatNets saved = MatNets.read(file(name));
    assertThat(model.members().get(0).network()).hasToString(shape);
    assertThat(model.members().get(0).weights())
        .hasSize(variable(name, saved.defaultName()).field("numWeightElements").integer(0));
    assertThat(model.targets()).containsExactly(target);
  }
}
