package dev.backprop.dynamics;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.util.Naming;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A network's inputs and outputs as its user knows them.
 *
 * @param held the value at which each input is held
 * @param encode from the held values to what the network takes
 * @param decode from what the network gives to the values of {@code outputs}
 */
record Ports(
    List<String> inputs,
    List<Double> held,
    UnaryOperator<double[]> encode,
    List<String> outputs,
    UnaryOperator<double[]> decode) {
  /** The network's own numbers, with every input at 0. */
  static Ports plain(int inputs, int outputs) {
    return new Ports(
        Naming.numbered("u", inputs),
        Vectors.list(new double[inputs]),
        UnaryOperator.identity(),
        Naming.numbered("y", outputs),
        UnaryOperator.identity());
  }

  static Ports of(Encoding encoding, Decoding decoding) {
    List<String> inputs = new ArrayList<>();
    List<Double> held = new ArrayList<>();
    for (Encoder encoder : encoding.encoders()) {
      int width = encoder.rawWidth();
      String name = encoder.column();
      inputs.addAll(width == 1 ? List.of(name) : Naming.numbered(name + ".", width));
      held.addAll(
          Collections.nCopies(
              width, encoder instanceof NumberEncoder number ? number.fill() : 0.0));
    }

    return new Ports(
        inputs,
        held,
        raw -> {
          double[] encoded = new double[encoding.width()];
          encoding.encode(raw, encoded);
          return encoded;
        },
        decoding.outputNames(),
        given -> decode(decoding, given));
  }

  private static double[] decode(Decoding decoding, double[] given) {
    double[] values = given.clone();
    int at = 0;
    for (Decoder decoder : decoding.decoders()) {
      if (decoder instanceof NumberDecoder number) {
        values[at] = number.decode(given[at]);
      }
      at += decoder.width();
    }
    return values;
  }

  Ports holding(int input, double value) {
    double[] values = Vectors.array(held);
    values[input] = value;
    return new Ports(inputs, Vectors.list(values), encode, outputs, decode);
  }

  double[] encoded() {
    return encode.apply(Vectors.array(held));
  }
}
