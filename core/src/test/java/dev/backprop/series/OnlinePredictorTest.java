package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.NumberDecoder;
import dev.backprop.kernel.Rng;
import dev.backprop.model.Member;
import dev.backprop.net.Init;
import dev.backprop.train.Parameter;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnlinePredictorTest {
  private static final int WINDOW = 3;
  private static final int HIDDEN = 4;
  private static final int EPOCHS = 25;
  private static final double ETA = 0.05;

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 12})
  void agreesWithAPlainLoop(double goal) {
    double[] values = Made.noisy(50, 0.2, 1, step -> 5 + 2 * Math.sin(0.6 * step));
    Member member =
        Forecasting.of("y")
            .lags(Lags.range(1, WINDOW))
            .hidden(HIDDEN)
            .trainer(Forecasting.ONLINE.epochs(EPOCHS).with(Parameter.RATE, ETA))
            .goal(goal)
            .seed(7)
            .fit(Made.table(values))
            .model()
            .members()
            .get(0);

    NumberDecoder scale = (NumberDecoder) member.decoding().decoders().get(0);
    double[] series = Arrays.stream(values).map(scale::encode).toArray();
    long seed = Rng.derive(7, Family.TANH_OF_LEVELS.stream);
    double[] weights = Init.GLOROT.draw(member.network(), seed);
    int epochs = 0;
    for (double error = Double.POSITIVE_INFINITY; epochs < EPOCHS && error > goal; epochs++) {
      error = 0;
      for (int pattern : order(series.length - WINDOW, Rng.derive(seed, epochs))) {
        error +=
            Math.pow(
                scale.unit()
                    * learn(
                        weights, series, pattern + WINDOW, ETA * Math.exp(-3.0 * epochs / EPOCHS)),
                2);
      }
    }
    assertThat(epochs < EPOCHS).as("stopped at the goal").isEqualTo(goal > 1);
    assertThat(member.weights()).containsExactly(weights, within(1e-12));
  }

  /** A random order, but for the newest two patterns. */
  private static int[] order(int patterns, long seed) {
    Rng random = new Rng(seed);
    int[] order = new int[patterns];
    for (int i = 0; i < patterns; i++) {
      int other = i < patterns - 2 ? random.nextInt(i + 1) : i;
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  /** One step of the delta rule. Each matrix is [from][to], with the bias first. */
  private static double learn(double[] weights, double[] series, int at, double rate) {
    int out = (WINDOW + 1) * HIDDEN;
    double[] hidden = new double[HIDDEN];
    double output = weights[out];
    for (int j = 0; j < HIDDEN; j++) {
      double sum = weights[j];
      for (int lag = 1; lag <= WINDOW; lag++) {
        sum += weights[lag * HIDDEN + j] * series[at - lag];
      }
      hidden[j] = Math.tanh(sum);
      output += weights[out + 1 + j] * hidden[j];
    }
    double error = series[at] - output;
    weights[out] += rate * error;
    for (int j = 0; j < HIDDEN; j++) {
      double delta = (1 - hidden[j] * hidden[j]) * error * weights[out + 1 + j];
      weights[out + 1 + j] += rate * error * hidden[j];
      weights[j] += rate * delta;
      for (int lag = 1; lag <= WINDOW; lag++) {
        weights[lag * HIDDEN + j] += rate * delta * series[at - lag];
      }
    }
    return error;
  }
}
