package dev.backprop.train;

import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.function.Function;

/** Small problems that the tests of this package share. */
final class Problems {
  static final Network CURVE_NET = Network.feedforward(Activation.TANH, Activation.LINEAR, 2, 6, 1);

  private Problems() {}

  /** Standard normal inputs, and a function of them with normal noise. */
  static Samples table(
      int rows, int inputs, double noise, long seed, Function<double[], double[]> function) {
    Rng random = new Rng(seed);
    double[][] x = new double[rows][inputs];
    double[][] t = new double[rows][];
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < inputs; i++) {
        x[row][i] = random.nextGaussian();
      }
      t[row] = function.apply(x[row]);
      for (int i = 0; i < t[row].length; i++) {
        t[row][i] += noise * random.nextGaussian();
      }
    }
    return Samples.of(Rows.of(x), Rows.of(t));
  }

  /** A surface of about unit variance, of which a plane explains half. */
  static double[] surface(double[] x) {
    return new double[] {Math.sin(1.5 * x[0]) + Math.cos(1.5 * x[1])};
  }

  static NetworkObjective curve(int rows, double noise, long seed) {
    return squaredError(CURVE_NET, table(rows, 2, noise, seed, Problems::surface));
  }

  static NetworkObjective squaredError(Network network, Samples samples) {
    return new NetworkObjective(network, samples, Loss.SQUARED_ERROR, 1);
  }

  static double[] start(NetworkObjective objective) {
    return Init.GLOROT.draw(objective.network(), 1);
  }

  static Result fit(Trainer<? super LeastSquares> trainer, NetworkObjective objective) {
    return Training.of(trainer, objective).run(start(objective));
  }

  /** Rosenbrock's curved valley, whose minimum is 0 at (1, 1). */
  static LeastSquares valley() {
    return LeastSquares.of(2, 2, (w, i) -> i == 0 ? 10 * (w[1] - w[0] * w[0]) : 1 - w[0]);
  }

  /** A tilted bowl, whose minimum is 0 at (1, 2, 3, 4). */
  static LeastSquares bowl() {
    return LeastSquares.of(
        4, 20, (w, i) -> (w[i % 4] - i % 4 - 1) + 0.5 * (w[(i + 1) % 4] - (i + 1) % 4 - 1));
  }
}
