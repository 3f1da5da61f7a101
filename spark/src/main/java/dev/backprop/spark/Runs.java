package dev.backprop.spark;

import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.Iterator;
import java.util.function.Consumer;

/** Joins a partition's small blocks into runs of rows that repay the setting up of an engine. */
final class Runs {
  private static final int MOST_ROWS = 1 << 14;
  private static final int MOST_NUMBERS = 1 << 20;

  private Runs() {}

  /** The rows in a run: a whole number of batches. */
  static int length(Network network, int batch) {
    int rows = Math.min(MOST_ROWS, MOST_NUMBERS / (network.inputs() + network.outputs()));
    return Math.max(1, rows / batch) * batch;
  }

  /** Visits a range of the partition's rows. Each run overwrites the one before. */
  static void forEach(
      Iterator<Block> blocks, long from, long to, int length, Consumer<Samples> job) {
    Block run = null;
    int filled = 0;
    for (long start = 0; blocks.hasNext() && start < to; ) {
      Block block = blocks.next();
      long end = Math.min(to, start + block.rows);
      for (long row = Math.max(from, start); row < end; ) {
        run = run == null ? block.blank((int) Math.min(length, to - from)) : run;
        int count = (int) Math.min(end - row, run.rows - filled);
        block.copy((int) (row - start), run, filled, count);
        row += count;
        filled += count;
        if (filled == run.rows) {
          job.accept(run.samples());
          filled = 0;
        }
      }
      start += block.rows;
    }
    if (run != null && filled > 0) {
      Block rest = run.blank(filled);
      run.copy(0, rest, 0, filled);
      job.accept(rest.samples());
    }
  }
}
