package dev.backprop.bench;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.model.Backprop;
import dev.backprop.model.Effort;
import dev.backprop.model.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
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
    for (String stem : List.of(args).subList(2, args.length)) {
      Table table = Tables.read(Path.of(stem + ".csv"));
      Kind kind = table.column("y").kind();
      Backprop backprop = Backprop.predicting("y").kind("y", kind).effort(effort);
      List<String> splits = Files.readAllLines(Path.of(stem + ".splits"));
      for (String split : splits.subList(0, Math.min(splits.size(), Integer.parseInt(args[1])))) {
        BitSet test = new BitSet();
        Arrays.stream(split.split(" ")).mapToInt(Integer::parseInt).forEach(test::set);
        int[] training = IntStream.range(0, table.rowCount()).filter(r -> !test.get(r)).toArray();
        double began = processorSeconds();
        Score score =
            backprop.fit(table.rows(training)).evaluate(table.rows(test.stream().toArray())).get(0);
        String figures =
            score instanceof Score.Regression number
                ? number.rmse() + " " + number.coverage()
                : (1 - ((Score.Classification) score).accuracy()) + " NaN";
        System.out.println(figures + " " + (processorSeconds() - began));
      }
    }
  }

  private static double processorSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }
}
