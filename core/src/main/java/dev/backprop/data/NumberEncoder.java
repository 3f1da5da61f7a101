package dev.backprop.data;

import dev.backprop.data.Feature.Shape;
import dev.backprop.util.BadInputException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a number, a boolean, a date or a time: one input for each feature, then the flag.
 *
 * @param fill what stands in for a value that is missing or infinite
 * @param flagsMissing whether a last input is 1 for such a value, and 0 otherwise
 * @param min the least value in training, or minus infinity if that is unknown
 * @param max the greatest value in training, or infinity
 */
public record NumberEncoder(
    String column,
    Kind kind,
    List<Feature> features,
    double fill,
    boolean flagsMissing,
    double min,
    double max)
    implements Encoder {
  private static final double WEEK = 7.0 * Dates.DAY;
  private static final double YEAR = 365.2425 * Dates.DAY;

  public NumberEncoder {
    features = List.copyOf(features);
    if (!kind.isNumeric() || !Double.isFinite(fill) || !(min <= max)) {
      throw new BadInputException(
          "the encoder of " + Words.quote(column) + " needs a numeric kind, a fill and a range");
    }
  }

  /** Encodes a number of unknown range by one feature. A missing one becomes its center. */
  public static NumberEncoder of(String column, Feature feature) {
    return new NumberEncoder(
        column,
        Kind.NUMBER,
        List.of(feature),
        feature.center(),
        false,
        Double.NEGATIVE_INFINITY,
        Double.POSITIVE_INFINITY);
  }

  static NumberEncoder fit(Summary summary, Scaling scaling) {
    List<Feature> features = new ArrayList<>();
    double fill = summary.mean();
    double span = summary.max() - summary.min();
    switch (summary.kind()) {
      case BOOLEAN ->
          features.add(
              scaling.method() == Scaling.Method.NONE
                  ? Feature.IDENTITY
                  : Scaling.MIN_MAX.fit(summary));
      case DATE -> {
        features.add(Scaling.STANDARD.fit(summary));
        // A cycle is learned only where the dates go round it, and fall at several places in it.
        for (double period : new double[] {YEAR, WEEK, Dates.DAY}) {
          if (span >= 1.5 * period && variesWithin(summary, period)) {
            addCycle(features, period);
          }
        }
      }
      case TIME -> {
        features.add(Scaling.STANDARD.fit(summary));
        if (span >= Dates.DAY / 2.0) {
          addCycle(features, Dates.DAY);
        }
      }
      default -> {
        features = scaling.features(summary);
        fill = scaling.fill(summary);
      }
    }
    boolean flags = summary.missing() > 0 && summary.count() > 0;
    return new NumberEncoder(
        summary.name(), summary.kind(), features, fill, flags, summary.min(), summary.max());
  }

  private static boolean variesWithin(Summary summary, double period) {
    for (double moment : summary.sample()) {
      if (Math.abs(Math.IEEEremainder(moment - summary.min(), period)) > period / 20) {
        return true;
      }
    }
    return false;
  }

  private static void addCycle(List<Feature> features, double period) {
    features.add(new Feature(0, 2 * Math.PI / period, 0, Shape.SINE));
    features.add(new Feature(0, 2 * Math.PI / period, Math.PI / 2, Shape.SINE));
  }

  @Override
  public int width() {
    return features.size() + (flagsMissing ? 1 : 0);
  }

  @Override
  public List<String> inputNames() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < features.size(); i++) {
      names.add(i == 0 ? column : column + " " + role(features.get(i), i));
    }
    if (flagsMissing) {
      names.add(column + " missing");
    }
    return names;
  }

  private static String role(Feature feature, int index) {
    if (feature.shape() != Shape.SINE) {
      return "bin " + index;
    }
    double period = 2 * Math.PI / feature.gain();
    String cycle = period > 2 * WEEK ? "year" : period > WEEK / 2 ? "week" : "day";
    return cycle + (feature.shift() == 0 ? " sine" : " cosine");
  }

  @Override
  public void toRaw(@Nullable Object value, double[] raw, int rawAt) {
    if (value == null) {
      raw[rawAt] = Double.NaN;
    } else if (value instanceof Number number) {
      raw[rawAt] = number.doubleValue();
    } else if (value instanceof Boolean truth) {
      raw[rawAt] = truth ? 1 : 0;
    } else if (value instanceof TemporalAccessor moment && isTemporal()) {
      raw[rawAt] = seconds(moment);
    } else {
      raw[rawAt] = parse(value.toString());
    }
  }

  private boolean isTemporal() {
    return kind == Kind.DATE || kind == Kind.TIME;
  }

  private double seconds(TemporalAccessor moment) {
    if (kind == Kind.TIME && moment.isSupported(ChronoField.NANO_OF_DAY)) {
      return LocalTime.from(moment).toNanoOfDay() / 1e9;
    }
    if (kind == Kind.DATE && moment.isSupported(ChronoField.INSTANT_SECONDS)) {
      return Dates.toSeconds(LocalDateTime.ofInstant(Instant.from(moment), ZoneOffset.UTC));
    }
    if (kind == Kind.DATE && moment instanceof LocalDate day) {
      return Dates.toSeconds(day.atStartOfDay());
    }
    return parse(moment.toString());
  }

  private double parse(String text) {
    ColumnBuilder cell = new ColumnBuilder(column, kind, Spelling.AUTO, "");
    cell.add(text, 0);
    return cell.build().number(0);
  }

  @Override
  public void encode(double[] raw, int rawAt, double[] inputs, int inputAt) {
    boolean present = Double.isFinite(raw[rawAt]);
    double x = present ? raw[rawAt] : fill;
    int count = features.size();
    for (int i = 0; i < count; i++) {
      inputs[inputAt + i] = features.get(i).apply(x);
    }
    if (flagsMissing) {
      inputs[inputAt + count] = present ? 0 : 1;
    }
  }

  @Override
  public boolean isOutside(double[] raw, int rawAt) {
    double x = raw[rawAt];
    return Double.isNaN(x) ? !flagsMissing : x < min || x > max || Double.isInfinite(x);
  }
}
