package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Scaling;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.train.History;
import dev.backprop.train.Stop;
import dev.backprop.train.Trainer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BackpropTest {
  private static final Table TABLE = Models.table(160, 1);
  private static final Table UNSEEN = Models.table(200, 2);
  private static final Backprop Y = Backprop.predicting("y").ignoring("size").hidden(6);
  private static final Backprop SIZE = Backprop.predicting("size").ignoring("y").hidden(6);

  static List<String> trainers() {
    return Trainer.all().stream().map(Trainer::name).toList();
  }

  private static Score.Regression regression(Model model, Table table) {
    return (Score.Regression) model.evaluate(table).get(0);
  }

  private static double accuracy(Score score) {
    return ((Score.Classification) score).accuracy();
  }

  @ParameterizedTest
  @MethodSource("trainers")
  void eachTrainerLearnsWithNothingButItsName(String trainer) {
    // A linear model explains about three quarters.
    assertThat(regression(Y.trainer(trainer).fit(TABLE), UNSEEN).r2()).isGreaterThan(0.85);
  }

  @Test
  void theKeptWeightsHaveTheBestValidationLossInTheUsersUnits() {
    Fit fit = Y.trainer(Trainer.LM).run(TABLE);
    double best = Arrays.stream(fit.curves().column(History.VALIDATION)).min().orElseThrow();
    double rmse = regression(fit.model(), TABLE.rows(fit.validationRows())).rmse();
    assertThat(rmse * rmse).isCloseTo(best, withinPercentage(1e-6));
    assertThat(fit.validationRows()).hasSize(24).doesNotContain(fit.trainingRows());
  }

  @Test
  void theGoalIsInTheUsersUnits() {
    Fit fit = Y.trainer(Trainer.SCG).validation(0).goal(400).run(TABLE);
    assertThat(fit.curves().stop()).isEqualTo(Stop.GOAL);
    assertThat(regression(fit.model(), TABLE).rmse()).isBetween(12.0, 20.0);
  }

  @Test
  void theSeedFixesEveryByteAtAnyThreadCount() throws IOException {
    Backprop fit = SIZE.hidden(40).epochs(5);
    byte[] alone = ModelFileTest.bytes(fit.threads(1).fit(TABLE));
    assertThat(ModelFileTest.bytes(fit.threads(3).fit(TABLE))).isEqualTo(alone);
    assertThat(ModelFileTest.bytes(fit.seed(2).fit(TABLE))).isNotEqualTo(alone);
  }

  @Test
  void aCancelledRunAndEveryCheckpointResumeToTheSameBytes() throws IOException {
    Backprop fit = SIZE.hidden(40).epochs(6).classWeights(Map.of("large", 2.0)).validation(0.3);
    byte[] unbroken = ModelFileTest.bytes(fit.fit(TABLE));
    List<Model> stops = new ArrayList<>();
    stops.add(
        fit.checkpoints(Duration.ZERO, stops::add).cancelWhen(() -> stops.size() == 3).fit(TABLE));
    assertThat(stops).hasSize(5);
    for (Model stop : stops) {
      Model checkpoint = ModelFileTest.read(ModelFileTest.bytes(stop));
      assertThat(ModelFileTest.bytes(Backprop.resuming(checkpoint).fit(TABLE))).isEqualTo(unbroken);
    }
  }

  @Test
  void aModelTrainsFurtherWithAnotherTrainer() {
    Model rough = Y.trainer(Trainer.ADAM).epochs(2).fit(TABLE);
    Model fine = Backprop.continuing(rough).trainer(Trainer.LM).fit(TABLE);
    assertThat(fine.encoding()).isEqualTo(rough.encoding());
    assertThat(regression(fine, UNSEEN).rmse()).isLessThan(regression(rough, UNSEEN).rmse() / 3);
    Model same = Backprop.continuing(fine).epochs(0).fit(UNSEEN);
    assertThat(same.members().get(0).weights()).isEqualTo(fine.members().get(0).weights());
    assertThatThrownBy(() -> Backprop.continuing(rough).hidden(3).fit(TABLE))
        .hasMessageContaining("keeps its");
  }

  @Test
  void eachMemberOfAnEnsembleTrainsFurtherRecurrentOnesToo() {
    Model start =
        Model.of(
            List.of(
                Models.member(Scaling.STANDARD, Precision.FLOAT32, Models::feedforward),
                Models.member(Scaling.ROBUST, Precision.FLOAT64, Models::recurrent)));
    Model trained =
        Backprop.continuing(start).trainer(Trainer.LBFGS).epochs(30).validation(0).fit(TABLE);
    for (int m = 0; m < 2; m++) {
      assertThat(regression(Model.of(trained.members().get(m)), TABLE).rmse())
          .isLessThan(regression(Model.of(start.members().get(m)), TABLE).rmse());
    }
  }

  @Test
  void numbersAndClassesAreLearnedTogether() {
    List<Score> scores =
        Backprop.predicting("y", "size").hidden(8).epochs(40).fit(TABLE).evaluate(UNSEEN);
    assertThat(((Score.Regression) scores.get(0)).r2()).isGreaterThan(0.9);
    assertThat(accuracy(scores.get(1))).isGreaterThan(0.85);
  }

  @Test
  void aBoundedOutputGetsTargetsThatItCanReach() {
    Model model =
        Y.activation(Activation.TANH, Activation.LOGISTIC).cascade().epochs(40).fit(TABLE);
    assertThat(model.members().get(0).network().outputLayer().links()).hasSize(2);
    assertThat(regression(model, UNSEEN).r2()).isGreaterThan(0.95);
  }

  @Test
  void thresholdUnitsAreBredAndATinyTableTrainsWhole() {
    Table xor =
        Table.of(
            Column.numbers("a", 0, 0, 1, 1),
            Column.numbers("b", 0, 1, 0, 1),
            Column.numbers("y", 0, 1, 1, 0));
    Backprop fit = Backprop.predicting("y").hidden(3).activation(Activation.HARDLIM);
    assertThat(accuracy(fit.epochs(200).fit(xor).evaluate(xor).get(0))).isOne();
    assertThatThrownBy(() -> fit.trainer("adam").fit(xor)).hasMessageContaining("no gradient");
  }

  @Test
  void weightsMoveTheFitAndAreNoInput() {
    Table table =
        Table.of(
            Column.numbers("x", 1, 1, 2, 2),
            Column.numbers("y", 0.5, 4.5, 0.5, 4.5),
            Column.numbers("w", 3, 1, 3, 1),
            Column.categories("c", "rare", "usual", "usual", "usual"),
            Column.numbers("one", 1, 1, 1, 1));
    Model line =
        Backprop.predicting("y")
            .ignoring("c", "one")
            .rowWeights("w")
            .hidden(0)
            .trainer(Trainer.LM)
            .fit(table);
    assertThat(line.predict(Map.of("x", 1)).number()).isCloseTo(1.5, withinPercentage(1e-4));
    Backprop prior = Backprop.predicting("c").inputs("one").hidden(0).trainer(Trainer.LBFGS);
    assertThat(chanceOfRare(prior, table)).isCloseTo(0.25, withinPercentage(0.01));
    assertThat(chanceOfRare(prior.balancingClasses(), table))
        .isCloseTo(0.5, withinPercentage(0.01));
    assertThat(chanceOfRare(prior.classWeights(Map.of("rare", 9.0)), table))
        .isCloseTo(0.75, withinPercentage(0.01));
  }

  private static double chanceOfRare(Backprop fit, Table table) {
    return fit.fit(table).predict(Map.of("one", 1)).probabilities().get("rare");
  }

  @Test
  void groupsStayWholeAndRowsWithoutATargetAreLeftOut() {
    double[] y = TABLE.column("y").toNumbers();
    y[0] = Double.NaN;
    double[] groups = IntStream.range(0, 160).mapToDouble(row -> row >> 3).toArray();
    Table table = TABLE.with(Column.numbers("y", y)).with(Column.numbers("site", groups));
    Fit fit = Y.groups("site").epochs(1).run(table);
    assertThat(fit.model().inputs()).containsExactly("a", "b", "colour");
    assertThat(fit.trainingRows().length + fit.validationRows().length).isEqualTo(159);
    assertThat(Arrays.stream(fit.validationRows()).map(row -> row >> 3).toArray())
        .isNotEmpty()
        .doesNotContain(Arrays.stream(fit.trainingRows()).map(row -> row >> 3).toArray());
  }

  @Test
  void wholeNumbersAreClassesUnlessSpreadAsAMeasurement() {
    assertThat(Targets.areClasses(counted(-1, 50, 0, 50))).isTrue();
    assertThat(Targets.areClasses(counted(0, 30, 28, 33, 29, 31, 30, 27, 35, 30, 30, 31, 29)))
        .isTrue();
    assertThat(Targets.areClasses(counted(1, 70, 76, 17, 0, 13, 9, 29))).isTrue();
    assertThat(Targets.areClasses(counted(1, 8, 50, 400, 380, 150, 20))).isFalse();
    assertThat(Targets.areClasses(counted(1, 1, 1, 1, 1, 1, 1))).isFalse();

    Table table = Table.of(counted(-1, 10, 0, 0, 10, 10), counted(0, 15, 15).renamed("x"));
    Backprop fit = Backprop.predicting("n").hidden(2).epochs(1);
    assertThat(fit.fit(table).predict(Map.of("x", 0)).probabilities())
        .containsOnlyKeys("-1", "2", "3");
    assertThat(fit.kind("n", Kind.NUMBER).fit(table).decoding().width()).isOne();
  }

  /** A column in which the whole numbers from {@code first} on occur so many times each. */
  private static Column counted(int first, int... counts) {
    return Column.numbers(
        "n",
        IntStream.range(0, counts.length)
            .flatMap(i -> IntStream.generate(() -> first + i).limit(counts[i]))
            .asDoubleStream()
            .toArray());
  }
}
