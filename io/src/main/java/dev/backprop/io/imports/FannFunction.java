package dev.backprop.io.imports;

import dev.backprop.net.Activation;
import dev.backprop.util.BadInputException;
import java.util.List;

/** One of FANN's activation functions, as {@code scale activation(slope z) + offset}. */
record FannFunction(Activation activation, double slope, double scale, double offset) {
  /** In the order of {@code fann_activationfunc_enum}. */
  private static final List<FannFunction> ALL =
      List.of(
          plain(Activation.LINEAR),
          plain(Activation.HARDLIM),
          plain(Activation.HARDLIMS),
          new FannFunction(Activation.LOGISTIC, 2, 1, 0),
          halved(Activation.STEPWISE_TANH),
          plain(Activation.TANH),
          plain(Activation.STEPWISE_TANH),
          plain(Activation.RADBAS),
          new FannFunction(Activation.RADBAS, 1, 2, -1),
          new FannFunction(Activation.LINEAR, 0, 1, 0), // FANN's stepwise Gaussian is always 0.
          halved(Activation.SOFTSIGN),
          plain(Activation.SOFTSIGN),
          plain(Activation.SATLIN),
          plain(Activation.SATLINS),
          plain(Activation.SIN),
          plain(Activation.COS),
          halved(Activation.SIN),
          halved(Activation.COS),
          plain(Activation.RELU),
          plain(Activation.LEAKY_RELU));

  private static final List<Activation> UNBOUNDED =
      List.of(Activation.LINEAR, Activation.RELU, Activation.LEAKY_RELU);

  static FannFunction numbered(int number) {
    if (number >= ALL.size()) {
      throw new BadInputException(
          "activation function " + number + " is not one of FANN's, 0 to 19");
    }
    return ALL.get(number);
  }

  private static FannFunction plain(Activation activation) {
    return new FannFunction(activation, 1, 1, 0);
  }

  /** A function from -1 to 1, moved to run from 0 to 1. */
  private static FannFunction halved(Activation activation) {
    return new FannFunction(activation, 1, 0.5, 0.5);
  }

  /** Whether it still changes beyond {@code +-limit}, so that a clamp there matters. */
  boolean variesBeyond(double limit) {
    for (double z : new double[] {-limit, limit}) {
      for (double further : new double[] {1.1, 1e3}) {
        if (Math.abs(activation.value(slope * z) - activation.value(slope * z * further)) > 1e-12) {
          return true;
        }
      }
    }
    return false;
  }

  /** The greatest size of its value, for sums up to this size. */
  double reach(double sums) {
    return UNBOUNDED.contains(activation) ? sums : 1;
  }
}
