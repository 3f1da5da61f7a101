package dev.backprop.series;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Rows;
import dev.backprop.train.Differentiable;
import dev.backprop.train.Parameter;
import dev.backprop.train.Result;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The most probable {@link Components} of one target, and the effects of the inputs on it. */
final class SmootherFit {
  private static final int ITERATIONS = 25;
  private static final double NUDGE = 1e-5;

  /** The search ends at this slope, in nats for each deviation of a prior. */
  private static final double FLAT = 0.1;

  final Components components;
  final double[] scores;

  /** What one unit of each input adds to the target at the same step. */
  final double[] effects;

  /** Minus the log of the posterior density, but for a constant. */
  final double misfit;

  /** The root mean square of the one-step errors. */
  final double deviation;

  private SmootherFit(
      Components components, double[] scores, double[] effects, double misfit, double deviation) {
    this.deviation = deviation;
    this.components = components;
    this.scores = scores;
    this.effects = effects;
    this.misfit = misfit;
  }

  Smoother smoother() {
    return new Smoother(components.autocovariance(scores));
  }

  /**
   * @param runs the target's values; each run starts with one that is known
   * @param inputs by run, step and input
   * @param start the scores from which to search; those that it lacks start at 0
   */
  static SmootherFit of(
      Components components, List<double[]> runs, List<double[][]> inputs, double[] start) {
    double[] scores = Arrays.copyOf(start, components.size());
    double[] effects = new double[inputs.get(0)[0].length];
    double misfit = 0;
    for (int round = 0; round < (effects.length == 0 ? 1 : 2); round++) {
      effects = effects(new Smoother(components.autocovariance(scores)), runs, inputs);
      Result result = search(components, remainders(runs, inputs, effects), scores);
      scores = result.weights();
      misfit = result.loss();
    }
    Smoother smoother = new Smoother(components.autocovariance(scores));
    double deviation = smoother.pass(remainders(runs, inputs, effects)).deviation();
    return new SmootherFit(components, scores, effects, misfit, deviation);
  }

  /** The fit to the same target times a factor. */
  SmootherFit times(double factor) {
    double[] scaled = Arrays.stream(effects).map(effect -> factor * effect).toArray();
    return new SmootherFit(components, scores, scaled, misfit, factor * deviation);
  }

  private static Result search(Components components, List<double[]> runs, double[] start) {
    Differentiable objective =
        new Differentiable() {
          @Override
          public int size() {
            return start.length;
          }

          @Override
          public double value(double[] scores) {
            double prior = Arrays.stream(scores).map(score -> score * score / 2).sum();
            double misfit =
                prior + new Smoother(components.autocovariance(scores)).pass(runs).misfit();
            return Double.isNaN(misfit) ? Double.POSITIVE_INFINITY : misfit;
          }

          @Override
          public double gradient(double[] scores, double[] gradient) {
            double here = value(scores);
            for (int i = 0; i < scores.length; i++) {
              double[] nudged = scores.clone();
              nudged[i] += NUDGE;
              gradient[i] = (value(nudged) - here) / NUDGE;
            }
            return here;
          }
        };
    return Training.of(
            Trainer.BFGS.epochs(ITERATIONS).with(Parameter.MIN_GRADIENT, FLAT), objective)
        .run(start);
  }

  /** What is left of each run when the inputs' effects are taken out. */
  static List<double[]> remainders(List<double[]> runs, List<double[][]> inputs, double[] effects) {
    List<double[]> remainders = new ArrayList<>();
    for (int run = 0; run < runs.size(); run++) {
      double[] values = runs.get(run).clone();
      for (int step = 0; step < values.length; step++) {
        for (int input = 0; input < effects.length; input++) {
          values[step] -= effects[input] * inputs.get(run)[step][input];
        }
      }
      remainders.add(values);
    }
    return remainders;
  }

  /** Generalised least squares: the target's one-step errors are regressed on the inputs'. */
  private static double[] effects(Smoother smoother, List<double[]> runs, List<double[][]> inputs) {
    double[] effects = new double[inputs.get(0)[0].length];
    if (effects.length == 0) {
      return effects;
    }
    double[] errors = errors(smoother, runs);
    Rows regressors = Rows.wrap(new double[errors.length * effects.length], effects.length);
    for (int input = 0; input < effects.length; input++) {
      List<double[]> columns = new ArrayList<>();
      for (int run = 0; run < runs.size(); run++) {
        double[] column = runs.get(run).clone();
        for (int step = 0; step < column.length; step++) {
          column[step] = Double.isNaN(column[step]) ? Double.NaN : inputs.get(run)[step][input];
        }
        columns.add(column);
      }
      double[] own = errors(smoother, columns);
      for (int row = 0; row < own.length; row++) {
        regressors.set(row, input, own[row]);
      }
    }
    NormalEquations equations = new NormalEquations(effects.length, 1);
    equations.add(regressors, errors, errors.length, 1);
    double[] right = new double[effects.length];
    equations.halfGradient(right);
    // A ridge worth one step of data keeps inputs that move together from cancelling wildly.
    double[] ridge = new double[effects.length];
    Arrays.setAll(ridge, i -> 1e-6 + equations.get(i, i) / errors.length);
    return equations.solve(ridge, right, effects) ? effects : new double[effects.length];
  }

  private static double[] errors(Smoother smoother, List<double[]> runs) {
    return Arrays.stream(smoother.pass(runs).errors)
        .flatMapToDouble(Arrays::stream)
        .filter(Double::isFinite)
        .toArray();
  }
}
