package dev.backprop.train;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A setting of a {@link Trainer}, with its valid values. Each has a name for {@code --set}, and
 * also answers to its name in MATLAB's toolbox.
 */
public final class Parameter<T> {
  /** The most epochs, counting those of a run that is resumed. */
  public static final Parameter<Integer> EPOCHS = whole(Range.NOT_NEGATIVE, "epochs");

  /** Stop once the training loss is this low. */
  public static final Parameter<Double> GOAL = number(Range.ANY, "goal");

  /** Stop after this many seconds. */
  public static final Parameter<Double> TIME = number(Range.LIMIT, "time");

  /** Stop after this many epochs with a validation loss above its best; 0 never stops. */
  public static final Parameter<Integer> PATIENCE =
      whole(Range.NOT_NEGATIVE, "patience", "max_fail");

  /** Stop once the loss has stayed within this fraction of itself for ten epochs; 0 never stops. */
  public static final Parameter<Double> TOLERANCE = number(Range.FRACTION, "tolerance");

  /** Stop once the gradient is this short. */
  public static final Parameter<Double> MIN_GRADIENT = number(Range.NOT_NEGATIVE, "min_grad");

  /** Adds this times the sum of the squared weights, but not biases, to the loss. */
  public static final Parameter<Double> L2 = number(Range.NOT_NEGATIVE, "l2");

  /** The learning rate. */
  public static final Parameter<Double> RATE = number(Range.POSITIVE, "rate", "lr");

  /** How much of the last step carries over; Adam's beta1. */
  public static final Parameter<Double> MOMENTUM =
      number(Range.FRACTION, "momentum", "mc", "beta1");

  /** Multiplies an adaptive rate after the loss fell. */
  public static final Parameter<Double> RATE_INCREASE = number(Range.AT_LEAST_ONE, "lr_inc");

  /** Multiplies an adaptive rate after a step was undone. */
  public static final Parameter<Double> RATE_DECREASE = number(Range.SHRINKING, "lr_dec");

  /** An adaptive-rate step is undone if it multiplies the loss by more than this. */
  public static final Parameter<Double> MAX_RISE = number(Range.AT_LEAST_ONE, "max_perf_inc");

  /** Rprop's first step. */
  public static final Parameter<Double> DELTA = number(Range.POSITIVE, "delta0");

  /** Multiplies a weight's Rprop step while its gradient keeps its sign. */
  public static final Parameter<Double> DELTA_INCREASE = number(Range.AT_LEAST_ONE, "delt_inc");

  /** Multiplies a weight's Rprop step when its gradient flips. */
  public static final Parameter<Double> DELTA_DECREASE = number(Range.SHRINKING, "delt_dec");

  /** Rprop's longest step. */
  public static final Parameter<Double> DELTA_MAX = number(Range.POSITIVE, "deltamax");

  /** The line search. The toolbox's srchbac backtracks, and its others are taken as Wolfe. */
  public static final Parameter<StepRule> SEARCH =
      new Parameter<>(StepRule.class, Range.ANY, "search", "searchFcn");

  /** A line search's step must give this fraction of the fall that the slope promises. */
  public static final Parameter<Double> SUFFICIENT_FALL = number(Range.SHRINKING, "alpha");

  /** A Wolfe search ends once the slope is this fraction of what it was. */
  public static final Parameter<Double> FLATNESS = number(Range.SHRINKING, "beta");

  /** How many past steps L-BFGS remembers. */
  public static final Parameter<Integer> MEMORY = whole(Range.POSITIVE, "memory");

  /** The distance over which scaled conjugate gradient measures the curvature. */
  public static final Parameter<Double> SIGMA = number(Range.POSITIVE, "sigma");

  /** Scaled conjugate gradient's first damping. */
  public static final Parameter<Double> LAMBDA = number(Range.POSITIVE, "lambda");

  /** Levenberg-Marquardt's first damping. */
  public static final Parameter<Double> MU = number(Range.POSITIVE, "mu");

  /** Multiplies the damping after a step that lowered the loss. */
  public static final Parameter<Double> MU_DECREASE = number(Range.SHRINKING, "mu_dec");

  /** Multiplies the damping after a step that did not. */
  public static final Parameter<Double> MU_INCREASE = number(Range.GROWING, "mu_inc");

  /** Stop once the damping is above this. */
  public static final Parameter<Double> MU_MAX = number(Range.POSITIVE, "mu_max");

  /** Whether the damping falls only as far as a step's gain matched the linear model's promise. */
  public static final Parameter<Boolean> GAIN_RATIO = flag("gain_ratio");

  /**
   * Whether the damping, or a quasi-Newton method's first curvature, is measured against the
   * problem's own curvature, so that the units of the loss do not matter.
   */
  public static final Parameter<Boolean> RELATIVE = flag("relative");

  /**
   * Whether trainbr's priors start weak and tighten slowly, and its noise is estimated by
   * generalised cross-validation. The first guards against underfitting, the second overfitting.
   */
  public static final Parameter<Boolean> CAUTIOUS = flag("cautious");

  /** Which weights of a network share a prior in trainbr; automatically, by input. */
  public static final Parameter<Priors> PRIORS = new Parameter<>(Priors.class, Range.ANY, "priors");

  /** The epochs between trainbr's estimates of its priors. */
  public static final Parameter<Integer> REESTIMATE = whole(Range.POSITIVE, "reestimate");

  /** The cases in each step. With at least as many as there are, it is batch descent. */
  public static final Parameter<Integer> BATCH = whole(Range.POSITIVE, "batch");

  /** How much of Adam's mean squared gradient carries over. */
  public static final Parameter<Double> BETA2 = number(Range.SHRINKING, "beta2");

  /** What Adam adds to the root of the mean squared gradient. */
  public static final Parameter<Double> EPSILON = number(Range.SHRINKING, "epsilon", "eps");

  /** Each step multiplies the weights, but not the biases, by {@code 1 - rate decay}. */
  public static final Parameter<Double> DECAY = number(Range.NOT_NEGATIVE, "decay", "weight_decay");

  /** The chance that a hidden unit is left out of a case. */
  public static final Parameter<Double> DROPOUT = number(Range.FRACTION, "dropout");

  /** How the rate changes. */
  public static final Parameter<Schedule> SCHEDULE =
      new Parameter<>(Schedule.class, Range.ANY, "schedule");

  /** The fraction of the schedule over which the rate first rises from 0. */
  public static final Parameter<Double> WARMUP = number(Range.FRACTION, "warmup");

  /** The epochs that the schedule spans; automatically, all of them. */
  public static final Parameter<Integer> SPAN = whole(Range.POSITIVE, "span");

  /** Whether each epoch visits the cases in a fresh random order. */
  public static final Parameter<Boolean> SHUFFLE = flag("shuffle");

  /** How many of the last cases stay out of the shuffle, and end each epoch in order. */
  public static final Parameter<Integer> KEEP_LAST = whole(Range.NOT_NEGATIVE, "keep_last");

  /** The candidates in each generation. */
  public static final Parameter<Integer> POPULATION = whole(Range.POPULATION, "population");

  /** The standard deviation of the first generation around the first weights. */
  public static final Parameter<Double> SPREAD = number(Range.POSITIVE, "spread", "sigma");

  /** Stop after the generation that brings the evaluations to this many. */
  public static final Parameter<Double> EVALUATIONS = number(Range.LIMIT, "evaluations");

  /** The fraction of a generation, its best, that lives on unchanged. */
  public static final Parameter<Double> ELITE = number(Range.FRACTION, "elite");

  /** The chance that a child has two parents. */
  public static final Parameter<Double> CROSSOVER = number(Range.CHANCE, "crossover");

  /** The chance that each of a child's weights mutates. */
  public static final Parameter<Double> MUTATION = number(Range.CHANCE, "mutation");

  /** Start afresh after this many generations without progress; 0 never does. */
  public static final Parameter<Integer> RESTART = whole(Range.NOT_NEGATIVE, "restart");

  /** Multiplies the population of CMA-ES at each restart, up to 16 times its first size. */
  public static final Parameter<Double> GROWTH = number(Range.AT_LEAST_ONE, "growth");

  /** Whether CMA-ES learns only each weight's own variance; automatically, above 500 weights. */
  public static final Parameter<Boolean> DIAGONAL = flag("diagonal");

  private final Class<T> type;
  private final Range range;
  private final List<String> names;

  private Parameter(Class<T> type, Range range, String... names) {
    this.type = type;
    this.range = range;
    this.names = List.of(names);
  }

  private static Parameter<Double> number(Range range, String... names) {
    return new Parameter<>(Double.class, range, names);
  }

  private static Parameter<Integer> whole(Range range, String... names) {
    return new Parameter<>(Integer.class, range, names);
  }

  private static Parameter<Boolean> flag(String name) {
    return new Parameter<>(Boolean.class, Range.ANY, name);
  }

  public String name() {
    return names.get(0);
  }

  /** Its name, and then its other names. */
  public List<String> names() {
    return names;
  }

  boolean answersTo(String name) {
    for (String own : names) {
      if (Naming.fold(own).equals(Naming.fold(name))) {
        return true;
      }
    }
    return false;
  }

  T cast(Object value) {
    return type.cast(value);
  }

  T checked(T value) {
    if (value instanceof Number number && !range.holds(number.doubleValue())) {
      require(false, name() + " must be " + range.rule, value);
    }
    return cast(value);
  }

  T parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (type == Boolean.class) {
      boolean yes = List.of("true", "yes", "on", "1").contains(word);
      boolean no = List.of("false", "no", "off", "0").contains(word);
      require(yes || no, name() + " must be true or false", "'" + text + "'");
      return cast(yes);
    }
    if (type.isEnum()) {
      return choice(word);
    }
    try {
      if (type == Integer.class) {
        return checked(cast(new BigDecimal(word).intValueExact()));
      }
      return checked(
          cast(
              switch (word) {
                case "inf", "infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> new BigDecimal(word).doubleValue();
              }));
    } catch (NumberFormatException | ArithmeticException e) {
      String kind =
          type == Integer.class ? "a whole number below 2^31" : "a number, such as 0.5 or 1e-3";
      throw new BadInputException(name() + " must be " + kind + ", but was '" + text + "'", e);
    }
  }

  private T choice(String word) {
    if (type == StepRule.class && word.startsWith("srch")) {
      return cast(word.equals("srchbac") ? StepRule.BACKTRACK : StepRule.WOLFE);
    }
    for (T choice : type.getEnumConstants()) {
      if (choice.toString().equalsIgnoreCase(word)) {
        return choice;
      }
    }
    String choices = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    throw new BadInputException(name() + " must be one of " + choices + ", but was '" + word + "'");
  }

  @Override
  public String toString() {
    return name();
  }

  /** Valid numbers, from the lowest to the highest. NaN is in no range. */
  private enum Range {
    ANY("a number", Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
    LIMIT("at least 0", 0, Double.POSITIVE_INFINITY),
    NOT_NEGATIVE("finite and at least 0", 0, Double.MAX_VALUE),
    POSITIVE("finite and above 0", Double.MIN_VALUE, Double.MAX_VALUE),
    CHANCE("from 0 to 1", 0, 1),
    FRACTION("at least 0 and below 1", 0, Math.nextDown(1.0)),
    SHRINKING("strictly between 0 and 1", Double.MIN_VALUE, Math.nextDown(1.0)),
    AT_LEAST_ONE("finite and at least 1", 1, Double.MAX_VALUE),
    GROWING("finite and at least 1.01", 1.01, Double.MAX_VALUE),
    POPULATION("from 4 to 100,000", 4, 1e5);

    private final String rule;
    private final double lowest;
    private final double highest;

    Range(String rule, double lowest, double highest) {
      this.rule = rule;
      this.lowest = lowest;
      this.highest = highest;
    }

    boolean holds(double value) {
      return value >= lowest && value <= highest;
    }
  }
}
