package dev.backprop.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.train.Stop;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StaticNetsTest {
  private final Toolbox toolbox = new Toolbox();
  private final Random random = new Random(1);

  /** The middle row is constant. */
  private final Matrix x = Matrix.of(3, 80, (row, at) -> row == 1 ? 7 : 10 * random.nextDouble());

  /** Two rows of unlike scales, around a constant one. */
  private final Matrix t =
      Matrix.of(
          3,
          80,
          (row, at) -> row == 0 ? Math.sin(x.get(0, at) / 3) : row == 1 ? 2 : 5 + x.get(2, at) / 2);

  private static Matrix masked(Matrix targets, Matrix mask) {
    return Matrix.of(
        targets.rows(), targets.columns(), (r, c) -> targets.get(r, c) * mask.get(r, c));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "traingd",
        "traingdm",
        "traingda",
        "traingdx",
        "trainrp",
        "traincgf",
        "traincgp",
        "traincgb",
        "trainscg",
        "trainbfg",
        "trainoss",
        "trainlm",
        "trainbr",
        "trainb",
        "trainc",
        "trainr",
        "lbfgs",
        "adam"
      })
  void everyTrainerLowersTheError(String trainFcn) {
    Net net = toolbox.fitnet(4).trainFcn(trainFcn).trainParam("epochs", 40).divideFcn("");
    TrainingRecord tr = toolbox.train(net, x, t).tr();
    assertThat(tr.get("perf")[tr.numEpochs()]).isLessThan(tr.get("perf")[0] / 2);
  }

  @ParameterizedTest
  @CsvSource({
    "mse, 0, none",
    "mse, 0.3, standard",
    "sse, 0.1, percent",
    "mae, 0, none",
    "sae, 0, standard"
  })
  void theRecordAgreesWithPerformOnEachSet(String performFcn, double share, String normalization) {
    Matrix gappy =
        Matrix.of(3, 80, (row, at) -> at % 11 == 3 && row == 2 ? Double.NaN : x.get(row, at));
    Matrix targets = Matrix.of(3, 80, (row, at) -> at % 7 == row ? Double.NaN : t.get(row, at));
    Signals weights = Signals.of(Matrix.of(1, 80, (row, at) -> 1 + at % 3));
    Net net = toolbox.cascadeforwardnet(3, 2).trainFcn("trainscg").trainParam("epochs", 8);
    Fcn perform =
        Fcn.named(performFcn).with("regularization", share).with("normalization", normalization);
    net = net.withMethods(net.methods().withPerform(perform));

    Trained trained = toolbox.train(net, NetData.of(gappy, targets).withErrorWeights(weights));

    Signals y = Signals.of(toolbox.sim(trained.net(), gappy));
    assertThat(y.get(0).get(0, 3)).isNaN();
    List<String> states = List.of("perf", "vperf", "tperf");
    for (int set = 0; set < 3; set++) {
      Signals part = Signals.of(masked(targets, trained.tr().masks().get(set)));
      assertThat(trained.tr().best(states.get(set)))
          .isCloseTo(toolbox.perform(trained.net(), part, y, weights), withinPercentage(1e-8));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void patternnetClassifiesOnTheCrossEntropyPerElement(int rows) {
    Matrix classes = Matrix.of(rows, 80, (row, at) -> (int) (x.get(0, at) * 0.3) == row ? 1 : 0);
    Trained trained = toolbox.train(toolbox.patternnet(), x, classes);
    Matrix y = toolbox.sim(trained.net(), x);
    assertThat(trained.net().output().steps()).isEmpty();
    assertThat(trained.tr().best("perf"))
        .isCloseTo(
            toolbox.perform(trained.net(), masked(classes, trained.tr().masks().get(0)), y),
            within(1e-9));
    assertThat(IntStream.range(0, y.count()).filter(i -> Math.abs(y.get(i) - classes.get(i)) > 0.5))
        .hasSizeLessThan(y.count() / 10);
  }

  @Test
  void newffFillsUnknownInputs() {
    Matrix gappy =
        Matrix.of(3, 80, (row, at) -> at % 9 == 0 && row == 0 ? Double.NaN : x.get(row, at));
    Net net = toolbox.newff(gappy, t, List.of(4), List.of(), "trainlm");
    assertThat(net.iw(0, 0).shape()).isEqualTo("4x3");
    assertThat(toolbox.sim(net, gappy).values()).doesNotContain(Double.NaN);
  }

  @Test
  void aPerceptronLearnsAnd() {
    Matrix p = Matrix.of(new double[][] {{0, 0, 1, 1}, {0, 1, 0, 1}});
    Trained trained = toolbox.train(toolbox.perceptron(), p, Matrix.row(0, 0, 0, 1));
    assertThat(trained.tr().stop()).isEqualTo(Stop.GOAL);
    assertThat(toolbox.sim(trained.net(), p)).isEqualTo(Matrix.row(0, 0, 0, 1));
  }

  @Test
  void aSecondTrainGoesOnFromTheWeights() {
    Trained first = toolbox.train(toolbox.fitnet(3).divideFcn("").trainParam("epochs", 3), x, t);
    assertThat(toolbox.train(first.net(), x, t).tr().get("perf")[0])
        .isCloseTo(first.tr().best("perf"), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dividerand", "divideblock", "divideint"})
  void dividersPartitionTheCases(String name) {
    Division division = toolbox.divide(Fcn.named(name), 44);
    List<int[]> sets = List.of(division.train(), division.validation(), division.test());
    assertThat(sets.stream().map(set -> set.length)).containsExactly(30, 7, 7);
    assertThat(sets.stream().flatMapToInt(Arrays::stream).sorted().toArray())
        .isEqualTo(IntStream.range(0, 44).toArray());
  }

  @Test
  void mapstdUsesTheSampleDeviation() {
    Matrix data = Matrix.of(new double[][] {{1, 2, 3}, {0.1, 0.1, 0.1}});
    assertThat(Processing.apply(toolbox.mapstd(data), data).transposed().values())
        .containsExactly(-1, 0, 1, 0.1, 0.1, 0.1);
  }

  @Test
  void mistakesAreNamed() {
    Net net = toolbox.configure(toolbox.fitnet(3), x, t);
    assertThatThrownBy(() -> toolbox.sim(net, x.transposed()))
        .hasMessageContaining("each case is a column");
    assertThatThrownBy(() -> toolbox.train(net, x, t.columns(0, 9)))
        .hasMessageContaining("targets have 9 columns");
    assertThatThrownBy(() -> toolbox.sim(toolbox.fitnet(), x)).hasMessageContaining("configure");
    assertThatThrownBy(() -> net.trainParam("epoch", 5)).hasMessageContaining("epochs");
    assertThatThrownBy(() -> net.withIw(0, 0, Matrix.row(1))).hasMessageContaining("3x2");
    assertThatThrownBy(() -> toolbox.train(net.trainFcn("trainx"), x, t))
        .hasMessageContaining("trainx");
  }
}
