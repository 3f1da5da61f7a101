package dev.backprop.dynamics;

import dev.backprop.kernel.Rng;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A discrete rule applied to one variable at a time, so that each sees those updated before it. */
final class Asynchronous implements Rule {
  private final Rule rule;
  private final Region region;
  private final int[] order;
  private final double[] proposed;
  private final @Nullable Rng shuffler;

  Asynchronous(Rule rule, Region region, @Nullable Rng shuffler) {
    this.rule = rule;
    this.region = region;
    this.order = IntStream.range(0, region.size()).toArray();
    this.proposed = new double[region.size()];
    this.shuffler = shuffler;
  }

  @Override
  public void apply(double[] state, double[] result) {
    if (shuffler != null) {
      shuffler.shuffle(order);
    }
    System.arraycopy(state, 0, result, 0, state.length);
    boolean changed = true;
    for (int variable : order) {
      if (changed) { // Most threshold units keep their value, and then the proposal still holds.
        rule.apply(result, proposed);
      }
      changed = result[variable] != proposed[variable];
      result[variable] = proposed[variable];
    }
  }

  @Override
  public void jacobian(double[] state, double[][] result) {
    Rule.differences(this, region::width, state, result);
  }

  @Override
  public void observe(double[] state, double[] outputs) {
    rule.observe(state, outputs);
  }

  @Override
  public boolean ends(double[] state) {
    return rule.ends(state);
  }
}
