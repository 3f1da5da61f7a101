package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Score.Classification.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Compares predictions with the truth. */
final class Scoring {
  /** Keeps the cross-entropy finite where a class was given no chance at all. */
  private static final double LEAST_PROBABILITY = 1e-15;

  private Scoring() {}

  static Score score(Predictions predictions, int target, Table table, int[] rows) {
    Decoder decoder = predictions.model().decoding().decoders().get(target);
    Column truth = table.column(decoder.column());
    return decoder instanceof LabelDecoder labels
        ? classes(predictions, target, labels, truth, rows)
        : numbers(predictions, target, decoder.column(), truth, rows);
  }

  private static Score numbers(
      Predictions predictions, int target, String name, Column truth, int[] rows) {
    int[] known = Arrays.stream(rows).filter(row -> Double.isFinite(truth.number(row))).toArray();
    double mean = Arrays.stream(known).mapToDouble(truth::number).average().orElse(0);
    double squared = 0;
    double absolute = 0;
    double aroundMean = 0;
    double covered = 0;
    for (int row : known) {
      double error = Math.abs(predictions.number(row, target) - truth.number(row));
      double reach = predictions.reach(row, target);
      squared += error * error;
      absolute += error;
      aroundMean += (truth.number(row) - mean) * (truth.number(row) - mean);
      covered += Double.isNaN(reach) ? Double.NaN : error <= reach ? 1 : 0;
    }
    int count = known.length;
    return new Score.Regression(
        name,
        count,
        Math.sqrt(squared / count),
        absolute / count,
        Math.sqrt(aroundMean / count),
        covered / count);
  }

  private static Score classes(
      Predictions predictions, int target, LabelDecoder decoder, Column truth, int[] rows) {
    int[] classes = decoder.classes(Table.of(truth));
    Map<String, Integer> unseen = new LinkedHashMap<>();
    Map<Long, Integer> counts = new TreeMap<>();
    double loss = 0;
    int count = 0;
    for (int row : rows) {
      int actual = classes[row];
      if (actual == LabelDecoder.MISSING) {
        continue;
      }
      double probability = actual < 0 ? 0 : predictions.probability(row, target, actual);
      if (actual == LabelDecoder.UNSEEN) {
        int next = decoder.width() + unseen.size();
        actual = unseen.computeIfAbsent(String.valueOf(truth.text(row)), label -> next);
      }
      counts.merge((long) actual << 32 | predictions.labelIndex(row, target), 1, Integer::sum);
      loss -= Math.log(Math.max(probability, LEAST_PROBABILITY));
      count++;
    }
    List<String> labels = new ArrayList<>(decoder.labels());
    labels.addAll(unseen.keySet());
    List<Outcome> outcomes = new ArrayList<>();
    counts.forEach((cell, n) -> outcomes.add(new Outcome((int) (cell >> 32), cell.intValue(), n)));
    return new Score.Classification(decoder.column(), labels, outcomes, loss / count);
  }
}
