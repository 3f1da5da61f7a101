package dev.backprop.train;

import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.kernel.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Shares a population among threads, each of which has its own copy of the function. */
final class ParallelObjective implements Objective {
  private final int size;
  private final int threads;
  private final Supplier<ToDoubleFunction<double[]>> functions;
  private final List<ToDoubleFunction<double[]>> copies = new ArrayList<>();

  ParallelObjective(int size, int threads, Supplier<ToDoubleFunction<double[]>> functions) {
    requireThreads(threads);
    this.size = size;
    this.threads = threads;
    this.functions = functions;
    copies.add(functions.get());
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public double value(double[] weights) {
    return copies.get(0).applyAsDouble(weights);
  }

  @Override
  public void values(double[][] population, double[] values) {
    int workers = Math.min(threads, population.length);
    if (workers <= 1) {
      Objective.super.values(population, values);
      return;
    }
    while (copies.size() < workers) {
      copies.add(functions.get());
    }
    // Members are claimed one at a time, since an agent's episodes differ widely in length.
    AtomicInteger next = new AtomicInteger();
    Parallel.forEach(
        workers,
        workers,
        worker -> {
          for (int i = next.getAndIncrement(); i < population.length; i = next.getAndIncrement()) {
            values[i] = copies.get(worker).applyAsDouble(population[i]);
          }
        });
  }
}
