package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.data.Encoding;
import dev.backprop.data.Splits;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Engine;
import dev.backprop.net.Samples;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RuleLearnerTest {
  /** The trees' own loss is tallied as they grow, so it checks the network that is made of them. */
  @ParameterizedTest
  @ValueSource(strings = {"linear", "softmax", "logistic"})
  void theNetworkComputesWhatTheTreesDo(String output) {
    Random random = new Random(1);
    Rows inputs = Rows.zeros(Precision.FLOAT32, 700, 4);
    Rows targets = Rows.zeros(Precision.FLOAT32, 700, 3);
    for (int row = 0; row < 700; row++) {
      double[] x = {random.nextGaussian(), random.nextInt(3), 1e-4 * random.nextDouble(), 2};
      inputs.setRow(row, x);
      targets.set(row, (x[0] > 0.3 ? 1 : 0) + (x[1] > 0 && x[2] > 4e-5 ? 1 : 0), 1);
    }
    Samples cases = Samples.of(inputs, targets);
    Learner.Lesson lesson =
        new Learner.Lesson(cases, Encoding.of(List.of()), Activation.named(output), 1, () -> false);
    Learner.Learned learned = new RuleLearner(12, 6, 0.2, 3, 0.7, 5).learn(lesson);

    double loss = new Engine(learned.network(), cases, lesson.loss(), 1).loss(learned.weights());
    assertThat(loss).isCloseTo(learned.loss(), withinPercentage(0.1));
    assertThat(loss).isLessThan(0.4 * learned.curves().column("loss")[0]);
    assertThat(learned.network().layers().get(0).size()).isLessThanOrEqualTo(5 + 6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"linear", "softmax", "logistic"})
  void skippingTheZerosChangesNoOutput(String output) {
    Random random = new Random(2);
    Rows inputs = Rows.zeros(Precision.FLOAT32, 1100, 12);
    Rows targets = Rows.zeros(Precision.FLOAT32, 1100, 3);
    for (int row = 0; row < 1100; row++) {
      inputs.setRow(row, random.doubles(12).toArray());
      targets.set(row, (int) (3 * inputs.get(row, 0) * inputs.get(row, 1)), 1);
    }
    // Few rows teach, so that many of the others fall on a threshold's slope.
    Samples cases = Samples.of(inputs, targets).subset(Splits.all(150));
    Learner.Learned learned =
        new RuleLearner(30, 8, 0.2, 3, 0.5, 100)
            .learn(
                new Learner.Lesson(
                    cases, Encoding.of(List.of()), Activation.named(output), 1, () -> false));
    Member member = Member.of(learned.network(), learned.weights(), Precision.FLOAT32);
    assertThat(member.rules()).isNotNull();

    Rows dense = Rows.zeros(Precision.FLOAT32, 1100, 3);
    member.evaluator().predict(inputs, dense, 1);
    Rows sparse = Predictions.outputs(member, inputs, 2);
    Predictor predictor = Model.of(member).predictor();
    double[] single = new double[3];
    for (int row = 0; row < 1100; row++) {
      assertThat(sparse.row(row)).containsExactly(dense.row(row), within(1e-4));
      predictor.predict(inputs.row(row), single);
      assertThat(single).isEqualTo(sparse.row(row));
    }
    double[] filled = random.doubles(learned.weights().length).toArray();
    assertThat(Member.of(learned.network(), filled, Precision.FLOAT32).rules()).isNull();
  }
}
