package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.List;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Figures worked out, apart from this code, from the update rules of MATLAB's toolbox. */
class ToolboxRulesTest {
  private static final Offset<Double> ROUNDING = Offset.offset(1e-12);

  /** {@code newff([-1 2; 0 5], [3 1], {'tansig', 'purelin'})} on the default random stream. */
  private static final double[] NEWFF = {
    -4.8438395528, -1.5203895781, -0.0969525531,
    0.9792662247, 1.5368916043, -1.0988974093,
    0.7717341239, 0.3007775104, -0.7113879492,
    0.9297770704, -0.4430035623, 0.0937630384,
    0.9150136709
  };

  private static Result train(Trainer<? super LeastSquares> trainer) {
    Samples samples =
        Samples.of(
            Rows.wrap(new double[] {-1, 0, -1, 5, 2, 0, 2, 5}, 2),
            Rows.wrap(new double[] {-1, -1, 1, 1}, 1));
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 3, 1);
    return Training.of(trainer, Problems.squaredError(network, samples)).run(NEWFF);
  }

  @ParameterizedTest
  @CsvSource({
    "traingd, 1, 2.248186138",
    "traingd, 10, 0.2093625253",
    "traingd, 100, 0.002328569313",
    "traingdx, 1, 2.921795626",
    "traingdx, 10, 1.518571207",
    "traingdx, 50, 0.01864379114",
    "trainlm, 1, 0.01405439",
    "trainlm, 2, 9.8146388e-5",
    "trainlm, 3, 3.4507542e-8",
    "trainscg, 1, 0.11607899",
    "trainscg, 2, 0.051600857",
    "trainscg, 3, 0.011125124"
  })
  void reachesTheToolboxsError(String name, int epochs, double error) {
    Trainer<? super LeastSquares> trainer = Trainer.named(name).toolbox().epochs(epochs);
    History history = train(name.equals("traingd") ? trainer.set("lr", "0.05") : trainer).history();
    assertThat(history.column(History.LOSS)[0]).isCloseTo(3.105385865, withinPercentage(1e-6));
    assertThat(history.column(History.GRADIENT)[0]).isCloseTo(4.320057140, withinPercentage(1e-6));
    assertThat(history.column(History.LOSS)[epochs]).isCloseTo(error, withinPercentage(1e-4));
  }

  @ParameterizedTest
  @CsvSource({
    "traingda",
    "traingdx",
    "trainrp",
    "traincgf",
    "traincgp",
    "traincgb",
    "trainscg",
    "trainbfg",
    "trainoss",
    "trainlm"
  })
  void convergesOnTheToolboxsDefaults(String name) {
    assertThat(train(Trainer.named(name).toolbox()).loss()).isLessThan(1e-4);
  }

  @Test
  void oneBatchEpochOfALinearLayer() {
    assertThat(linearEpoch(Trainer.GD.toolbox()))
        .containsExactly(new double[] {1.15, 2.45, 2.05}, ROUNDING);
  }

  @Test
  void onePassOfWidrowHoff() {
    assertThat(linearEpoch(Trainer.ONLINE.with(Parameter.SHUFFLE, false)))
        .containsExactly(new double[] {0.92, 1.56, 1.52}, ROUNDING);
  }

  @Test
  void theDeltaRulesRateDoesNotDependOnTheNumberOfOutputs() {
    Network network = Network.feedforward(Activation.LINEAR, Activation.LINEAR, 1, 3);
    Samples one = Samples.of(Rows.of(new double[] {2}), Rows.of(new double[] {1, 2, 3}));
    Result result =
        Training.of(
                Trainer.ONLINE.set("rate", "0.1").epochs(1), Problems.squaredError(network, one))
            .run(new double[6]);
    assertThat(result.weights())
        .containsExactly(new double[] {0.1, 0.2, 0.3, 0.2, 0.4, 0.6}, ROUNDING);
  }

  private static double[] linearEpoch(Trainer<? super LeastSquares> trainer) {
    Network network =
        new Network(List.of(2), List.of(Layer.dense(1, Activation.LINEAR, Link.input(0))));
    Samples samples =
        Samples.of(
            Rows.wrap(new double[] {1, 2, 2, 1, 2, 3, 3, 1}, 2),
            Rows.wrap(new double[] {4, 5, 7, 7}, 1));
    return Training.of(
            trainer.with(Parameter.RATE, 0.1).epochs(1), Problems.squaredError(network, samples))
        .run(new double[3])
        .lastWeights();
  }
}
