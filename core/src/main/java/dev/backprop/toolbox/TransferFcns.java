package dev.backprop.toolbox;

import dev.backprop.net.Activation;
import java.util.List;

/** What the toolbox knows of each transfer function. */
public final class TransferFcns {
  private static final List<String> NAMES =
      List.of(
          "purelin",
          "tansig",
          "logsig",
          "softmax",
          "poslin",
          "satlin",
          "satlins",
          "radbas",
          "tribas",
          "elliotsig",
          "hardlim",
          "hardlims");

  private TransferFcns() {}

  /** The toolbox's name for a function, or its usual name if the toolbox lacks it. */
  public static String name(Activation activation) {
    return activation.names().stream()
        .filter(NAMES::contains)
        .findFirst()
        .orElse(activation.name());
  }

  /** The least and the greatest output of each unit of a layer. */
  public static Matrix outputRange(Activation activation, int units) {
    Matrix range =
        switch (name(activation)) {
          case "tansig", "satlins", "elliotsig", "hardlims", "sin", "cos" -> Matrix.row(-1, 1);
          case "logsig", "softmax", "satlin", "radbas", "tribas", "hardlim" -> Matrix.row(0, 1);
          case "poslin" -> Matrix.row(0, Double.POSITIVE_INFINITY);
          default -> Port.unbounded(1);
        };
    return Matrix.of(units, 2, (unit, end) -> range.get(end));
  }

  /** The sums over which a function bends: a least and a greatest, or nothing if it has none. */
  static Matrix activeRange(Activation activation) {
    return switch (name(activation)) {
      case "tansig", "radbas", "elliotsig" -> Matrix.row(-2, 2);
      case "logsig" -> Matrix.row(-4, 4);
      case "satlin" -> Matrix.row(0, 1);
      case "satlins", "tribas" -> Matrix.row(-1, 1);
      default -> Matrix.EMPTY;
    };
  }

  /** A function of each sum, or for softmax of each column: {@code tansig(n)}. */
  public static Matrix apply(Activation activation, Matrix sums) {
    if (!activation.equals(Activation.SOFTMAX)) {
      return Matrix.of(
          sums.rows(), sums.columns(), (row, at) -> activation.value(sums.get(row, at)));
    }
    Matrix largest = sums.transposed().minmax();
    Matrix powers =
        Matrix.of(
            sums.rows(),
            sums.columns(),
            (row, at) -> Math.exp(sums.get(row, at) - largest.get(at, 1)));
    double[] totals = new double[sums.columns()];
    for (int i = 0; i < powers.count(); i++) {
      totals[i / sums.rows()] += powers.get(i);
    }
    return Matrix.of(sums.rows(), sums.columns(), (row, at) -> powers.get(row, at) / totals[at]);
  }
}
