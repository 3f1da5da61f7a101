package dev.backprop.series;

import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The way from the user's columns to a network's numbers and back.
 *
 * @param decoders the scale of each target after its transform
 */
record Scales(Encoding encoding, List<Transform> transforms, List<NumberDecoder> decoders) {
  static Encoding encodingOf(Series series) {
    return Encoding.fit(series.table(), series.roles().inputs(), series.rows(), Scaling.STANDARD);
  }

  /** Standardises each target. It looks at no step that the series lacks. */
  static Scales fit(Series series, Encoding encoding, List<Transform> transforms) {
    List<NumberDecoder> decoders = new ArrayList<>();
    for (int target = 0; target < series.targets(); target++) {
      Transform transform = transforms.get(target);
      double[] values = Arrays.stream(series.known(target)).map(transform::apply).toArray();
      Column column = Column.numbers(transform.label(series.roles().targets().get(target)), values);
      decoders.add(NumberDecoder.fit(column, Splits.all(values.length), Scaling.STANDARD));
    }
    return new Scales(encoding, transforms, decoders);
  }

  static Scales of(Model model, List<Transform> transforms) {
    return new Scales(
        model.encoding(),
        transforms,
        model.decoding().decoders().stream().map(NumberDecoder.class::cast).toList());
  }

  int targets() {
    return decoders.size();
  }

  /** A value that the transform cannot take counts as the least that there was in training. */
  double encode(int target, double value) {
    Transform transform = transforms.get(target);
    NumberDecoder decoder = decoders.get(target);
    return decoder.encode(
        Double.isNaN(value) || transform.accepts(value) ? transform.apply(value) : decoder.min());
  }

  double[] encode(double[] values) {
    double[] encoded = new double[values.length];
    Arrays.setAll(encoded, target -> encode(target, values[target]));
    return encoded;
  }

  double decode(int target, double output) {
    return transforms.get(target).invert(decoders.get(target).decode(output));
  }

  List<Signals> signals(Series series) {
    List<double[][]> inputs = inputs(encoding, series);
    List<Signals> signals = new ArrayList<>();
    for (Run run : series.runs()) {
      double[][] targets = Arrays.stream(run.values).map(this::encode).toArray(double[][]::new);
      signals.add(new Signals(inputs.get(signals.size()), targets));
    }
    return signals;
  }

  /** The encoded inputs by run and step. Through a gap they hold their last values. */
  static List<double[][]> inputs(Encoding encoding, Series series) {
    Rows encoded =
        encoding.width() == 0
            ? Rows.zeros(Precision.FLOAT64, series.rows().length, 0)
            : encoding.encode(
                series.table().select(encoding.columns()).rows(series.rows()), Precision.FLOAT64);
    List<double[][]> runs = new ArrayList<>();
    int next = 0;
    for (Run run : series.runs()) {
      double[][] steps = new double[run.length()][];
      double[] last = new double[encoding.width()];
      for (int step = 0; step < steps.length; step++) {
        last = run.rows[step] == Run.GAP ? last : encoded.row(next++);
        steps[step] = last;
      }
      runs.add(steps);
    }
    return runs;
  }

  Member member(Network network, double[] weights) {
    return Member.of(encoding, network, weights, Precision.FLOAT64, Decoding.of(decoders));
  }
}
