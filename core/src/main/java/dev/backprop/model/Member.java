package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Splits;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One network of a model, with its weights and its way from and to the user's columns. */
public final class Member {
  private final Encoding encoding;
  private final Network network;
  private final double[] weights;
  private final Precision precision;
  private final Decoding decoding;
  private final double share;
  private @Nullable Evaluator evaluator;
  private @Nullable RuleEvaluator rules;
  private boolean rulesSought;

  private Member(
      Encoding encoding,
      Network network,
      double[] weights,
      Precision precision,
      Decoding decoding,
      double share) {
    this.encoding = encoding;
    this.network = network;
    this.weights = weights;
    this.precision = precision;
    this.decoding = decoding;
    this.share = share;
  }

  /** A member with a copy of the weights, rounded to the precision. They must be finite. */
  public static Member of(
      Encoding encoding,
      Network network,
      double[] weights,
      Precision precision,
      Decoding decoding) {
    require(
        encoding.width() == network.inputs(),
        "the encoders must make the network's " + network.inputs() + " inputs",
        encoding.width());
    require(
        decoding.width() == network.outputs(),
        "the decoders must read the network's " + network.outputs() + " outputs",
        decoding.width());
    require(
        weights.length == network.weightCount(),
        "there must be " + network.weightCount() + " weights",
        weights.length);
    double[] rounded = new double[weights.length];
    for (int i = 0; i < weights.length; i++) {
      rounded[i] = precision == Precision.FLOAT32 ? (float) weights[i] : weights[i];
      if (!Double.isFinite(rounded[i])) {
        require(false, "every weight must be finite", weights[i]);
      }
    }
    return new Member(encoding, network, rounded, precision, decoding, 1);
  }

  /** A bare network: its inputs x1, x2, ... and outputs y1, y2, ... are numbers, and not scaled. */
  public static Member of(Network network, double[] weights, Precision precision) {
    List<Encoder> encoders = new ArrayList<>();
    for (int i = 1; i <= network.inputs(); i++) {
      encoders.add(NumberEncoder.of("x" + i, Feature.IDENTITY));
    }
    List<Decoder> decoders = new ArrayList<>();
    for (int i = 1; i <= network.outputs(); i++) {
      decoders.add(NumberDecoder.of("y" + i, Feature.IDENTITY));
    }
    return of(Encoding.of(encoders), network, weights, precision, Decoding.of(decoders));
  }

  /** The same member with another say in its ensemble's mean. Shares need not add up to 1. */
  public Member withShare(double share) {
    require(share > 0 && Double.isFinite(share), "a share must be finite and above 0", share);
    return new Member(encoding, network, weights, precision, decoding, share);
  }

  public Encoding encoding() {
    return encoding;
  }

  public Network network() {
    return network;
  }

  /** A copy of the weights, in the order of the network's blocks. */
  public double[] weights() {
    return weights.clone();
  }

  /** The precision in which it is stored and run. */
  public Precision precision() {
    return precision;
  }

  public Decoding decoding() {
    return decoding;
  }

  public double share() {
    return share;
  }

  /** The network with its weights, ready to run on encoded inputs. */
  public synchronized Evaluator evaluator() {
    if (evaluator == null) {
      evaluator = new Evaluator(network, weights, precision);
    }
    return evaluator;
  }

  /** The faster way to run it, if it is a network of rules. */
  synchronized @Nullable RuleEvaluator rules() {
    if (!rulesSought) {
      rules = RuleEvaluator.of(network, weights, precision);
      rulesSought = true;
    }
    return rules;
  }

  /** About how long a case takes, in the multiplications of a dense layer. */
  double work() {
    RuleEvaluator sparse = rules();
    return sparse == null ? weights.length : sparse.work();
  }

  /** Writes the network's outputs for every row of encoded inputs. */
  void predict(Rows inputs, Rows outputs, int threads) {
    RuleEvaluator sparse = rules();
    if (sparse == null) {
      evaluator().predict(inputs, outputs, threads);
    } else {
      sparse.predict(inputs, Splits.all(inputs.count()), outputs, threads);
    }
  }

  /** The same, for some of the rows, on one thread. */
  void predict(Samples samples, int[] rows, Rows outputs) {
    RuleEvaluator sparse = rules();
    if (sparse == null) {
      evaluator().simulate(samples.subset(rows), outputs, 1);
    } else {
      sparse.predict(samples.inputs(), rows, outputs, 1);
    }
  }

  /** Whether its finite inputs and its outputs are the network's own. */
  boolean isBare() {
    for (Encoder encoder : encoding.encoders()) {
      if (!(encoder instanceof NumberEncoder number
          && number.width() == 1
          && number.features().size() == 1
          && number.features().get(0).isIdentity())) {
        return false;
      }
    }
    for (Decoder decoder : decoding.decoders()) {
      if (!(decoder instanceof NumberDecoder number && number.scale().isIdentity())) {
        return false;
      }
    }
    return true;
  }

  /** What the members of a model must agree on: the meaning of a raw row and of a prediction. */
  List<Object> contract() {
    List<Object> terms = new ArrayList<>();
    for (Encoder encoder : encoding.encoders()) {
      Object values =
          encoder instanceof CategoryEncoder category ? category.levels() : encoder.rawWidth();
      terms.add(List.of(encoder.column(), encoder.kind(), values));
    }
    for (Decoder decoder : decoding.decoders()) {
      terms.add(decoder instanceof LabelDecoder ? decoder : decoder.column());
    }
    return terms;
  }
}
