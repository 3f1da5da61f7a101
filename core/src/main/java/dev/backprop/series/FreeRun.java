package dev.backprop.series;

import dev.backprop.model.Member;
import dev.backprop.net.Runner;
import java.util.Arrays;
import java.util.List;

/**
 * The median of some closed-loop networks on one run, by step and target. Its numbers are scaled.
 */
final class FreeRun {
  /** The steps in which a network comes to rest at the first inputs. */
  private static final int SETTLING = 2_000;

  /** An output this many deviations from the mean has diverged. */
  private static final double ASTRAY = 1e3;

  /**
   * The measurements during the warm-up, and after it what the networks make of the inputs alone.
   */
  final double[][] free;

  /** What they predict from all the measurements before each step. */
  final double[][] oneStep;

  FreeRun(List<Member> members, Signals run, int warmUp) {
    free = median(members.stream().map(member -> outputs(member, run, warmUp, false)).toList());
    boolean measured = Arrays.stream(run.targets).anyMatch(Signals::isComplete);
    oneStep =
        measured
            ? median(
                members.stream().map(member -> outputs(member, run, run.length(), true)).toList())
            : free;
  }

  /**
   * One network's outputs.
   *
   * @param guided the steps in which the measurements replace its own outputs
   * @param predicting whether to return its predictions of those steps rather than the measurements
   */
  static double[][] outputs(Member member, Signals run, int guided, boolean predicting) {
    Runner runner = member.evaluator().runner();
    double[][] outputs = new double[run.length()][member.network().outputs()];
    double[] rest = Signals.isComplete(run.targets[0]) && guided > 0 ? run.targets[0] : null;
    for (int step = 0; step < (rest == null ? SETTLING : member.network().memory()); step++) {
      if (rest == null) {
        runner.step(run.inputs[0], outputs[0]);
      } else {
        runner.prime(run.inputs[0], rest);
      }
    }
    double[] state = new double[runner.stateSize()];
    for (int step = 0; step < run.length(); step++) {
      if (step >= guided || !Signals.isComplete(run.targets[step])) {
        runner.step(run.inputs[step], outputs[step]);
        continue;
      }
      if (predicting) {
        runner.readState(state);
        runner.step(run.inputs[step], outputs[step]);
        runner.writeState(state);
      } else {
        outputs[step] = run.targets[step].clone();
      }
      runner.prime(run.inputs[step], run.targets[step]);
    }
    return outputs;
  }

  private static double[][] median(List<double[][]> members) {
    double[][] median = members.get(0);
    double[] sample = new double[members.size()];
    for (int step = 0; step < median.length; step++) {
      for (int target = 0; target < median[step].length; target++) {
        for (int member = 0; member < sample.length; member++) {
          sample[member] = members.get(member)[step][target];
        }
        median[step][target] = Statistics.quantile(sample, 0.5);
      }
    }
    return median;
  }

  /** The first step at which a target's free run has diverged, or -1. */
  int firstAstray(int target) {
    for (int step = 0; step < free.length; step++) {
      if (!(Math.abs(free[step][target]) < ASTRAY)) {
        return step;
      }
    }
    return -1;
  }
}
