package dev.backprop.train;

import java.util.Arrays;

/** Each weight has a step that grows while its gradient keeps its sign, and shrinks on a flip. */
final class Rprop extends GradientSearch {
  /** A step that had shrunk to 0 could never grow again. */
  private static final double SHORTEST = 1e-30;

  private final double increase;
  private final double decrease;
  private final double longest;
  private final double[] lengths;
  private final double[] lastSigns;

  Rprop(Problem problem, Trainer<?> trainer) {
    super(problem);
    increase = trainer.get(Parameter.DELTA_INCREASE);
    decrease = trainer.get(Parameter.DELTA_DECREASE);
    longest = trainer.get(Parameter.DELTA_MAX);
    lengths = new double[weights.length];
    lastSigns = new double[weights.length];
    Arrays.fill(lengths, trainer.get(Parameter.DELTA));
  }

  @Override
  void step(int epoch) {
    for (int i = 0; i < weights.length; i++) {
      double sign = Math.signum(gradient[i]);
      double agreement = sign * lastSigns[i];
      double factor = agreement > 0 ? increase : agreement < 0 ? decrease : 1;
      lengths[i] = Math.min(longest, Math.max(SHORTEST, lengths[i] * factor));
      weights[i] -= sign * lengths[i];
      lastSigns[i] = sign;
    }
    evaluate();
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("lengths", lengths);
    state.array("signs", lastSigns);
  }
}
