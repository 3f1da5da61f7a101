package dev.backprop.io.export;

import com.grack.nanojson.JsonArray;
import dev.backprop.data.NumberDecoder;
import dev.backprop.model.Model;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Transform;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What lies between a target and its networks' decoded outputs. Only a forecaster has anything
 * there.
 *
 * @param least on the networks' scale: what stands in for a value that the transform cannot take
 */
record TargetScale(String name, Transform transform, boolean nonNegative, double least) {
  private static final Expr ZERO = Expr.of(0);

  static List<TargetScale> of(Model model) {
    if (model.section(Forecaster.SECTION).isEmpty()) {
      return model.targets().stream()
          .map(name -> new TargetScale(name, Transform.NONE, false, 0))
          .toList();
    }
    Forecaster forecaster = Forecaster.of(model);
    JsonArray profiles = model.section(Forecaster.SECTION).orElseThrow().getArray("profiles");
    return IntStream.range(0, forecaster.targets().size())
        .mapToObj(
            target ->
                new TargetScale(
                    forecaster.targets().get(target),
                    forecaster.transform(target),
                    profiles.getObject(target).getBoolean("nonNegative"),
                    ((NumberDecoder) model.decoding().decoders().get(target)).min()))
        .toList();
  }

  Expr toUser(Expr value) {
    Expr floored = Fn.MAX.of(value, ZERO);
    return switch (transform) {
      case NONE -> nonNegative ? floored : value;
      case SQRT -> floored.times(floored);
      case LOG -> Fn.EXP.of(value);
    };
  }

  Expr fromUser(Expr value) {
    return switch (transform) {
      case NONE -> value;
      case SQRT -> Fn.LESS.of(value, ZERO).choose(Expr.of(least), Fn.SQRT.of(value));
      case LOG -> Fn.LESS.of(ZERO, value).choose(Fn.LOG.of(value), Expr.of(least));
    };
  }
}
