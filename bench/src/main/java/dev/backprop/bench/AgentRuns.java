package dev.backprop.bench;

import dev.backprop.dynamics.agents.Environment;
import dev.backprop.dynamics.agents.Evolution;
import dev.backprop.dynamics.agents.Evolved;
import dev.backprop.dynamics.agents.Tasks;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.LongSummaryStatistics;

/** Breeds agents from many seeds, with the defaults: {@code TASK SEEDS [FIRST-SEED [breed]]}. */
public final class AgentRuns {
  private static final int UNSEEN_STARTS = 200;

  private AgentRuns() {}

  public static void main(String[] args) {
    Environment task = Tasks.named(args[0]);
    int seeds = Integer.parseInt(args[1]);
    long first = args.length > 2 ? Long.parseLong(args[2]) : 1;
    var trainer = args.length > 3 && args[3].equals("breed") ? Evolution.BREED : Evolution.CMAES;
    var evaluations = new LongSummaryStatistics();
    var successes = new IntSummaryStatistics();
    int solved = 0;
    long began = System.nanoTime();
    for (long seed = first; seed < first + seeds; seed++) {
      Evolved evolved = Evolution.of(task).trainer(trainer).seed(seed).run();
      solved += evolved.solved() ? 1 : 0;
      evaluations.accept(evolved.evaluations());
      if (task.hasRandomStarts()) {
        successes.accept(evolved.agent().trial(UNSEEN_STARTS, seed).successes());
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s, %s: %d of %d solved; evaluations: mean %.0f, most %d; %.2f s a run%n",
        task.name(),
        trainer,
        solved,
        seeds,
        evaluations.getAverage(),
        evaluations.getMax(),
        (System.nanoTime() - began) / 1e9 / seeds);
    if (task.hasRandomStarts()) {
      System.out.printf(
          Locale.ROOT,
          "  successes from %d unseen starts: mean %.2f%%, fewest %d%n",
          UNSEEN_STARTS,
          100 * successes.getAverage() / UNSEEN_STARTS,
          successes.getMin());
    }
  }
}
