package dev.backprop.cli;

import static dev.backprop.util.Checks.require;

import picocli.CommandLine.Option;

/** The options of a command that draws random numbers or uses several cores; a mixin. */
final class RunOptions {
  private static final int MAX_THREADS = 1024;

  @Option(
      names = "--seed",
      order = 900,
      paramLabel = "N",
      description = "The seed of every random choice (default: 1).")
  private long seed = 1;

  @Option(
      names = "--threads",
      order = 901,
      paramLabel = "N",
      description = "How many cores to use (default: all). It never changes a result.")
  private int threads = Runtime.getRuntime().availableProcessors();

  long seed() {
    return seed;
  }

  int threads() {
    require(
        threads > 0 && threads <= MAX_THREADS,
        "--threads must be from 1 to " + MAX_THREADS,
        threads);
    return threads;
  }
}
