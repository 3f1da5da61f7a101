package dev.backprop.model;

import static dev.backprop.model.Synthetic.classes;
import static dev.backprop.model.Synthetic.column;
import static dev.backprop.model.Synthetic.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Scaling;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AutomaticTest {
  private static final Backprop QUICK = Backprop.predicting("y").effort(Effort.QUICK);
  private static final Table CURVED = numbers(300, 1, AutomaticTest::smooth, 0.1);
  private static final Table FRESH = numbers(3000, 2, AutomaticTest::smooth, 0.1);
  private static final Fit FIT = QUICK.threads(2).run(CURVED);

  private static double smooth(double a, double b) {
    return Math.sin(3 * a) + 0.5 * b * b;
  }

  private static Score.Regression number(List<Score> scores) {
    return (Score.Regression) scores.get(0);
  }

  private static Score.Regression number(Model model, String rows) {
    return number(model.provenance().scores().get(rows));
  }

  private static byte[] bytes(Model model) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    model.write(out);
    return out.toByteArray();
  }

  @Test
  void nearsTheNoiseAndItsIntervalsCoverNewRows() {
    Score.Regression fresh = number(FIT.model().evaluate(FRESH));
    assertThat(fresh.rmse()).isBetween(0.09, 0.115);
    assertThat(fresh.coverage()).isBetween(0.86, 0.94);
    assertThat(number(FIT.model(), Provenance.HELD_OUT).rmse())
        .isCloseTo(fresh.rmse(), within(0.025));
    assertThat(number(FIT.model(), Provenance.LINEAR).rmse()).isGreaterThan(0.35);
    assertThat(FIT.heldOutPredictions().orElseThrow().rows()).isEqualTo(FIT.heldOutRows().length);
  }

  @Test
  void theSameSeedGivesTheSameFileAtAnyThreadCount() throws IOException {
    byte[] file = bytes(QUICK.threads(1).fit(CURVED));
    assertThat(file).isEqualTo(bytes(FIT.model()));
    assertThat(Model.read(new ByteArrayInputStream(file)).predict(CURVED).numbers(0))
        .isEqualTo(FIT.predictions().numbers(0));
  }

  @Test
  void theHeldOutScoreFindsNothingInNoise() {
    Model model = QUICK.fit(numbers(120, 3, (a, b) -> 0, 1));
    assertThat(number(model, Provenance.HELD_OUT).r2()).isLessThan(0.03);
    assertThat(model.provenance().scores()).doesNotContainKey(Provenance.TEST);
  }

  @Test
  void findsSharpSteps() {
    DoubleBinaryOperator steps = (a, b) -> Math.floor(2 * a) * (b > 0.2 ? 1.5 : -0.7);
    Predictions answers =
        QUICK.fit(numbers(400, 4, steps, 0.01)).predict(numbers(500, 5, steps, 0));
    assertThat(number(answers.scores()).mae()).isLessThan(0.16);
  }

  @Test
  void probabilitiesAreAsGoodAsTheTrueOnes() {
    // The true probabilities have a cross-entropy of 0.427, by numerical integration.
    DoubleBinaryOperator margin = (a, b) -> 2 * a;
    Model model = QUICK.fit(classes(400, 6, margin, 1));
    Score.Classification score =
        (Score.Classification) model.evaluate(classes(5000, 7, margin, 1)).get(0);
    assertThat(score.crossEntropy()).isCloseTo(0.43, within(0.025));
    assertThat(model.calibration().temperatures()).containsKey("y");
  }

  @Test
  void aSmallFitIsOneNetworkOfOneLayer() {
    Model model = QUICK.small().fit(CURVED);
    assertThat(model.members()).hasSize(1);
    assertThat(model.members().get(0).network().weightCount()).isBetween(10, 90);
    assertThat(number(model.evaluate(FRESH)).rmse()).isLessThan(0.125);
  }

  @Test
  void aRecipeThatDivergesIsReportedAndTheOthersAreKept() {
    Settings settings = new Settings();
    settings.targets = List.of("y");
    settings.effort = Effort.QUICK;
    Map<String, Learner> recipes = new LinkedHashMap<>();
    recipes.put(
        "wild",
        new AdamLearner(
            new AdamLearner.Style(Activation.RELU, 3, 0, 1e12, 1, 0, 0, 0),
            Scaling.ROBUST,
            8,
            5,
            8));
    recipes.put("tame", new BayesianLearner(1, 5, 30));
    Model model =
        new AutoFitter(Task.of(settings, CURVED))
            .fit(new BayesianLearner(0, 0, 5), recipes)
            .model();
    assertThat(model.provenance().notes())
        .containsExactly("the recipe 'wild' diverged, and is left out");
    assertThat(model.members()).allMatch(member -> member.precision() == Precision.FLOAT64);
    assertThat(number(model, Provenance.HELD_OUT).rmse()).isLessThan(0.2);
  }

  @Test
  void aFitThatIsCutShortKeepsWhatHadFinished() {
    AtomicBoolean stop = new AtomicBoolean();
    Model model =
        QUICK.stages((stage, done) -> stop.set(done > 0.4)).cancelWhen(stop::get).fit(CURVED);
    assertThat(model.provenance().notes()).anyMatch(note -> note.contains("cut short"));
    assertThat(model.provenance().scores()).containsOnlyKeys(Provenance.TRAINING);
    assertThat(number(model, Provenance.TRAINING).r2()).isGreaterThan(0.8);
  }

  @Test
  void groupsKeepCopiesOfARowFromScoringEachOther() {
    Table copies =
        numbers(40, 8, (a, b) -> 0, 1).rows(IntStream.range(0, 160).map(i -> i / 4).toArray());
    Model model = QUICK.groups("g").fit(copies.with(column("g", 160, i -> Math.floorDiv(i, 4))));
    assertThat(number(model, Provenance.HELD_OUT).r2()).isLessThan(0.2);
    assertThat(number(QUICK.fit(copies), Provenance.HELD_OUT).r2()).isGreaterThan(0.7);
  }

  @Test
  void rowsOfNoWeightTeachNothing() {
    Table spoiled =
        CURVED
            .with(column("y", 300, i -> i % 3 == 0 ? -2 : CURVED.column("y").number(i)))
            .with(column("w", 300, i -> i % 3 == 0 ? 0 : 1));
    Model model = QUICK.rowWeights("w").fit(spoiled);
    assertThat(number(model.evaluate(FRESH)).rmse()).isLessThan(0.13);
  }

  @Test
  void balancingFindsARareClass() {
    DoubleBinaryOperator rare = (a, b) -> a - 2.1;
    Model model = QUICK.balancingClasses().fit(classes(400, 9, rare, 1));
    Score.Classification score =
        (Score.Classification) model.evaluate(classes(3000, 10, rare, 1)).get(0);
    assertThat(score.classes().get(1).recall()).isGreaterThan(0.4);
  }

  @Test
  void learnsAClassAndANumberWithGapsAtOnce() {
    Table table =
        classes(200, 11, (a, b) -> a, 0)
            .with(column("z", 200, i -> i % 5 == 0 ? Double.NaN : CURVED.column("a").number(i)))
            .with(CURVED.rows(IntStream.range(0, 200).toArray()).column("a").renamed("c"));
    Model model = Backprop.predicting("y", "z").effort(Effort.QUICK).fit(table);
    List<Score> scores = model.provenance().scores().get(Provenance.HELD_OUT);
    assertThat(((Score.Classification) scores.get(0)).accuracy()).isGreaterThan(0.93);
    assertThat(((Score.Regression) scores.get(1)).r2()).isGreaterThan(0.95);
  }

  @Test
  void crossValidationScoresEveryRowOnce() {
    CrossValidation result = Backprop.predicting("y").hidden(6).epochs(30).crossValidate(CURVED, 4);
    assertThat(result.folds()).hasSize(4);
    assertThat(number(result.pooled()).rows()).isEqualTo(300);
    assertThat(number(result.pooled()).rmse()).isBetween(0.09, 0.16);
    Backprop linear = Backprop.predicting("y").hidden(0).epochs(20);
    Score pooled = linear.crossValidate(classes(90, 12, (a, b) -> a, 0), 3).pooled().get(0);
    assertThat(pooled.rows()).isEqualTo(90);
  }

  @Test
  void aSettingOfOneNetworkOverridesTheEffortAndSaysSo() {
    List<String> notes = new ArrayList<>();
    assertThat(QUICK.hidden(3).epochs(2).notes(notes::add).fit(CURVED).members()).hasSize(1);
    assertThat(notes).anyMatch(note -> note.contains("--effort"));
  }

  @Test
  void anExplanationRanksTheInputsAndTracesTheirCurves() {
    Explanation explanation = Explanation.of(FIT.model(), CURVED.without(List.of("y")));
    assertThat(explanation.importances())
        .extracting(Explanation.Importance::input)
        .containsExactly("a", "b", "idle");
    assertThat(explanation.importances().get(2).share()).isLessThan(0.03);
    assertThat(explanation.curves().get(0).points())
        .hasSize(15)
        .allSatisfy(
            point ->
                assertThat(point.means().get(0))
                    .isCloseTo(Math.sin(3 * point.value()) + 1 / 6.0, within(0.12)));
  }
}
