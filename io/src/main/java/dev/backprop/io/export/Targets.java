package dev.backprop.io.export;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Lowers a member's decoders, in both directions. */
final class Targets {
  private Targets() {}

  /** Each target's number in its own units, or its probabilities. */
  static List<Expr> decode(Body body, Decoding decoding, Read outputs, boolean softmax) {
    List<Expr> parts = new ArrayList<>();
    List<Decoder> decoders = decoding.decoders();
    for (int target = 0, at = 0; target < decoders.size(); ) {
      List<Feature> scales = new ArrayList<>();
      while (target < decoders.size() && decoders.get(target) instanceof NumberDecoder number) {
        scales.add(number.scale());
        target++;
      }
      Read own =
          outputs.part(at, scales.isEmpty() ? decoders.get(target++).width() : scales.size());
      if (scales.isEmpty()) {
        parts.add(softmax && own.isWhole() ? own : probabilities(body, own));
      } else {
        parts.add(
            own.minus(each(body, "y_shift", scales, Feature::shift))
                .times(each(body, "y_unit", scales, f -> f.gain() == 0 ? 0 : 1 / f.gain()))
                .plus(each(body, "y_center", scales, Feature::center)));
      }
      at += own.size();
    }
    return parts;
  }

  /** The outputs that a network would give for these measured targets. */
  static Expr encode(Body body, Decoding decoding, Read targets) {
    List<Feature> scales = new ArrayList<>();
    for (Decoder decoder : decoding.decoders()) {
      for (int i = 0; i < decoder.width(); i++) {
        scales.add(decoder instanceof NumberDecoder number ? number.scale() : Feature.IDENTITY);
      }
    }
    return targets
        .minus(each(body, "center", scales, Feature::center))
        .times(each(body, "gain", scales, Feature::gain))
        .plus(each(body, "shift", scales, Feature::shift));
  }

  private static Expr probabilities(Body body, Read scores) {
    body.note("Probabilities are the positive outputs' shares; if none is, the largest gets 1.");
    Read positive = body.assign("positive", Fn.MAX.of(scores, Expr.of(0)));
    Read total = body.reduce("total", Reduction.SUM, positive);
    Read winner = body.reduce("best", Reduction.WINNER, scores);
    Expr index =
        body.constants("class_index", IntStream.range(0, scores.size()).asDoubleStream().toArray());
    return Fn.LESS
        .of(Expr.of(0), total)
        .choose(positive.over(total), Fn.EQUAL.of(winner, index).choose(Expr.of(1), Expr.of(0)));
  }

  private static Expr each(
      Body body, String name, List<Feature> scales, ToDoubleFunction<Feature> value) {
    return body.constants(name, scales.stream().mapToDouble(value).toArray());
  }
}
