package dev.backprop.train;

import dev.backprop.util.Vectors;

/**
 * A genetic algorithm on real numbers. The elite live on; each other member is replaced by a child
 * of parents chosen by tournament, crossed and mutated.
 */
final class Breeding extends PopulationSearch {
  private static final int TOURNAMENT = 3;

  /** Mutations run from twice the spread down through this many powers of e. */
  private static final double SCALES = 6;

  private final double crossover;
  private final double mutation;
  private final double[][] children;
  private final double[] childValues;

  Breeding(Problem problem, Trainer<?> trainer) {
    super(problem, trainer);
    int population = trainer.find(Parameter.POPULATION).orElse(50);
    resize(population);
    crossover = trainer.get(Parameter.CROSSOVER);
    mutation = trainer.find(Parameter.MUTATION).orElse(Math.min(0.5, 4.0 / weights.length));
    int elite = (int) Math.ceil(trainer.get(Parameter.ELITE) * population);
    children = new double[Math.max(1, population - elite)][weights.length];
    childValues = new double[children.length];
  }

  @Override
  void breed() {
    if (age == 0) {
      for (double[] member : members) {
        for (int i = 0; i < member.length; i++) {
          member[i] = origin[i] + spread * random.nextGaussian();
        }
      }
      problem.values(members, values);
    } else {
      for (double[] child : children) {
        conceive(child);
      }
      problem.values(children, childValues);
      for (int child = 0; child < children.length; child++) {
        int place = ranking[members.length - 1 - child];
        Vectors.copy(children[child], members[place]);
        values[place] = childValues[child];
      }
    }
    rank();
  }

  private void conceive(double[] child) {
    double[] mother = select();
    Vectors.copy(mother, child);
    if (random.nextDouble() < crossover) {
      double[] father = select();
      // Half the children mix their parents' weights. The others lie on the line through both
      // parents, or beyond, which follows a valley that runs across the axes.
      boolean uniform = random.nextDouble() < 0.5;
      double share = 3 * random.nextDouble() - 1;
      for (int i = 0; i < child.length; i++) {
        child[i] += (uniform ? random.nextInt(2) : share) * (father[i] - mother[i]);
      }
    }
    // A size drawn for each child explores and refines at once, with no schedule to tune.
    double size = 2 * spread * Math.exp(-SCALES * random.nextDouble());
    for (int i = 0; i < child.length; i++) {
      if (random.nextDouble() < mutation) {
        child[i] += size * random.nextGaussian();
      }
    }
  }

  private double[] select() {
    int rank = members.length;
    for (int round = 0; round < TOURNAMENT; round++) {
      rank = Math.min(rank, random.nextInt(members.length));
    }
    return members[ranking[rank]];
  }

  @Override
  boolean isSpent() {
    return false;
  }

  @Override
  int defaultPatience() {
    return 30;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.rows("members", members);
    state.array("values", values);
    rank();
  }
}
