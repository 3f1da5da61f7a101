package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Table;
import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Engine;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.util.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ways in which training has failed the users of other libraries. */
class TrainingTrapsTest {
  private static final Table ROWS = Synthetic.numbers(200, 1, (a, b) -> a * b, 0.1);
  private static final Backprop Y = Backprop.predicting("y");

  @ParameterizedTest
  @EnumSource(Precision.class)
  void hugeLogitsGiveTheExactLossAndGradient(Precision precision) {
    Samples wrong =
        Samples.of(
            Rows.of(new double[] {1}).as(precision), Rows.of(new double[] {0, 1}).as(precision));
    for (Activation output : List.of(Activation.SOFTMAX, Activation.LOGISTIC)) {
      Network network = Network.feedforward(List.of(output), 1, 2);
      double[] gradient = new double[4];
      double loss =
          new Engine(network, wrong, Loss.CROSS_ENTROPY, 1)
              .gradient(new double[] {0, 0, 5000, -5000}, gradient);
      double slope = output == Activation.SOFTMAX ? 1 : 0.5;
      assertThat(loss).isCloseTo(10_000 * slope, within(0.01));
      assertThat(gradient)
          .containsExactly(new double[] {slope, -slope, slope, -slope}, within(1e-6));
    }
  }

  @Test
  void layersPastTheRangeOfAnIntAreRefusedWithTheirSize() {
    assertThatThrownBy(() -> Y.hidden(65_536, 65_536).fit(ROWS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("4,295,294,976 weights");
  }

  @Test
  void leastSquaresOnALargeNetworkIsRefusedWithAnAlternative() {
    assertThatThrownBy(() -> Y.hidden(200, 200).trainer("trainlm").fit(ROWS))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("adam");
  }

  @Test
  void fitsThatRunAtOnceDoNotDisturbEachOther() {
    Backprop fit = Y.hidden(8).trainer("adam").dropout(0.1).epochs(5);
    double[][] weights = new double[4][];
    Parallel.forEach(4, 4, job -> weights[job] = fit.fit(ROWS).members().get(0).weights());
    assertThat(List.of(weights)).containsOnly(fit.threads(1).fit(ROWS).members().get(0).weights());
  }

  @Test
  void theUsersValidationRowsChooseTheEpochAndAreNotCalledATest() {
    Table opposite = Synthetic.numbers(50, 2, (a, b) -> -a * b, 0.1);
    Fit fit = Y.hidden(8).trainer("trainlm").epochs(30).validation(opposite).run(ROWS);
    assertThat(fit.trainingRows()).hasSize(200);
    assertThat(fit.curves().bestEpoch()).isLessThan(5);
    assertThat(fit.model().provenance().scores())
        .containsOnlyKeys(Provenance.TRAINING, Provenance.VALIDATION);
  }
}
