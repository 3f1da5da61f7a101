package dev.backprop.io.export;

import dev.backprop.data.Decoder;
import dev.backprop.data.Encoder;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Words;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.util.BadInputException;
import java.util.Arrays;

/**
 * How well a model survives float32 throughout. Even a float32 model scales its columns in float64,
 * which matters to one that is far from 0 for its spread, as a date is.
 *
 * @param column the one that suffers most
 * @param error what rounding does to it, on the network's scale
 */
record Rounding(String column, double error) {
  private static final double HARMLESS = 1e-5;
  private static final double TOLERABLE = 1e-2;
  private static final double LARGEST = 1e30;

  static Rounding of(Model model) {
    Rounding worst = new Rounding("", 0);
    for (Member member : model.members()) {
      for (Encoder encoder : member.encoding().encoders()) {
        if (encoder instanceof NumberEncoder number) {
          for (Feature feature : number.features()) {
            worst = worst.or(encoder.column(), feature, number.fill());
          }
        }
      }
      for (Decoder decoder : member.decoding().decoders()) {
        if (decoder instanceof NumberDecoder number) {
          worst = worst.or(decoder.column(), number.scale(), 0);
        }
      }
    }
    return worst;
  }

  private Rounding or(String other, Feature feature, double typical) {
    double size = Math.max(Math.abs(feature.center()), Math.abs(typical));
    double gain = Math.abs(feature.gain());
    boolean fits = size < LARGEST && gain < LARGEST && (gain == 0 || gain > 1 / LARGEST);
    double its = fits ? size * gain * Math.ulp(1f) / 2 : Double.POSITIVE_INFINITY;
    return its > error ? new Rounding(other, its) : this;
  }

  /** The model's own precision, unless float32 would cost it more than it does in training. */
  static Precision suiting(Model model) {
    boolean float32 =
        model.members().stream().allMatch(member -> member.precision() == Precision.FLOAT32);
    return float32 && of(model).error <= HARMLESS ? Precision.FLOAT32 : Precision.FLOAT64;
  }

  static void requireFloat32(Model model) {
    Rounding rounding = of(model);
    if (rounding.error > TOLERABLE) {
      throw new BadInputException(
          "float32 has too few digits for the column %s, whose values are large for their spread; export as float64"
              .formatted(Words.quote(rounding.column)));
    }
    for (Member member : model.members()) {
      if (Arrays.stream(member.weights()).anyMatch(weight -> Math.abs(weight) > LARGEST)) {
        throw new BadInputException("the weights are too large for float32; export as float64");
      }
    }
  }
}
