package dev.backprop.toolbox;

import dev.backprop.kernel.Rng;
import dev.backprop.train.Objective;
import dev.backprop.train.Stepwise;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The trainers that apply each weight's learning function: {@code trainb} to all cases at once,
 * {@code trainc} to each in turn, {@code trainr} to each in random order, and {@code trains} to
 * each time step.
 */
final class RuleSteps implements Stepwise {
  private final Objective performance;
  private final LearningRules learner;
  private final List<int[]> groups;
  private final boolean shuffled;
  private final Rng random;

  RuleSteps(
      String trainFcn,
      Objectives objectives,
      Objective performance,
      Objectives.Mask training,
      RandomGenerator seeds) {
    this.performance = performance;
    learner = new LearningRules(objectives);
    shuffled = trainFcn.equals("trainr");
    random = new Rng(shuffled ? seeds.nextLong() : 0);
    int cases = objectives.arranged.cases;
    groups =
        IntStream.range(0, objectives.arranged.columns())
            .filter(column -> training.has(0, column))
            .boxed()
            .collect(
                Collectors.groupingBy(
                    column ->
                        switch (trainFcn) {
                          case "trainb" -> 0;
                          case "trains" -> column / cases;
                          default -> column % cases;
                        },
                    TreeMap::new,
                    Collectors.toList()))
            .values()
            .stream()
            .map(group -> group.stream().mapToInt(Integer::intValue).toArray())
            .toList();
  }

  static boolean isTrainer(String name) {
    return List.of("trainb", "trainc", "trainr", "trains").contains(name);
  }

  @Override
  public int size() {
    return performance.size();
  }

  @Override
  public double value(double[] weights) {
    return performance.value(weights);
  }

  @Override
  public Steps steps(double[] first, Plan plan) {
    double[] weights = first.clone();
    int[] order = new int[groups.size()];
    Arrays.setAll(order, index -> index);
    return new Steps() {
      @Override
      public double epoch(long epoch, DoubleUnaryOperator rateAt) {
        if (shuffled) {
          random.shuffle(order);
        }
        for (int index : order) {
          learner.learn(weights, groups.get(index));
        }
        return value(weights);
      }

      @Override
      public void readWeights(double[] copy) {
        System.arraycopy(weights, 0, copy, 0, weights.length);
      }

      @Override
      public double[] state() {
        return weights.clone();
      }

      @Override
      public void restore(double[] state) {
        System.arraycopy(state, 0, weights, 0, weights.length);
      }
    };
  }
}
