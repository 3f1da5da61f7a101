package dev.backprop.series;

import dev.backprop.kernel.Rng;
import dev.backprop.model.Member;
import dev.backprop.net.Init;
import dev.backprop.net.Runner;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Result;
import dev.backprop.train.Stop;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.ArrayList;
import java.util.List;

/** Chooses the lags of a forecaster's networks, and fits them. */
final class Autoregressions {
  /** The fewest windows from which the user's own lags are learned. */
  static final int LEAST_WINDOWS = 3;

  /** Unasked, a linear network needs this many windows, and a tanh one the second number. */
  private static final int LINEAR_WINDOWS = 15;

  private static final int TANH_WINDOWS = 60;

  /** The latest windows that are learned from. */
  private static final int MAX_WINDOWS = 20_000;

  private static final int MAX_ORDER = 16;

  /** Unasked, no network is fitted whose iteration takes more multiplications than this. */
  private static final double MAX_WORK = 1e9;

  /** Networks that learn from so many windows differ little, so fewer of them are needed. */
  private static final int MANY_WINDOWS = 3_000;

  private static final int NETWORKS = 5;
  private static final int NETWORKS_OF_MANY_WINDOWS = 2;
  private static final int ITERATIONS = 48;

  // One over the prior variance of a hidden weight, and of the skip from the newest value or
  // change.
  private static final double HIDDEN_PRIOR = 3;
  private static final double LEVEL_PRIOR = 1;
  private static final double CHANGE_PRIOR = 8;

  /** A free run that strays this many deviations from the mean has run away. */
  private static final double RUNAWAY = 10;

  private final Plan plan;
  private final Scales scales;
  private final List<Signals> levels;
  private final Changes changes;
  private final List<Integer> seasons;

  Autoregressions(Plan plan, Scales scales, List<Signals> runs, List<Profile> profiles) {
    this.plan = plan;
    this.scales = scales;
    levels = Signals.stretches(runs);
    changes = new Changes(levels, scales.targets());
    seasons =
        profiles.stream()
            .flatMap(profile -> profile.seasons.stream())
            .map(season -> (int) Math.round(season))
            .distinct()
            .limit(3)
            .toList();
  }

  /** A family's members: none if the series is too short for it, or if they all run away. */
  List<Member> fit(Family family) {
    List<Signals> stretches = family.readsChanges() ? changes.stretches : levels;
    List<Member> members = new ArrayList<>();
    Lags lags = lags(family, stretches);
    if (lags.count() == 0) {
      return members;
    }
    Lags inputLags =
        plan.inputLags != null
            ? plan.inputLags
            : Lags.range(0, scales.encoding().width() > 4 ? 1 : Math.min(6, order(stretches) + 2));
    Narx linear = new Narx(scales.encoding().width(), scales.targets(), inputLags, lags, 0, true);
    List<Signals> latest = Signals.latest(stretches, linear.memory(), MAX_WINDOWS);
    int windows = Signals.windows(latest, linear.memory());
    int hidden =
        family.isLinear()
            ? 0
            : plan.hidden != null
                ? plan.hidden
                : windows < 400 ? 4 : windows < MANY_WINDOWS ? 6 : 8;
    Narx shape =
        new Narx(linear.inputs(), linear.outputs(), inputLags, lags, hidden, !plan.isOnline());
    if (!isWorthFitting(family, shape, windows)) {
      return members;
    }
    NarxFit fit =
        new NarxFit(
            shape,
            latest,
            new LagPrior(family.readsChanges() ? CHANGE_PRIOR : LEVEL_PRIOR, seasons));
    int usual = plan.isOnline() ? 1 : windows < MANY_WINDOWS ? NETWORKS : NETWORKS_OF_MANY_WINDOWS;
    int count = family.isLinear() ? 1 : plan.networks != null ? plan.networks : usual;
    for (int i = 0; i < count; i++) {
      double[] weights =
          train(fit, shape, family, Rng.derive(plan.seed, family.stream * count + i));
      Member member =
          family.readsChanges()
              ? scales.member(
                  Changes.ofLevels(shape).closedLoop(), changes.weightsOfLevels(shape, weights))
              : scales.member(shape.closedLoop(), weights);
      if (!runsAway(member)) {
        members.add(member);
      }
    }
    return members;
  }

  private boolean isWorthFitting(Family family, Narx shape, int windows) {
    boolean asked =
        plan.hidden != null || plan.trainer != null || (plan.lags != null && family.isLinear());
    double weights = (shape.taps() + 1.0) * (shape.hidden() + shape.outputs());
    return asked
        ? windows >= LEAST_WINDOWS
        : windows >= (family.isLinear() ? LINEAR_WINDOWS : TANH_WINDOWS)
            && weights * weights * (windows * shape.outputs() + weights) <= MAX_WORK;
  }

  private double[] train(NarxFit fit, Narx shape, Family family, long seed) {
    Trainer<? super LeastSquares> trainer = plan.trainer;
    if (trainer == null) {
      return shape.hidden() == 0
          ? fit.start(seed)
          : fit.refine(fit.openLoop(), fit.start(seed), ITERATIONS, true);
    }
    NetworkObjective objective = fit.openLoop();
    double[] start = shape.skip() ? fit.start(seed) : Init.GLOROT.draw(shape.overWindows(), seed);
    if (plan.goal > 0) {
      double gain =
          scales.decoders().get(0).scale().gain() * (family.readsChanges() ? changes.gain(0) : 1);
      trainer = trainer.with(Parameter.GOAL, plan.goal * gain * gain / objective.residualCount());
    }
    Training training = Training.of(trainer, objective).seed(seed);
    if (trainer.has(Parameter.L2)
        && !trainer.has(Parameter.PRIORS)
        && trainer.get(Parameter.L2) == 0) {
      training.penalty(fit.penalty(shape, objective, objective.value(start)));
    }
    Result result = training.run(start);
    // The online predictor's last weights are those that lean toward the present.
    return plan.isOnline() && result.stop() != Stop.DIVERGED
        ? result.lastWeights()
        : result.weights();
  }

  private Lags lags(Family family, List<Signals> stretches) {
    Lags given = plan.lags;
    if (given != null) {
      // A change at lag k reads the values at k and k + 1, and is added to that at lag 1.
      List<Integer> steps = given.steps();
      return family.readsChanges()
          ? new Lags(
              steps.stream().filter(lag -> steps.contains(1) && steps.contains(lag + 1)).toList())
          : given;
    }
    Lags lags = Lags.range(1, order(stretches));
    int all = Signals.windows(stretches, 0);
    for (int season : seasons) {
      Lags more = lags.and(Lags.of(Math.max(1, season - 1), season, season + 1));
      lags = Signals.windows(stretches, season + 1) >= all / 3 ? more : lags;
      for (int back = 2;
          back <= 3 && Signals.windows(stretches, back * season + 1) >= all * 0.7;
          back++) {
        lags = lags.and(Lags.of(back * season, back * season + 1));
      }
    }
    return lags;
  }

  /** The order of the linear autoregression with the least AIC; of several targets, the highest. */
  private int order(List<Signals> stretches) {
    int count = Signals.windows(stretches, 0);
    int longest = stretches.stream().mapToInt(Signals::length).max().orElse(0);
    int highest = Math.max(1, Math.min(MAX_ORDER, Math.min(count / 8, longest / 3)));
    int order = Math.min(2, highest);
    for (int i = 0; i < scales.targets(); i++) {
      int target = i;
      List<double[]> columns = stretches.stream().map(part -> part.column(target)).toList();
      Levinson predictor = new Levinson(Statistics.autocovariance(columns, highest));
      double least = Double.POSITIVE_INFINITY;
      while (predictor.variance() > 0 && predictor.grow()) {
        double criterion = count * Math.log(predictor.variance()) + 2.0 * predictor.order();
        if (criterion < least) {
          least = criterion;
          order = Math.max(order, predictor.order());
        }
      }
    }
    return order;
  }

  /** Whether a member, left to itself at the end of the data, leaves their range far behind. */
  private boolean runsAway(Member member) {
    int memory = member.network().memory();
    Signals last = Signals.latest(levels, memory, 1).get(0);
    Runner runner = member.evaluator().runner();
    for (int step = 0; step < last.length(); step++) {
      runner.prime(last.inputs[step], last.targets[step]);
    }
    double[] from = last.targets[last.length() - 1];
    double[] outputs = new double[scales.targets()];
    double length = Signals.windows(levels, 0);
    for (int step = 1; step <= Math.max(plan.horizon, Math.min(length / 2, 500)); step++) {
      runner.step(last.inputs[last.length() - 1], outputs);
      for (int target = 0; target < outputs.length; target++) {
        // A straight trend moves about 3.5 deviations in the length of the series.
        if (!(Math.abs(outputs[target] - from[target]) < RUNAWAY * (1 + step / length))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Expects less of a lag the farther it is from the present, or from the same time of a season.
   */
  private record LagPrior(double stiffness, List<Integer> seasons) implements NarxFit.Prior {
    /** How much less is expected of another target's past than of a target's own. */
    private static final double FOREIGN = 10;

    @Override
    public double hidden() {
      return HIDDEN_PRIOR;
    }

    @Override
    public double skip(Narx shape, int tap, int output) {
      int place = tap - shape.feedbackTap(0, 0);
      if (place < 0) {
        return 1;
      }
      int lag = shape.feedbackLags().steps().get(place / shape.outputs());
      int distance = lag;
      for (int season : seasons) {
        int back = Math.max(1, Math.round((float) lag / season));
        distance = Math.min(distance, back + Math.abs(lag - back * season));
      }
      return stiffness * distance * (place % shape.outputs() == output ? 1 : FOREIGN);
    }
  }
}
