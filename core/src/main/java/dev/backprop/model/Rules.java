package dev.backprop.model;

import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A sum of rules, each of which adds to the outputs where all of its conditions hold, and the
 * network that computes it (Sethi, 1990). The first layer has a unit for each threshold, which
 * rises from 0 to 1 across it. The second has one for each rule, {@code relu(conditions met -
 * conditions + 1)}.
 */
final class Rules {
  /** That an input is above one of its cuts, or that it is not. */
  record Condition(int input, int cut, boolean above) implements Comparable<Condition> {
    int threshold() {
      return input * BinnedInputs.BINS + cut;
    }

    @Override
    public int compareTo(Condition other) {
      int order = Integer.compare(threshold(), other.threshold());
      return order != 0 ? order : Boolean.compare(above, other.above);
    }
  }

  private final BinnedInputs inputs;
  private final double[] constant;
  private final Map<Integer, Integer> unitOfThreshold = new LinkedHashMap<>();
  private final Map<List<Condition>, double[]> effects = new LinkedHashMap<>();
  private final boolean[][] used;

  Rules(BinnedInputs inputs, int outputs) {
    this.inputs = inputs;
    constant = new double[outputs];
    used = new boolean[inputs.bins.length][BinnedInputs.BINS];
  }

  int count() {
    return effects.size();
  }

  int thresholds() {
    return unitOfThreshold.size();
  }

  boolean hasThreshold(int input, int cut) {
    return used[input][cut];
  }

  /** Adds {@code effect} to the outputs where the conditions hold. */
  void add(List<Condition> conditions, double[] effect) {
    List<Condition> key = new ArrayList<>(conditions);
    key.sort(null);
    for (Condition condition : key) {
      unitOfThreshold.putIfAbsent(condition.threshold(), unitOfThreshold.size());
      used[condition.input][condition.cut] = true;
    }
    double[] sum =
        key.isEmpty() ? constant : effects.computeIfAbsent(key, k -> new double[effect.length]);
    for (int output = 0; output < sum.length; output++) {
      sum[output] += effect[output];
    }
  }

  Network network(Activation output) {
    return network(
        output,
        inputs.bins.length,
        Math.max(1, thresholds()),
        Math.max(1, count()),
        constant.length);
  }

  /** Of so many inputs, thresholds, rules and outputs. */
  static Network network(Activation output, int... sizes) {
    return Network.feedforward(List.of(Activation.SATLIN, Activation.RELU, output), sizes);
  }

  double[] weights(Network network) {
    double[] weights = new double[network.weightCount()];
    Block steps = network.blocks().get(0);
    Block rules = network.blocks().get(1);
    Block sums = network.blocks().get(2);
    unitOfThreshold.forEach(
        (threshold, unit) -> {
          int input = threshold / BinnedInputs.BINS;
          double below = inputs.below[input][threshold % BinnedInputs.BINS];
          double gap = inputs.above[input][threshold % BinnedInputs.BINS] - below;
          // It rises over the middle of the gap, so that rounding leaves both sides exact.
          weights[steps.weightIndex(input, unit)] = 1.25 / gap;
          weights[steps.biasIndex(unit)] = -1.25 * below / gap - 0.125;
        });
    int rule = 0;
    for (Map.Entry<List<Condition>, double[]> entry : effects.entrySet()) {
      weights[rules.biasIndex(rule)] = 1;
      for (Condition condition : entry.getKey()) {
        int unit = unitOfThreshold.getOrDefault(condition.threshold(), 0);
        weights[rules.weightIndex(unit, rule)] += condition.above ? 1 : -1;
        weights[rules.biasIndex(rule)] -= condition.above ? 1 : 0;
      }
      System.arraycopy(entry.getValue(), 0, weights, sums.weightIndex(rule++, 0), constant.length);
    }
    System.arraycopy(constant, 0, weights, sums.biasIndex(0), constant.length);
    return weights;
  }
}
