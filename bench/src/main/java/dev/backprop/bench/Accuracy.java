package dev.backprop.bench;

import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.model.Backprop;
import dev.backprop.model.Effort;
import dev.backprop.model.Model;
import dev.backprop.model.Score;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/**
 * The automatic fit's test error on the splits that {@code bench/accuracy} writes.
 *
 * <p>{@code Accuracy EFFORT SPLITS STEM...} reads STEM.csv, whose target is y, and STEM.splits,
 * which has a line of test rows for each split. For each split it prints the error, the coverage of
 * the intervals and the processor seconds.
 */
public final class Accuracy {
  private Accuracy() {}

  public static void main(String[] args) throws IOException {
    Effort effort = Effort.valueOf(args[0].toUpperCase(Locale.ROOT));
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<CompletableFuture<String>> lines = new ArrayList<>();
      for (String stem : List.of(args).subList(2, args.length)) {
        Table table = Tables.read(Path.of(stem + ".csv"));
        Files.readAllLines(Path.of(stem + ".splits")).stream()
            .limit(Integer.parseInt(args[1]))
            .map(split -> CompletableFuture.supplyAsync(() -> figures(table, split, effort), pool))
            .forEach(lines::add);
      }
      lines.forEach(line -> System.out.println(line.join()));
    } finally {
      pool.shutdownNow();
    }
  }

  private static String figures(Table table, String split, Effort effort) {
    BitSet test = new BitSet();
    Arrays.stream(split.split(" ")).mapToInt(Integer::parseInt).forEach(test::set);
    int[] training = IntStream.range(0, table.rowCount()).filter(row -> !test.get(row)).toArray();
    Backprop backprop = Backprop.predicting("y").kind("y", table.column("y").kind());
    double began = processorSeconds();
    Model model = backprop.effort(effort).threads(1).fit(table.rows(training));
    double seconds = processorSeconds() - began;
    Score score = model.predict(table.rows(test.stream().toArray()), 1).scores().get(0);
    return score instanceof Score.Regression number
        ? number.rmse() + " " + number.coverage() + " " + seconds
        : (1 - ((Score.Classification) score).accuracy()) + " NaN " + seconds;
  }

  private static double processorSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }
}
