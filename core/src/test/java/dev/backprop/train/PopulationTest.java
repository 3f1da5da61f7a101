package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PopulationTest {
  @ParameterizedTest
  @ValueSource(strings = {"breed", "cmaes"})
  void solvesXorWithThresholdUnits(String name) {
    Samples xor =
        Samples.of(
            Rows.wrap(new double[] {0, 0, 0, 1, 1, 0, 1, 1}, 2),
            Rows.wrap(new double[] {0, 1, 1, 0}, 1));
    Network network = Network.feedforward(Activation.HARDLIM, Activation.HARDLIM, 2, 2, 1);
    NetworkObjective objective = Problems.squaredError(network, xor);
    for (int seed = 0; seed < 10; seed++) {
      Result result =
          Training.of(Trainer.named(name).with(Parameter.GOAL, 0.0), objective)
              .seed(seed)
              .run(Problems.start(objective));
      assertThat(objective.value(result.weights())).as("seed " + seed).isZero();
    }
  }

  /** The sum of {@code 10^(6 i / 9) y_i^2}, where y is w, or w reflected to couple its elements. */
  private static Objective ellipsoid(boolean coupled) {
    return Objective.of(
        10,
        w -> {
          double mean = 0;
          for (double weight : w) {
            mean += weight / 10;
          }
          double sum = 0;
          for (int i = 0; i < 10; i++) {
            double y = w[i] - (coupled ? 2 * mean : 0) - 1;
            sum += Math.pow(10, 6 * i / 9.0) * y * y;
          }
          return sum;
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cmaEsLearnsTheShapeOfANarrowEllipsoid(boolean diagonal) {
    Trainer<Objective> trainer =
        Trainer.CMAES.with(Parameter.GOAL, 1e-10).with(Parameter.DIAGONAL, diagonal);
    Result result = Training.of(trainer, ellipsoid(!diagonal)).run(new double[10]);
    assertThat(result.stop()).isEqualTo(Stop.GOAL);
    assertThat(result.evaluations()).isLessThan(diagonal ? 3000 : 6000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"breed", "cmaes"})
  void restartsOnAPlateauRanksNaNLastAndCountsEveryCall(String name) {
    AtomicLong calls = new AtomicLong();
    Objective plateau =
        Objective.parallel(
            3,
            2,
            () ->
                w -> {
                  calls.incrementAndGet();
                  return w[0] <= 0 ? Double.NaN : -1;
                });
    Result result =
        Training.of(Trainer.named(name, Objective.class).epochs(12).set("restart", "3"), plateau)
            .run(new double[3]);
    assertThat(result.loss()).isEqualTo(-1);
    assertThat(result.weights()[0]).isPositive();
    assertThat(result.history().column("restarts")).endsWith(3);
    assertThat(result.evaluations()).isEqualTo(calls.get());
  }

  @Test
  void theSeedChoosesThePopulation() {
    Training training = Training.of(Trainer.BREED.epochs(2), ellipsoid(false));
    assertThat(training.seed(1).run(new double[10]).weights())
        .isNotEqualTo(training.seed(2).run(new double[10]).weights());
  }
}
