package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Which cases train a net, which stop its training and which test it. Indices count from 0. */
public final class Division {
  private final int[] train;
  private final int[] validation;
  private final int[] test;

  private Division(int[] train, int[] validation, int[] test) {
    this.train = train;
    this.validation = validation;
    this.test = test;
  }

  /**
   * Divides {@code count} cases by {@code dividerand}, {@code divideblock}, {@code divideint},
   * {@code divideind} or {@code dividetrain}. With no function, every case trains.
   */
  public static Division of(Fcn divideFcn, int count, RandomGenerator random) {
    require(count >= 0, "the number of cases must not be negative", count);
    int[] inOrder = IntStream.range(0, count).toArray();
    return switch (divideFcn.name()) {
      case "", "dividetrain" -> new Division(inOrder, new int[0], new int[0]);
      case "dividerand" -> cut(permutation(count, random), sizes(divideFcn, count));
      case "divideblock" -> cut(inOrder, sizes(divideFcn, count));
      case "divideint" -> interleaved(count, sizes(divideFcn, count));
      case "divideind" ->
          new Division(
              divideFcn.indices("trainInd", count),
              divideFcn.indices("valInd", count),
              divideFcn.indices("testInd", count));
      default ->
          throw new BadInputException(
              "the division function '"
                  + divideFcn.name()
                  + "' is not supported; dividerand, divideblock, divideint, divideind and"
                  + " dividetrain are");
    };
  }

  /** The ratios need not add up to 1. Validation and test are rounded; training gets the rest. */
  private static int[] sizes(Fcn fcn, int count) {
    double total = 0;
    for (String name : new String[] {"trainRatio", "valRatio", "testRatio"}) {
      require(fcn.number(name) >= 0, name + " must not be negative", fcn.number(name));
      total += fcn.number(name);
    }
    require(total > 0 && Double.isFinite(total), "the sum of the ratios must be positive", total);
    int validation = (int) Math.round(fcn.number("valRatio") / total * count);
    int test =
        (int) Math.min(count - validation, Math.round(fcn.number("testRatio") / total * count));
    return new int[] {count - validation - test, validation, test};
  }

  /** MATLAB's {@code randperm}: the order that sorts {@code rand(1, count)}. */
  private static int[] permutation(int count, RandomGenerator random) {
    double[] draws = new double[count];
    Arrays.setAll(draws, i -> random.nextDouble());
    return IntStream.range(0, count)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> draws[i]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private static Division cut(int[] order, int[] sizes) {
    int held = sizes[0] + sizes[1];
    return new Division(
        Arrays.stream(order, 0, sizes[0]).sorted().toArray(),
        Arrays.stream(order, sizes[0], held).sorted().toArray(),
        Arrays.stream(order, held, order.length).sorted().toArray());
  }

  /** Each case in turn goes to the set that is furthest behind its share. */
  private static Division interleaved(int count, int[] sizes) {
    int[][] sets = {new int[sizes[0]], new int[sizes[1]], new int[sizes[2]]};
    int[] filled = new int[3];
    for (int index = 0; index < count; index++) {
      int chosen = 0;
      long furthest = Long.MIN_VALUE;
      for (int set = 0; set < 3; set++) {
        long behind = (index + 1L) * sizes[set] - (long) filled[set] * count;
        if (filled[set] < sizes[set] && behind > furthest) {
          furthest = behind;
          chosen = set;
        }
      }
      sets[chosen][filled[chosen]++] = index;
    }
    return new Division(sets[0], sets[1], sets[2]);
  }

  /** The same division, with the validation cases among those that train. */
  Division withoutValidation() {
    int[] both =
        IntStream.concat(Arrays.stream(train), Arrays.stream(validation)).sorted().toArray();
    return new Division(both, new int[0], test);
  }

  public int[] train() {
    return train.clone();
  }

  public int[] validation() {
    return validation.clone();
  }

  public int[] test() {
    return test.clone();
  }
}
