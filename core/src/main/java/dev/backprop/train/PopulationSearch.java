package dev.backprop.train;

import dev.backprop.kernel.Rng;
import dev.backprop.util.Vectors;
import java.util.List;

/**
 * A search by generations of candidates, which needs no gradient. Its weights are the best of the
 * last generation. A generation's draws depend only on the seed and its number, and are made before
 * any is evaluated, so threads cannot change them.
 */
abstract class PopulationSearch extends Search {
  final Rng random = new Rng(0);
  final double spread;

  /** Where every start is centred. */
  final double[] origin;

  double[][] members = {};
  double[] values = {};

  /** The members' indices, from the best to the worst. */
  int[] ranking = {};

  /** The generations since the last start, and the starts before it. */
  int age;

  int restarts;

  private final Trainer<?> trainer;
  private final int restartAfter;
  private double record = Double.POSITIVE_INFINITY;
  private int recordAge;

  PopulationSearch(Problem problem, Trainer<?> trainer) {
    super(problem);
    this.trainer = trainer;
    spread = trainer.get(Parameter.SPREAD);
    restartAfter = trainer.find(Parameter.RESTART).orElse(-1);
    origin = weights.clone();
  }

  /** Makes and evaluates a generation, which is the first of a start when the age is 0. */
  abstract void breed();

  /** Whether this start has collapsed, so that it can go no further. */
  abstract boolean isSpent();

  /** How many generations without progress end a start, unless the user says. */
  abstract int defaultPatience();

  final void resize(int population) {
    if (population != members.length) {
      Limits.requireVectors(trainer, weights.length, 2.0 * population, "use a smaller population");
      members = new double[population][weights.length];
      values = new double[population];
      ranking = new int[population];
    }
  }

  @Override
  final void begin() {
    double value = problem.value(weights);
    loss = Double.isNaN(value) ? Double.POSITIVE_INFINITY : value;
  }

  @Override
  final void step(int epoch) {
    random.reseed(Rng.derive(problem.seed, epoch));
    breed();
    age++;
    loss = values[ranking[0]];
    Vectors.copy(members[ranking[0]], weights);
    if (loss < record) {
      record = loss;
      recordAge = age;
    }
    int patience = restartAfter >= 0 ? restartAfter : defaultPatience();
    if (isSpent() || (patience > 0 && age - recordAge >= patience)) {
      age = 0;
      recordAge = 0;
      record = Double.POSITIVE_INFINITY;
      restarts++;
    }
  }

  /** Sorts the members by their values, stably. The library would allocate in each generation. */
  final void rank() {
    for (int member = 0; member < ranking.length; member++) {
      int low = 0;
      int high = member;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (values[ranking[middle]] <= values[member]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      System.arraycopy(ranking, low, ranking, low + 1, member - low);
      ranking[low] = member;
    }
  }

  /** A candidate that overflows only ranks last. */
  @Override
  final boolean hasDiverged(int epoch) {
    return false;
  }

  @Override
  void exchange(State state) {
    super.exchange(state);
    state.array("origin", origin);
    age = state.count("age", age);
    restarts = state.count("restarts", restarts);
    record = state.number("record", record);
    recordAge = state.count("record.age", recordAge);
  }

  @Override
  final List<String> details() {
    return List.of("evaluations", "restarts");
  }

  @Override
  final double detail(int index) {
    return index == 0 ? (double) problem.evaluations : restarts;
  }
}
