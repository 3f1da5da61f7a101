package dev.backprop.model;

import dev.backprop.net.Block;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Stepwise;
import java.util.function.DoubleUnaryOperator;

/**
 * A descent that switches off the inputs that do not help. After each epoch, the root mean square
 * of the weights from each group of inputs is lowered by {@code pull * rate}, but not past 0.
 */
final class GroupLasso implements Stepwise {
  private final NetworkObjective loss;
  private final int[] groupOfInput;
  private final double pull;

  /** The inputs of a group must be side by side. */
  GroupLasso(NetworkObjective loss, int[] groupOfInput, double pull) {
    this.loss = loss;
    this.groupOfInput = groupOfInput;
    this.pull = pull;
  }

  @Override
  public int size() {
    return loss.size();
  }

  @Override
  public double value(double[] weights) {
    return loss.value(weights);
  }

  @Override
  public Steps steps(double[] weights, Plan plan) {
    Steps steps = loss.steps(weights, plan);
    return new Steps() {
      @Override
      public double epoch(long epoch, DoubleUnaryOperator rateAt) {
        double amount = pull * rateAt.applyAsDouble(epoch + 0.5);
        double[] state = steps.state();
        shrink(state, amount);
        steps.restore(state);
        return steps.epoch(epoch, rateAt);
      }

      @Override
      public void readWeights(double[] into) {
        steps.readWeights(into);
      }

      @Override
      public double[] state() {
        return steps.state();
      }

      @Override
      public void restore(double[] state) {
        steps.restore(state);
      }
    };
  }

  private void shrink(double[] weights, double amount) {
    Block block = loss.network().blocks().get(0);
    for (int first = 0, end = 0; first < groupOfInput.length; first = end) {
      while (end < groupOfInput.length && groupOfInput[end] == groupOfInput[first]) {
        end++;
      }
      int from = block.weightIndex(first, 0);
      int to = block.weightIndex(end, 0);
      double squares = 0;
      for (int i = from; i < to; i++) {
        squares += weights[i] * weights[i];
      }
      double size = Math.sqrt(squares / (to - from));
      double kept = size > amount ? 1 - amount / size : 0;
      for (int i = from; i < to; i++) {
        weights[i] *= kept;
      }
    }
  }
}
