package dev.backprop.bench;

import com.grack.nanojson.JsonObject;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.List;
import java.util.stream.IntStream;

/** One entry of a file of workloads: its network, and its data by the recipe that the peers use. */
final class Workload {
  final String trainer;
  final int rows;
  final int batch;
  final int epochs;
  final Network network;
  final Samples samples;
  final Loss loss;
  private final Rng random = new Rng(0);

  Workload(JsonObject entry) {
    trainer = entry.getString("trainer");
    rows = entry.getInt("rows");
    batch = entry.getInt("batch", rows);
    epochs = entry.getInt("epochs");
    int[] sizes = entry.getArray("sizes").stream().mapToInt(n -> ((Number) n).intValue()).toArray();
    if (entry.has("cell")) {
      network = recurrent(entry.getString("cell"), sizes);
      samples = runningSums(sizes[0], network.outputs(), entry.getInt("steps"));
      loss = Loss.SQUARED_ERROR;
      return;
    }
    Activation hidden = Activation.named(entry.getString("activation"));
    boolean curve = trainer.equals("lm");
    network = Network.feedforward(hidden, curve ? Activation.LINEAR : Activation.SOFTMAX, sizes);
    samples = curve ? sines(sizes[0], network.outputs()) : labels(sizes[0], network.outputs());
    loss = curve ? Loss.SQUARED_ERROR : Loss.CROSS_ENTROPY;
  }

  private static Network recurrent(String cell, int[] sizes) {
    Link inputs = Link.input(0);
    Layer hidden =
        switch (cell) {
          case "elman" -> Layer.dense(sizes[1], Activation.TANH, inputs, Link.layer(0).delayed(1));
          case "gru" -> Layer.gru(sizes[1], inputs);
          case "lstm" -> Layer.lstm(sizes[1], inputs);
          default -> throw new IllegalArgumentException("unknown cell " + cell);
        };
    return new Network(
        List.of(sizes[0]),
        List.of(hidden, Layer.dense(sizes[2], Activation.LINEAR, Link.layer(0))));
  }

  /** Normal inputs, and the label that a random linear teacher scores highest. */
  private Samples labels(int width, int classes) {
    Rows inputs = normal(Precision.FLOAT32, rows, width);
    Rows teacher = normal(Precision.FLOAT64, classes, width);
    Rows targets = Rows.zeros(Precision.FLOAT32, rows, classes);
    for (int row = 0; row < rows; row++) {
      int best = 0;
      double highest = Double.NEGATIVE_INFINITY;
      for (int label = 0; label < classes; label++) {
        double score = dot(inputs, row, teacher, label);
        best = score > highest ? label : best;
        highest = Math.max(highest, score);
      }
      targets.set(row, best, 1);
    }
    return Samples.of(inputs, targets);
  }

  /** Uniform inputs, and a noisy sum of the sines of four random projections. */
  private Samples sines(int width, int outputs) {
    Rows inputs = Rows.zeros(Precision.FLOAT64, rows, width);
    Rows projections = normal(Precision.FLOAT64, 4 * outputs, width);
    Rows targets = Rows.zeros(Precision.FLOAT64, rows, outputs);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < width; column++) {
        inputs.set(row, column, 2 * random.nextDouble() - 1);
      }
      for (int output = 0; output < outputs; output++) {
        double target = 0.05 * random.nextGaussian();
        for (int i = 0; i < 4; i++) {
          target += Math.sin(dot(inputs, row, projections, 4 * output + i));
        }
        targets.set(row, output, target);
      }
    }
    return Samples.of(inputs, targets);
  }

  /** Normal inputs, and the tanh of a fifth of the running sum of the first. */
  private Samples runningSums(int width, int outputs, int steps) {
    Rows inputs = normal(Precision.FLOAT32, rows * steps, width);
    Rows targets = Rows.zeros(Precision.FLOAT32, rows * steps, outputs);
    double sum = 0;
    for (int row = 0; row < inputs.count(); row++) {
      sum = (row % steps == 0 ? 0 : sum) + inputs.get(row, 0);
      for (int output = 0; output < outputs; output++) {
        targets.set(row, output, Math.tanh(0.2 * sum));
      }
    }
    int[] starts = IntStream.range(0, rows).map(sequence -> sequence * steps).toArray();
    int[] lengths = IntStream.range(0, rows).map(sequence -> steps).toArray();
    return Samples.of(inputs, targets).sequences(starts, lengths, 0);
  }

  private Rows normal(Precision precision, int count, int width) {
    Rows values = Rows.zeros(precision, count, width);
    for (int row = 0; row < count; row++) {
      for (int column = 0; column < width; column++) {
        values.set(row, column, random.nextGaussian());
      }
    }
    return values;
  }

  private static double dot(Rows left, int leftRow, Rows right, int rightRow) {
    double sum = 0;
    for (int column = 0; column < left.width(); column++) {
      sum += left.get(leftRow, column) * right.get(rightRow, column);
    }
    return sum;
  }
}
