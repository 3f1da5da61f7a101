package dev.backprop.bench;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rng;
import dev.backprop.series.Forecasting;
import dev.backprop.series.Identification;
import dev.backprop.series.Sequences;
import dev.backprop.series.Wiring;
import dev.backprop.train.Trainer;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Shows how the memory of a fit grows with the length of its record. Arguments: {@code forecast},
 * {@code identify} or a wiring such as {@code lstm}; then the lengths. The figure is the most that
 * was live after one of many full collections, so it may miss a brief peak.
 */
public final class SeriesMemory {
  /** Each has one target, so the gradient flows back through the whole of it. */
  private static final int SEQUENCES = 20;

  private static final long LONGEST_REST = 1_000_000_000;

  private SeriesMemory() {}

  public static void main(String[] args) {
    for (int i = 1; i < args.length; i++) {
      int steps = Integer.parseInt(args[i]);
      long before = live();
      long peak = before;
      var job = CompletableFuture.runAsync(() -> fit(args[0], record(steps)));
      while (!job.isDone()) {
        long began = System.nanoTime();
        peak = Math.max(peak, live());
        LockSupport.parkNanos(Math.min(LONGEST_REST, 3 * (System.nanoTime() - began)));
      }
      job.join();
      System.out.printf(
          Locale.ROOT,
          "%s, %d steps: %.1f MB, %d bytes a step%n",
          args[0],
          steps,
          (peak - before) / 1e6,
          (peak - before) / steps);
    }
  }

  private static long live() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .map(pool -> pool.getCollectionUsage())
        .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
        .sum();
  }

  private static void fit(String job, Table record) {
    switch (job) {
      case "forecast" -> Forecasting.of("y").horizon(10).networks(1).threads(1).fit(record);
      case "identify" ->
          Identification.of("y").inputs("u").networks(1).threads(1).fit(record).simulate(record);
      default ->
          Sequences.predicting("label")
              .inputs("u")
              .runs("run")
              .wiring(Wiring.named(job))
              .trainer(Trainer.ADAM.epochs(10))
              .threads(1)
              .fit(record);
    }
  }

  /** A noisy input u, and the output y of a saturating filter that it drives. */
  private static Table record(int steps) {
    Rng random = new Rng(1);
    double[] inputs = random.doubles(steps, -1, 1).toArray();
    double[] outputs = new double[steps];
    for (int step = 1; step < steps; step++) {
      outputs[step] = Math.tanh(outputs[step - 1] + inputs[step]) + 0.05 * random.nextGaussian();
    }
    double[] runs =
        IntStream.range(0, steps)
            .mapToDouble(step -> Math.floor((double) step * SEQUENCES / steps))
            .toArray();
    return Table.of(
        Column.numbers("u", inputs),
        Column.numbers("y", outputs),
        Column.numbers("run", runs),
        Column.numbers("label", runs));
  }
}
