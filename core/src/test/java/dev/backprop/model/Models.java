package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.train.Snapshot;
import dev.backprop.train.Stop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;

/** Tables and untrained models for tests. */
final class Models {
  private Models() {}

  /** y is a smooth function of a, b and colour, in large units; size says whether it is high. */
  static Table table(int rows, long seed) {
    Random random = new Random(seed);
    double[] a = random.doubles(rows, 100, 300).toArray();
    double[] b = random.doubles(rows, -0.01, 0.01).toArray();
    double[] y = new double[rows];
    String[] colours = new String[rows];
    String[] sizes = new String[rows];
    for (int row = 0; row < rows; row++) {
      int colour = random.nextInt(3);
      colours[row] = List.of("red", "grün \"1\"", "blue").get(colour);
      double signal = Math.sin(a[row] / 50) + 1e4 * b[row] * b[row] + 0.5 * colour;
      y[row] = 5000 + 100 * (signal + 0.02 * random.nextGaussian());
      sizes[row] = signal > 0.6 ? "large" : "small";
    }
    return Table.of(
        Column.numbers("a", a),
        Column.numbers("b", b),
        Column.categories("colour", colours),
        Column.numbers("y", y),
        Column.categories("size", sizes));
  }

  /** A member for y and size, whose network is made for the number of its inputs. */
  static Member member(Scaling scaling, Precision precision, IntFunction<Network> wiring) {
    Table table = table(40, 1);
    int[] rows = Splits.all(40);
    Encoding encoding = Encoding.fit(table, List.of("a", "b", "colour"), rows, scaling);
    Network network = wiring.apply(encoding.width());
    return Member.of(
        encoding,
        network,
        Init.gaussian(0.5).draw(network, network.weightCount()),
        precision,
        Decoding.fit(table, List.of("y", "size"), rows, scaling));
  }

  static Network feedforward(int inputs) {
    return Network.feedforward(Activation.TANH, Activation.LINEAR, inputs, 4, 3);
  }

  static Network recurrent(int inputs) {
    return new Network(
        List.of(inputs),
        List.of(
            Layer.gru(2, Link.input(0), Link.input(0).delayed(2)),
            Layer.lstm(2, Link.layer(0), Link.layer(3).delayed(1)),
            Layer.leaky(2, Activation.LOGISTIC, Link.layer(1)),
            Layer.dense(3, Activation.LINEAR, Link.layer(2)).withoutBias()));
  }

  /** A model that uses every part of the file format. */
  static Model withEverything() {
    Map<String, double[]> history = new LinkedHashMap<>();
    history.put("epoch", new double[] {0, 1});
    history.put("loss", new double[] {Double.NaN, 0.5});
    var outcome = new Score.Classification.Outcome(0, 1, 7);
    Provenance provenance =
        Provenance.NONE
            .withSettings(Map.of("trainer", "adam"))
            .withNotes(List.of("a note\nof two lines, \u2028 and \ud83d\ude00"))
            .withCurves(new Curves(history, 1, Stop.EPOCHS))
            .withSnapshot(new Snapshot("adam", Map.of("none", new double[0], "x", new double[1])))
            .withScores(
                Provenance.TEST,
                List.of(
                    new Score.Regression("y", 7, 1e-9, 2, 3, Double.NaN),
                    new Score.Classification("size", List.of("a", "b"), List.of(outcome), 1)));
    return Model.of(
            List.of(
                member(Scaling.STANDARD, Precision.FLOAT32, Models::feedforward),
                member(Scaling.ROBUST.withBins(3), Precision.FLOAT64, Models::recurrent)
                    .withShare(3)))
        .withCalibration(
            new Calibration(Map.of("size", 1.5), Map.of("y", new Calibration.Interval(0.9, 2, 1))))
        .withProvenance(provenance)
        .withSection("series", Map.of("season", 12));
  }
}
