package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.kernel.Rng;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.util.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LeastSquaresTest {
  @Test
  void rowWeightsActAsRepeatedRowsWithSeveralOutputs() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 3, 2);
    Samples samples = Problems.table(30, 2, 0.1, 1, x -> new double[] {x[0] * x[1], x[0]});
    double[] weights = IntStream.range(0, 30).mapToDouble(row -> row < 10 ? 2 : 1).toArray();
    int[] repeated = IntStream.range(0, 40).map(index -> index % 30).toArray();
    for (Trainer<LeastSquares> trainer : List.of(Trainer.LM.epochs(8), Trainer.BR.epochs(8))) {
      Result weighted =
          Problems.fit(trainer, Problems.squaredError(network, samples.weighted(weights)));
      Result plain =
          Problems.fit(trainer, Problems.squaredError(network, samples.subset(repeated)));
      assertThat(weighted.weights()).containsExactly(plain.weights(), within(1e-8));
      assertThat(weighted.loss()).isLessThan(weighted.history().column(History.LOSS)[0] / 2);
    }
  }

  @Test
  void exactAndNumericalSlopesGiveTheSameFit() {
    LeastSquares.Residual residual = (w, i) -> w[0] * Math.exp(w[1] * i / 100) - Math.sqrt(i + 1.0);
    LeastSquares.Slopes slopes =
        (w, i, row) -> {
          row[0] = Math.exp(w[1] * i / 100);
          row[1] = w[0] * i / 100 * row[0];
        };
    double[] start = {1, 0};
    assertThat(Training.of(Trainer.LM, LeastSquares.of(2, 150, residual)).run(start).weights())
        .containsExactly(
            Training.of(Trainer.LM, LeastSquares.of(2, 150, residual, slopes)).run(start).weights(),
            within(1e-6));
  }

  /**
   * Each of 10 means is measured 4 times, so the targets are jointly normal, and the exact marginal
   * likelihood and its maximum are known: a one-way analysis of variance.
   */
  @Test
  void theEvidenceOfALinearModelIsExact() {
    Rng random = new Rng(3);
    double[] targets = new double[40];
    double between = 0;
    double inside = 0;
    for (int group = 0; group < 10; group++) {
      double level = random.nextGaussian();
      double mean = 0;
      for (int i = 4 * group; i < 4 * group + 4; i++) {
        targets[i] = level + random.nextGaussian();
        mean += targets[i] / 4;
        inside += targets[i] * targets[i];
      }
      between += 4 * mean * mean;
    }
    double noise = (inside - between) / 30;
    double total = between / 10; // The noise variance plus 4 times the prior variance.
    double logLikelihood =
        -20 * Math.log(2 * Math.PI) - 15 * Math.log(noise) - 5 * Math.log(total) - 20;

    LeastSquares means = LeastSquares.of(10, 40, (w, i) -> w[i / 4] - targets[i]);
    for (Trainer<LeastSquares> trainer :
        List.of(Trainer.BR.set("cautious", "no").set("reestimate", "1"), Trainer.BR.toolbox())) {
      Evidence evidence = Training.of(trainer, means).run(new double[10]).evidence().orElseThrow();
      assertThat(evidence.noiseVariance()).isCloseTo(noise, withinPercentage(0.01));
      assertThat(evidence.priorVariances().get(0))
          .isCloseTo((total - noise) / 4, withinPercentage(0.01));
      assertThat(evidence.effectiveParameters()).isCloseTo(10 * (1 - noise / total), within(1e-3));
      assertThat(evidence.logEvidence()).isCloseTo(logLikelihood, within(1e-4));
    }
  }

  @Test
  void aNetworkWithMoreWeightsThanRowsDoesNotOverfit() {
    Network wide = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 20, 1);
    NetworkObjective few =
        Problems.squaredError(wide, Problems.table(70, 2, 0.2, 1, Problems::surface));
    Objective truth = Problems.squaredError(wide, Problems.table(300, 2, 0, 2, Problems::surface));
    Result bayesian = Problems.fit(Trainer.BR.epochs(150), few);
    Result plain = Problems.fit(Trainer.LM.epochs(150), few);
    assertThat(truth.value(bayesian.weights())).isLessThan(0.1);
    assertThat(truth.value(plain.weights())).isGreaterThan(0.3);
    Evidence evidence = bayesian.evidence().orElseThrow();
    assertThat(evidence.effectiveParameters()).isBetween(8.0, 35.0);
    assertThat(Math.sqrt(evidence.noiseVariance())).isBetween(0.15, 0.27);
    assertThat(plain.evidence()).isEmpty();
  }

  @Test
  void cautionKeepsAWavyCurveFromShrinkingToAConstant() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 1, 10, 1);
    NetworkObjective wave =
        Problems.squaredError(
            network, Problems.table(100, 1, 0.2, 1, x -> new double[] {1.4 * Math.sin(5 * x[0])}));
    assertThat(Problems.fit(Trainer.BR.epochs(150), wave).loss()).isLessThan(0.06);
    assertThat(Problems.fit(Trainer.BR.toolbox().epochs(150), wave).loss()).isGreaterThan(0.5);
  }

  @Test
  void cautionKeepsNoiseFromPassingForSignal() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 8, 8, 1);
    NetworkObjective noisy =
        Problems.squaredError(network, Problems.table(60, 8, 1, 1, x -> new double[] {x[0]}));
    Evidence evidence = Problems.fit(Trainer.BR.epochs(100), noisy).evidence().orElseThrow();
    assertThat(evidence.noiseVariance()).isBetween(0.5, 2.0);
  }

  @Test
  void priorsGoOnSettlingAfterALinearFitHasConverged() {
    Network linear = Network.feedforward(Activation.TANH, Activation.LINEAR, 20, 1);
    NetworkObjective noise =
        Problems.squaredError(linear, Problems.table(40, 20, 1, 1, x -> new double[1]));
    Result result = Problems.fit(Trainer.BR.with(Parameter.REESTIMATE, 30), noise);
    assertThat(result.evidence().orElseThrow().effectiveParameters()).isLessThan(8);
  }

  @Test
  void aPriorForEachInputSwitchesOffTheUselessOnes() {
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 6, 6, 1);
    NetworkObjective objective =
        Problems.squaredError(network, Problems.table(150, 6, 0.1, 1, Problems::surface));
    Trainer<LeastSquares> trainer = Trainer.BR.epochs(150);
    Evidence shared =
        Problems.fit(trainer.with(Parameter.PRIORS, Priors.SINGLE), objective)
            .evidence()
            .orElseThrow();
    Evidence each =
        Problems.fit(trainer.with(Parameter.PRIORS, Priors.INPUTS), objective)
            .evidence()
            .orElseThrow();
    List<Double> relevance = each.priorVariances();
    double useful = Math.min(relevance.get(0), relevance.get(1));
    assertThat(relevance.subList(2, 6)).allMatch(useless -> useless < useful / 100);
    assertThat(each.logEvidence()).isGreaterThan(shared.logEvidence());
  }

  @Test
  void theLayersPriorsDoNotDriftApartOnAPlane() {
    NetworkObjective plane =
        Problems.squaredError(
            Problems.CURVE_NET, Problems.table(80, 2, 0.3, 1, x -> new double[] {x[0] - x[1]}));
    assertThat(Vectors.norm(Problems.fit(Trainer.BR.epochs(400), plane).weights())).isLessThan(20);
  }

  @Test
  void aDominantInputIsNotShrunkTowardTheUselessOnes() {
    Network linear = Network.feedforward(Activation.TANH, Activation.LINEAR, 30, 1);
    NetworkObjective first =
        Problems.squaredError(linear, Problems.table(300, 30, 0.01, 1, x -> new double[] {x[0]}));
    double[] weights = Problems.fit(Trainer.BR.epochs(100), first).weights();
    assertThat(weights[linear.blocks().get(0).weightIndex(0, 0)]).isCloseTo(1, within(0.002));
  }

  @Test
  void constantTargetsAndPureNoiseGiveAConstant() {
    for (double noise : new double[] {0, 1}) {
      for (Priors priors : Priors.values()) {
        Samples samples = Problems.table(80, 2, noise, 1, x -> new double[1]);
        Result result =
            Problems.fit(
                Trainer.BR.with(Parameter.PRIORS, priors).epochs(150),
                Problems.squaredError(Problems.CURVE_NET, samples));
        Samples zeros = Problems.table(80, 2, 0, 2, x -> new double[1]);
        assertThat(result.stop()).isNotEqualTo(Stop.DIVERGED);
        assertThat(Problems.squaredError(Problems.CURVE_NET, zeros).value(result.weights()))
            .isLessThanOrEqualTo(1e-12 + 0.2 * noise);
      }
    }
  }
}
