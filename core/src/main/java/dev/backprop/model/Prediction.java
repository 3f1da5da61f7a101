package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model's answer for one case: that of its first target, unless {@link #of} names another. */
public final class Prediction {
  private final Predictions all;
  private final int row;
  private final int target;

  Prediction(Predictions all, int row, int target) {
    this.all = all;
    this.row = row;
    this.target = target;
  }

  /** The answer for another target of the same case. */
  public Prediction of(String target) {
    List<String> targets = all.model().targets();
    require(targets.contains(target), "the target must be one of " + targets, target);
    return new Prediction(all, row, targets.indexOf(target));
  }

  /** A target that is a number, in its own units. */
  public double number() {
    return all.number(row, target);
  }

  /** The lower end of the prediction interval; NaN if the model has none. */
  public double low() {
    return number() - all.reach(row, target);
  }

  /** The upper end of the prediction interval; NaN if the model has none. */
  public double high() {
    return number() + all.reach(row, target);
  }

  /** The likeliest class. */
  public String label() {
    return all.label(row, target);
  }

  /** The probability of each class. */
  public Map<String, Double> probabilities() {
    Map<String, Double> probabilities = new LinkedHashMap<>();
    List<String> labels = all.labels(target);
    for (int i = 0; i < labels.size(); i++) {
      probabilities.put(labels.get(i), all.probability(row, target, i));
    }
    return probabilities;
  }

  /** The first input whose value is unlike any in training, which makes this an extrapolation. */
  public Optional<String> outside() {
    return all.outside(row);
  }

  /** The label or the number. */
  @Override
  public String toString() {
    return all.model().decoding().decoders().get(target) instanceof LabelDecoder
        ? label()
        : Numbers.format(number());
  }
}
