package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Score.Classification.Outcome;
import dev.backprop.util.Vectors;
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

  static List<Score> scores(Predictions predictions, Table table, int[] rows) {
    List<Score> scores = new ArrayList<>();
    List<Column> truths = new ArrayList<>();
    for (Decoder decoder : predictions.model().decoding().decoders()) {
      Column truth = table.column(decoder.column());
      truths.add(truth);
      scores.add(
          decoder instanceof LabelDecoder labels
              ? classes(predictions, scores.size(), labels, truth, rows)
              : numbers(predictions, scores.size(), decoder.column(), truth, rows));
    }
    if (scores.stream().allMatch(Score.Regression.class::isInstance)
        && Targets.areOneOfK(truths, rows)) {
      scores.add(oneOfK(predictions, truths, rows));
    }
    return scores;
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
    Tally tally = new Tally();
    for (int row : rows) {
      int actual = classes[row];
      if (actual >= 0) {
        double probability = predictions.probability(row, target, actual);
        tally.add(actual, predictions.labelIndex(row, target), probability);
      } else if (actual == LabelDecoder.UNSEEN) {
        int next = decoder.width() + unseen.size();
        actual = unseen.computeIfAbsent(String.valueOf(truth.text(row)), label -> next);
        tally.add(actual, predictions.labelIndex(row, target), 0);
      }
    }
    List<String> labels = new ArrayList<>(decoder.labels());
    labels.addAll(unseen.keySet());
    return tally.score(decoder.column(), labels);
  }

  private static Score oneOfK(Predictions predictions, List<Column> truths, int[] rows) {
    double[] truth = new double[truths.size()];
    double[] outputs = new double[truths.size()];
    Tally tally = new Tally();
    for (int row : rows) {
      Arrays.setAll(truth, t -> truths.get(t).number(row));
      Arrays.setAll(outputs, t -> predictions.number(row, t));
      if (Arrays.stream(truth).sum() == 1) {
        int actual = Vectors.largest(truth, 0, truth.length);
        double sum = Arrays.stream(outputs).filter(output -> output > 0).sum();
        double probability = outputs[actual] > 0 ? outputs[actual] / sum : 0;
        tally.add(actual, Vectors.largest(outputs, 0, outputs.length), probability);
      }
    }
    return tally.score("class", predictions.model().targets());
  }

  /** Counts the outcomes of a classifier. */
  private static final class Tally {
    private final Map<Long, Integer> counts = new TreeMap<>();
    private double loss;
    private int rows;

    void add(int actual, int predicted, double probabilityOfActual) {
      counts.merge((long) actual << 32 | predicted, 1, Integer::sum);
      loss -= Math.log(Math.max(probabilityOfActual, LEAST_PROBABILITY));
      rows++;
    }

    Score score(String target, List<String> labels) {
      List<Outcome> outcomes = new ArrayList<>();
      counts.forEach(
          (cell, n) -> outcomes.add(new Outcome((int) (cell >> 32), cell.intValue(), n)));
      return new Score.Classification(target, labels, outcomes, loss / rows);
    }
  }
}
