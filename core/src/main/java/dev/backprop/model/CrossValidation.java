package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Splits;
import dev.backprop.model.Score.Classification;
import dev.backprop.model.Score.Classification.Outcome;
import dev.backprop.model.Score.Regression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The scores of a whole way of fitting, with all of its choices made afresh for each fold.
 *
 * @param pooled each target's score over all the rows, each predicted by a model that never saw it;
 *     in order of time, over the later half
 * @param folds the scores of each fold
 */
public record CrossValidation(List<Score> pooled, List<List<Score>> folds) {
  public CrossValidation {
    pooled = List.copyOf(pooled);
    folds = folds.stream().<List<Score>>map(List::copyOf).toList();
  }

  static CrossValidation of(Task task, int count) {
    List<List<Score>> folds = new ArrayList<>();
    BitSet scored = new BitSet();
    for (Splits.Split fold : task.splits().folds(count, task.settings.seed)) {
      Settings settings = task.settings.copy();
      int done = folds.size();
      settings.notes = note -> {};
      settings.checkpoints = null;
      settings.stages =
          (stage, share) ->
              task.settings.stages.accept(
                  "fold " + (done + 1) + " of " + count, (done + share) / count);
      Model model = AutoFitter.fit(task.within(fold.train(), settings)).model();
      if (settings.cancelled.getAsBoolean()) {
        return new CrossValidation(List.of(), folds);
      }
      Arrays.stream(fold.heldOut()).forEach(scored::set);
      folds.add(model.predict(task.table.rows(fold.heldOut()), settings.threads).scores());
    }
    List<Score> pooled = new ArrayList<>();
    for (int t = 0; t < folds.stream().mapToInt(List::size).min().orElse(0); t++) {
      int target = t;
      List<Score> parts = folds.stream().map(scores -> scores.get(target)).toList();
      pooled.add(
          parts.get(0) instanceof Regression first
              ? numbers(parts, task.table.column(first.target()), scored.stream().toArray())
              : classes(parts));
    }
    return new CrossValidation(pooled, folds);
  }

  private static Score numbers(List<Score> parts, Column truth, int[] rows) {
    double[] known =
        Arrays.stream(rows).mapToDouble(truth::number).filter(Double::isFinite).toArray();
    double center = Arrays.stream(known).average().orElse(0);
    return new Regression(
        truth.name(),
        known.length,
        Math.sqrt(mean(parts, part -> Math.pow(((Regression) part).rmse(), 2))),
        mean(parts, part -> ((Regression) part).mae()),
        Math.sqrt(Arrays.stream(known).map(y -> (y - center) * (y - center)).average().orElse(0)),
        mean(parts, part -> ((Regression) part).coverage()));
  }

  /** Every fold's model has the same labels, since they are taken from the whole table. */
  private static Score classes(List<Score> parts) {
    Map<List<Integer>, Integer> counts = new LinkedHashMap<>();
    for (Score part : parts) {
      for (Outcome cell : ((Classification) part).outcomes()) {
        counts.merge(List.of(cell.actual(), cell.predicted()), cell.rows(), Integer::sum);
      }
    }
    List<Outcome> outcomes = new ArrayList<>();
    counts.forEach((cell, rows) -> outcomes.add(new Outcome(cell.get(0), cell.get(1), rows)));
    Classification first = (Classification) parts.get(0);
    double crossEntropy = mean(parts, part -> ((Classification) part).crossEntropy());
    return new Classification(first.target(), first.labels(), outcomes, crossEntropy);
  }

  private static double mean(List<Score> parts, ToDoubleFunction<Score> figure) {
    double sum = 0;
    for (Score part : parts) {
      sum += part.rows() == 0 ? 0 : part.rows() * figure.applyAsDouble(part);
    }
    return sum / parts.stream().mapToInt(Score::rows).sum();
  }
}
