package dev.backprop.model;

import dev.backprop.kernel.Rng;
import dev.backprop.model.Rules.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Grows trees whose leaves take a Newton step on all the outputs, best split first (Friedman,
 * 2001). Each split becomes one rule.
 */
final class RuleTree {
  /** The cases from {@code from} up to {@code to} in the order, and the best way to split them. */
  private static final class Leaf {
    List<Condition> path = List.of();
    int from;
    int to;

    /** The sums of the cases' derivatives, laid out as those are. */
    double[] sums = {};

    double gain;
    @Nullable Condition split;
  }

  /** Added to the curvature of each leaf, so that a few cases cannot move it far. */
  private static final double DAMPING = 1;

  private final RuleLearner plan;
  private final BinnedInputs inputs;
  private final Rules rules;
  private final Rng random;
  private final int outputs;
  private final int[] varying;
  private final int[] counts = new int[BinnedInputs.BINS];
  private final double[] histogram;
  private final double[] lower;

  /** For each case, the slope and the curvature of the loss by each output's sum. */
  private final double[] derivatives;

  private int[] order = {};

  RuleTree(
      RuleLearner plan,
      BinnedInputs inputs,
      Rules rules,
      double[] derivatives,
      int outputs,
      Rng random) {
    this.plan = plan;
    this.inputs = inputs;
    this.rules = rules;
    this.derivatives = derivatives;
    this.outputs = outputs;
    this.random = random;
    varying =
        IntStream.range(0, inputs.bins.length).filter(input -> inputs.cuts(input) > 0).toArray();
    histogram = new double[BinnedInputs.BINS * 2 * outputs];
    lower = new double[2 * outputs];
  }

  /** Fits a tree to the sampled cases, and adds it to the rules and to every case's sums. */
  void grow(int[] sampled, double rate, double[] sums) {
    order = sampled;
    List<Leaf> leaves = new ArrayList<>(List.of(leaf(List.of(), 0, order.length, true)));
    while (leaves.size() < plan.leaves()) {
      Leaf best = leaves.get(0);
      for (Leaf leaf : leaves) {
        best = leaf.gain > best.gain ? leaf : best;
      }
      Condition split = best.split;
      if (split == null) {
        break;
      }
      int middle = partition(order, best.from, best.to, split);
      boolean goesOn = leaves.size() + 1 < plan.leaves();
      Leaf down = leaf(plus(best.path, split, false), best.from, middle, goesOn);
      Leaf up = leaf(plus(best.path, split, true), middle, best.to, goesOn);
      leaves.add(leaves.indexOf(best), down);
      leaves.set(leaves.indexOf(best), up);
    }
    int[] all = new int[sums.length / outputs];
    Arrays.setAll(all, i -> i);
    rules.add(List.of(), record(leaves, 0, all, 0, all.length, rate, sums));
  }

  /**
   * Adds the subtree of these leaves, which are in order, and returns the value of the first. A
   * split's rule is what the first leaf above it adds to the first leaf below it.
   */
  private double[] record(
      List<Leaf> leaves, int depth, int[] cases, int from, int to, double rate, double[] sums) {
    Leaf first = leaves.get(0);
    if (leaves.size() == 1) {
      double[] value = new double[outputs];
      Arrays.setAll(value, o -> -rate * first.sums[2 * o] / (first.sums[2 * o + 1] + DAMPING));
      for (int i = from; i < to; i++) {
        for (int o = 0; o < outputs; o++) {
          sums[cases[i] * outputs + o] += value[o];
        }
      }
      return value;
    }
    int count = 1;
    while (!leaves.get(count).path.get(depth).above()) {
      count++;
    }
    int middle = partition(cases, from, to, first.path.get(depth));
    List<Leaf> upper = leaves.subList(count, leaves.size());
    double[] down = record(leaves.subList(0, count), depth + 1, cases, from, middle, rate, sums);
    double[] up = record(upper, depth + 1, cases, middle, to, rate, sums);
    Arrays.setAll(up, o -> up[o] - down[o]);
    rules.add(upper.get(0).path.subList(0, depth + 1), up);
    return down;
  }

  private static List<Condition> plus(List<Condition> path, Condition split, boolean above) {
    List<Condition> longer = new ArrayList<>(path);
    longer.add(new Condition(split.input(), split.cut(), above));
    return longer;
  }

  /** Puts the cases below the cut first, and returns where the others start. */
  private int partition(int[] cases, int from, int to, Condition split) {
    byte[] bins = inputs.bins[split.input()];
    int cut = split.cut();
    int middle = from;
    for (int i = from; i < to; i++) {
      int index = cases[i];
      cases[i] = cases[middle];
      cases[middle] = index;
      middle += (bins[index] & 0xFF) <= cut ? 1 : 0;
    }
    return middle;
  }

  private Leaf leaf(List<Condition> path, int from, int to, boolean maySplit) {
    Leaf leaf = new Leaf();
    leaf.path = path;
    leaf.from = from;
    leaf.to = to;
    leaf.sums = new double[2 * outputs];
    for (int i = from; i < to; i++) {
      add(derivatives, order[i], leaf.sums, 0);
    }
    if (maySplit && to - from >= 2 * plan.fewestCases()) {
      random.shuffle(varying);
      int tried = (int) Math.ceil(plan.inputShare() * varying.length);
      for (int i = 0; i < tried; i++) {
        tally(leaf, varying[i]);
        seekSplit(leaf, varying[i]);
      }
    }
    return leaf;
  }

  private void add(double[] source, int sourceRow, double[] sums, int row) {
    int width = 2 * outputs;
    for (int i = 0; i < width; i += 2) {
      sums[row * width + i] += source[sourceRow * width + i];
      sums[row * width + i + 1] += source[sourceRow * width + i + 1];
    }
  }

  private void tally(Leaf leaf, int input) {
    Arrays.fill(counts, 0, inputs.cuts(input) + 1, 0);
    Arrays.fill(histogram, 0, (inputs.cuts(input) + 1) * 2 * outputs, 0);
    byte[] bins = inputs.bins[input];
    for (int i = leaf.from; i < leaf.to; i++) {
      int bin = bins[order[i]] & 0xFF;
      counts[bin]++;
      add(derivatives, order[i], histogram, bin);
    }
  }

  /**
   * A leaf lowers the loss by {@code slope^2 / (curvature + DAMPING) / 2}. A threshold that is not
   * yet a unit is worth the less, the fewer units are left.
   */
  private void seekSplit(Leaf leaf, int input) {
    double novelty = Math.sqrt(Math.max(0, 1 - rules.thresholds() / (double) plan.thresholds()));
    double[] total = leaf.sums;
    double whole = 0;
    for (int i = 0; i < total.length; i += 2) {
      whole += total[i] * total[i] / (total[i + 1] + DAMPING);
    }
    Arrays.fill(lower, 0);
    int count = 0;
    for (int cut = 0; cut < inputs.cuts(input); cut++) {
      boolean known = rules.hasThreshold(input, cut);
      if (counts[cut] > 0) {
        count += counts[cut];
        add(histogram, cut, lower, 0);
      } else if (!known) {
        continue;
      }
      if (leaf.to - leaf.from - count < plan.fewestCases()) {
        return;
      }
      if (count >= plan.fewestCases()) {
        double gain = (halves(total) - whole) * (known ? 1 : novelty);
        if (gain > leaf.gain) {
          leaf.gain = gain;
          leaf.split = new Condition(input, known ? cut : middleOfGap(cut), true);
        }
      }
    }
  }

  private double halves(double[] total) {
    double sum = 0;
    for (int i = 0; i < total.length; i += 2) {
      double slope = total[i] - lower[i];
      sum += lower[i] * lower[i] / (lower[i + 1] + DAMPING);
      sum += slope * slope / (total[i + 1] - lower[i + 1] + DAMPING);
    }
    return sum;
  }

  /** Of the cuts from this one up that split the leaf's cases alike, the middle one. */
  private int middleOfGap(int cut) {
    int next = cut + 1;
    while (counts[next] == 0) {
      next++;
    }
    return (cut + next - 1) / 2;
  }
}
