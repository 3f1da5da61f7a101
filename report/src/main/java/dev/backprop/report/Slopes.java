package dev.backprop.report;

import dev.backprop.data.Encoding;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Member;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;

/**
 * Importance for a model too large to shuffle each input: the slopes of a network's outputs, which
 * cost a backward pass for each output, however many inputs there are.
 */
final class Slopes {
  private static final double MAX_PRODUCTS = 3e8;
  private static final int FEWEST_ROWS = 8;
  private static final int MOST_ROWS = 300;

  private Slopes() {}

  /** For each column, the root mean square over some rows; zeros if even a few would be slow. */
  static double[] of(Member member, Table table) {
    Network network = member.network();
    Encoding encoding = member.encoding();
    double[] squares = new double[encoding.encoders().size()];
    double affordable = MAX_PRODUCTS / network.weightCount() / network.outputs();
    if (affordable < FEWEST_ROWS) {
      return squares;
    }
    int[] rows = Points.sample(table.rowCount(), (int) Math.min(MOST_ROWS, affordable));
    Rows inputs = encoding.encode(table.rows(rows), member.precision());
    Runner runner = member.evaluator().runner();
    double[][] slopes = new double[network.outputs()][network.inputs()];
    for (int row = 0; row < rows.length; row++) {
      runner.inputJacobian(inputs.row(row), slopes);
      for (double[] ofOutput : slopes) {
        for (int column = 0, input = 0; column < squares.length; column++) {
          for (int end = input + encoding.encoders().get(column).width(); input < end; input++) {
            squares[column] += ofOutput[input] * ofOutput[input];
          }
        }
      }
    }
    return Points.of(squares.length, column -> Math.sqrt(squares[column] / rows.length));
  }
}
