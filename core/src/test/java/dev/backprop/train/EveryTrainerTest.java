package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.net.Activation;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.util.Vectors;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table: every trainer meets every problem, with its defaults. */
class EveryTrainerTest {
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @MethodSource("dev.backprop.train.Trainer#all")
  @interface ForEachTrainer {}

  @ForEachTrainer
  void learnsACurveThatAPlaneCannot(Trainer<? super LeastSquares> trainer) {
    NetworkObjective objective = Problems.curve(120, 0.05, 1);
    Result result =
        Training.of(trainer.with(Parameter.GOAL, 0.04), objective)
            .validation(Problems.curve(40, 0.05, 2))
            .run(Problems.start(objective));
    assertThat(result.stop()).isEqualTo(Stop.GOAL);
    assertThat(Problems.curve(200, 0.05, 3).value(result.weights())).isLessThan(0.2);
  }

  @ForEachTrainer
  void learnsThreeClasses(Trainer<? super LeastSquares> trainer) {
    Samples samples =
        Problems.table(
            90,
            2,
            0,
            4,
            x -> {
              double[] target = new double[3];
              target[x[0] > 0.5 ? 0 : x[1] > 0 ? 1 : 2] = 1;
              return target;
            });
    Network network = Network.feedforward(Activation.TANH, Activation.SOFTMAX, 2, 3, 3);
    NetworkObjective objective = new NetworkObjective(network, samples, Loss.CROSS_ENTROPY, 1);
    assertThat(Problems.fit(trainer.with(Parameter.GOAL, 0.12), objective).stop())
        .isEqualTo(Stop.GOAL);
  }

  @ForEachTrainer
  void minimisesAUsersOwnProblem(Trainer<? super LeastSquares> trainer) {
    // Without cases to batch, an epoch is a single step.
    Result result =
        Training.of(trainer.epochs(10_000).with(Parameter.GOAL, 1e-7), Problems.bowl())
            .run(new double[4]);
    assertThat(result.weights()).containsExactly(new double[] {1, 2, 3, 4}, within(0.01));
  }

  @ForEachTrainer
  void resumesWithTheBitsOfAnUnbrokenRun(Trainer<? super LeastSquares> plain) {
    List<Trainer<? super LeastSquares>> variants = new ArrayList<>(List.of(plain.toolbox()));
    if (plain.has(Parameter.SCHEDULE)) {
      variants.add(plain.set("schedule", "cosine").set("span", "24").set("dropout", "0.1"));
    } else if (plain.has(Parameter.RESTART)) {
      variants.add(plain.with(Parameter.RESTART, 1));
    } else {
      variants.add(plain);
    }
    for (Trainer<? super LeastSquares> variant : variants) {
      for (boolean validated : new boolean[] {false, true}) {
        Trainer<? super LeastSquares> trainer = variant.with(Parameter.PATIENCE, 0);
        double[] start = Problems.start(Problems.curve(50, 0.1, 1));
        Result whole = training(trainer.epochs(24), validated).seed(-7).run(start);
        Result parts = training(trainer.epochs(0), validated).seed(-7).run(start);
        for (int epochs : new int[] {1, 7, 12, 24}) {
          parts = training(trainer.epochs(epochs), validated).resume(parts.snapshot());
        }
        assertThat(parts.epochs()).isEqualTo(24);
        assertThat(parts.lastWeights()).containsExactly(whole.lastWeights());
        assertThat(parts.weights()).containsExactly(whole.weights());
        assertThat(parts.history().column(History.LOSS))
            .containsExactly(whole.history().column(History.LOSS));
      }
    }
  }

  private static Training training(Trainer<? super LeastSquares> trainer, boolean validated) {
    Training training = Training.of(trainer, Problems.curve(50, 0.1, 1));
    return validated ? training.validation(Problems.curve(20, 0.1, 2)) : training;
  }

  @ForEachTrainer
  void givesTheSameBitsOnAnyNumberOfThreads(Trainer<? super LeastSquares> trainer) {
    Samples samples = Problems.table(700, 2, 0.1, 1, Problems::surface);
    List<double[]> weights = new ArrayList<>();
    for (int threads : new int[] {1, 3}) {
      NetworkObjective objective =
          new NetworkObjective(Problems.CURVE_NET, samples, Loss.SQUARED_ERROR, threads);
      weights.add(Problems.fit(trainer.epochs(4), objective).lastWeights());
    }
    assertThat(weights.get(1)).containsExactly(weights.get(0));
  }

  @ForEachTrainer
  void returnsTheWeightsThatScoredBest(Trainer<? super LeastSquares> trainer) {
    NetworkObjective objective = Problems.curve(12, 0.5, 1);
    Objective held = Problems.curve(30, 0.5, 2);
    Result result =
        Training.of(trainer.epochs(40), objective).validation(held).run(Problems.start(objective));
    double[] scores = result.history().column(History.VALIDATION);
    assertThat(held.value(result.weights()))
        .isEqualTo(result.validationLoss())
        .isEqualTo(scores[result.bestEpoch()])
        .isEqualTo(Arrays.stream(scores).min().orElseThrow());
  }

  @ForEachTrainer
  void returnsFiniteWeightsFromACliffOfNaN(Trainer<? super LeastSquares> trainer) {
    LeastSquares cliff = LeastSquares.of(2, 2, (w, i) -> w[0] > 0.3 ? Double.NaN : w[i] - 1);
    for (double[] start : new double[][] {{0, 0}, {50, 0}}) {
      Result result = Training.of(trainer.epochs(150), cliff).run(start);
      assertThat(Vectors.isFinite(result.weights())).isTrue();
      assertThat(Vectors.isFinite(result.lastWeights())).isTrue();
    }
  }

  @ForEachTrainer
  void staysAtAMinimum(Trainer<? super LeastSquares> trainer) {
    double[] minimum = {1, 2, 3, 4};
    Result result = Training.of(trainer.epochs(20), Problems.bowl()).run(minimum);
    assertThat(result.stop()).isNotEqualTo(Stop.DIVERGED);
    assertThat(result.weights()).containsExactly(minimum, within(1e-6));
  }

  @ForEachTrainer
  void isRebuiltFromItsNameAndSettings(Trainer<? super LeastSquares> trainer) {
    for (Trainer<?> variant : List.of(trainer, trainer.toolbox())) {
      assertThat(Trainer.named(variant.name()).set(variant.settings())).isEqualTo(variant);
    }
  }
}
