package dev.backprop.bench;

import dev.backprop.toolbox.MatlabRandom;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Toolbox;
import java.util.Arrays;
import java.util.Locale;

/** The Java half of {@code bench/octave}: {@code TRAINER CASES HIDDEN EPOCHS}, for each job. */
public final class ToolboxRuns {
  private static final int RUNS = 7;

  private ToolboxRuns() {}

  public static void main(String[] jobs) {
    for (int at = 0; at < jobs.length; at += 4) {
      MatlabRandom random = new MatlabRandom();
      Toolbox toolbox = new Toolbox(random, Runtime.getRuntime().availableProcessors());
      Matrix x = Matrix.of(8, Integer.parseInt(jobs[at + 1]), (row, column) -> random.nextDouble());
      Matrix t =
          Matrix.of(
              1, x.columns(), (row, i) -> Math.sin(6 * x.get(0, i) * x.get(1, i)) + x.get(2, i));
      Net net =
          toolbox
              .configure(toolbox.fitnet(Integer.parseInt(jobs[at + 2])), x, t)
              .trainFcn(jobs[at])
              .trainParam("epochs", Integer.parseInt(jobs[at + 3]))
              .divideFcn("");
      double[] seconds = new double[RUNS];
      double error = 0;
      for (int run = 0; run < RUNS; run++) {
        long start = System.nanoTime();
        error = toolbox.train(net, x, t).tr().best("perf");
        seconds[run] = (System.nanoTime() - start) * 1e-9;
      }
      Arrays.sort(seconds);
      String job = String.join(" ", Arrays.copyOfRange(jobs, at, at + 4));
      System.out.printf(Locale.ROOT, "%s java %.3f %.6g%n", job, seconds[RUNS / 2], error);
    }
  }
}
