package dev.backprop.train;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.util.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a search works on: the objective with its penalty, the first weights and the seed. */
final class Problem {
  final Objective objective;
  final double[] start;
  final long seed;
  final int @Nullable [] priorGroups;
  private final double @Nullable [] penalty;
  long evaluations;

  Problem(Training training, double[] start, long seed) {
    objective = training.objective;
    this.start = start;
    this.seed = seed;
    priorGroups = training.priorGroups;
    double l2 = training.trainer.find(Parameter.L2).orElse(0.0);
    penalty = l2 == 0 ? training.penalty : withL2(objective, l2, training.penalty);
  }

  private static double[] withL2(Objective objective, double l2, double @Nullable [] more) {
    double[] penalty;
    if (objective instanceof NetworkLoss network) {
      penalty = network.penaltyOnWeights(l2);
    } else {
      penalty = new double[objective.size()];
      Arrays.fill(penalty, l2);
    }
    if (more != null) {
      Vectors.addScaled(penalty, 1, more, penalty);
    }
    return penalty;
  }

  int size() {
    return start.length;
  }

  /** The strength of the penalty on one weight. */
  double penalty(int index) {
    return penalty == null ? 0 : penalty[index];
  }

  double penaltyAt(double[] weights) {
    double sum = 0;
    if (penalty != null) {
      for (int i = 0; i < weights.length; i++) {
        sum += penalty[i] * weights[i] * weights[i];
      }
    }
    return sum;
  }

  double value(double[] weights) {
    evaluations++;
    return objective.value(weights) + penaltyAt(weights);
  }

  /** Writes each member's loss, with infinity for NaN so that it ranks last. */
  void values(double[][] population, double[] values) {
    evaluations += population.length;
    objective.values(population, values);
    for (int member = 0; member < population.length; member++) {
      double value = values[member] + penaltyAt(population[member]);
      values[member] = Double.isNaN(value) ? Double.POSITIVE_INFINITY : value;
    }
  }

  double gradient(double[] weights, double[] gradient) {
    evaluations++;
    double loss = ((Differentiable) objective).gradient(weights, gradient);
    if (penalty != null) {
      for (int i = 0; i < weights.length; i++) {
        gradient[i] += 2 * penalty[i] * weights[i];
      }
    }
    return loss + penaltyAt(weights);
  }

  /** Returns the loss with the penalty, but leaves the penalty out of the equations. */
  double linearize(double[] weights, NormalEquations equations) {
    evaluations++;
    return ((LeastSquares) objective).linearize(weights, equations) + penaltyAt(weights);
  }

  void exchange(State state) {
    evaluations = (long) state.number("evaluations", (double) evaluations);
    state.number(Snapshot.SEED_HIGH, (double) (seed >> 32));
    state.number(Snapshot.SEED_LOW, (double) (seed & 0xffffffffL));
  }
}
