package dev.backprop.series;

import dev.backprop.net.Runner;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * An ensemble at one moment of a run. Every forecast, in a backtest or for the user, is made here.
 * All its numbers are scaled.
 */
final class Cursor {
  final List<Runner> runners;
  private final Ensemble ensemble;
  private final int targets;

  /** Starts at the end of a history that has no gap and is as long as the ensemble's memory. */
  Cursor(Ensemble ensemble, Signals recent) {
    this.ensemble = ensemble;
    targets = ensemble.scales().targets();
    runners = ensemble.members().stream().map(member -> member.evaluator().runner()).toList();
    for (int step = 0; step < recent.length(); step++) {
      observe(recent.inputs[step], recent.targets[step]);
    }
  }

  /** Moves on by one step, and returns its values, with the forecast in place of a missing one. */
  double[] observe(double[] inputs, double[] values) {
    double[] known = values.clone();
    if (!Signals.isComplete(values)) {
      double[] expected = forecast(new double[][] {inputs})[0];
      Arrays.setAll(
          known, target -> Double.isNaN(values[target]) ? expected[target] : values[target]);
    }
    runners.forEach(runner -> runner.prime(inputs, known));
    return known;
  }

  /** The ensemble's forecast by step and target, for these inputs ahead. It does not move. */
  double[][] forecast(double[][] inputs) {
    return mean(inputs, member -> ensemble.members().get(member).share());
  }

  /** The mean forecast of one family's members. */
  double[][] forecast(double[][] inputs, Family family) {
    return mean(inputs, member -> ensemble.families().get(member) == family ? 1 : 0);
  }

  private double[][] mean(double[][] inputs, IntToDoubleFunction shareOf) {
    double total = 0;
    for (int member = 0; member < runners.size(); member++) {
      total += shareOf.applyAsDouble(member);
    }
    double[][] mean = new double[inputs.length][targets];
    double[] outputs = new double[targets];
    for (int member = 0; member < runners.size(); member++) {
      double share = shareOf.applyAsDouble(member) / total;
      if (share > 0) {
        Runner runner = runners.get(member);
        double[] state = new double[runner.stateSize()];
        runner.readState(state);
        for (int step = 0; step < inputs.length; step++) {
          runner.step(inputs[step], outputs);
          for (int target = 0; target < targets; target++) {
            mean[step][target] += share * outputs[target];
          }
        }
        runner.writeState(state);
      }
    }
    return mean;
  }
}
