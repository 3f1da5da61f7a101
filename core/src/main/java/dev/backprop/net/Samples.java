package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The cases that a network learns from: a view of rows of inputs and targets, which it never
 * copies. A case is one row or, for a network with delays, a sequence of rows.
 *
 * <p>Inputs must be finite. A target that is NaN is missing, so a sequence with a target in its
 * last row alone is classified as a whole. Training runs in the precision of the inputs.
 */
public final class Samples {
  private final Rows inputs;
  private final Rows targets;
  private final double @Nullable [] rowWeights;
  private final int count;

  /** The first row of each case; null when every row is one. */
  private final int @Nullable [] starts;

  private final int @Nullable [] lengths;
  private final int lead;

  /** Whether sequences share a row. */
  final boolean overlapping;

  private Samples(
      Rows inputs,
      Rows targets,
      double @Nullable [] rowWeights,
      int @Nullable [] starts,
      int @Nullable [] lengths,
      int lead) {
    this.inputs = inputs;
    this.targets = targets;
    this.rowWeights = rowWeights;
    this.count = starts == null ? inputs.count() : starts.length;
    this.starts = starts;
    this.lengths = lengths;
    this.lead = lead;
    this.overlapping = starts != null && lengths != null && overlap(starts, lengths);
  }

  private static boolean overlap(int[] starts, int[] lengths) {
    BitSet taken = new BitSet();
    long rows = 0;
    for (int i = 0; i < starts.length; i++) {
      taken.set(starts[i], starts[i] + lengths[i]);
      rows += lengths[i];
    }
    return taken.cardinality() < rows;
  }

  /** Every row as a case of its own. */
  public static Samples of(Rows inputs, Rows targets) {
    require(
        targets.count() == inputs.count(),
        "there must be " + inputs.count() + " rows of targets, one for each row of inputs",
        targets.count());
    return new Samples(inputs, targets.as(inputs.precision()), null, null, null, 0);
  }

  /** Every row as a case to predict. The outputs stand in for the targets, and are never read. */
  static Samples unlabelled(Rows inputs, Rows outputs) {
    return new Samples(inputs, outputs, null, null, null, 0);
  }

  /** The same cases, with a weight for each of the underlying rows. The loss is their mean. */
  public Samples weighted(double[] weights) {
    require(
        weights.length == inputs.count(),
        "there must be " + inputs.count() + " row weights",
        weights.length);
    for (double weight : weights) {
      if (!(weight >= 0 && Double.isFinite(weight))) {
        require(false, "a row's weight must be finite and not negative", weight);
      }
    }
    return new Samples(inputs, targets, weights.clone(), starts, lengths, lead);
  }

  /**
   * The same rows, cut into sequences, which may overlap and differ in length.
   *
   * @param starts the first row of each
   * @param lead how many rows before each start are its history. They are not scored, but fill the
   *     delay lines: the inputs' with their inputs, and the output layer's with their targets.
   *     Every other state starts at zero.
   */
  public Samples sequences(int[] starts, int[] lengths, int lead) {
    require(lead >= 0, "the lead must not be negative", lead);
    require(
        lengths.length == starts.length,
        "there must be " + starts.length + " lengths, one for each start",
        lengths.length);
    for (int i = 0; i < starts.length; i++) {
      if (starts[i] < lead || lengths[i] <= 0 || lengths[i] > inputs.count() - starts[i]) {
        require(
            false,
            "a sequence and its lead must lie within the " + inputs.count() + " rows",
            lengths[i] + " rows from row " + starts[i] + ", with a lead of " + lead);
      }
    }
    return new Samples(inputs, targets, rowWeights, starts.clone(), lengths.clone(), lead);
  }

  /** Some of the cases, in the order given. */
  public Samples subset(int[] cases) {
    int[] chosenStarts = new int[cases.length];
    int[] chosenLengths = new int[lengths == null ? 0 : cases.length];
    for (int i = 0; i < cases.length; i++) {
      chosenStarts[i] = start(Objects.checkIndex(cases[i], count));
      if (lengths != null) {
        chosenLengths[i] = lengths[cases[i]];
      }
    }
    return new Samples(
        inputs, targets, rowWeights, chosenStarts, lengths == null ? null : chosenLengths, lead);
  }

  /** The number of cases. */
  public int count() {
    return count;
  }

  /** The underlying rows of inputs, all of them. */
  public Rows inputs() {
    return inputs;
  }

  /** The underlying rows of targets, all of them. */
  public Rows targets() {
    return targets;
  }

  public Precision precision() {
    return inputs.precision();
  }

  /** The first underlying row of a case. */
  public int start(int index) {
    return starts == null ? index : starts[index];
  }

  /** The number of rows in a case. */
  public int length(int index) {
    return lengths == null ? 1 : lengths[index];
  }

  /** The number of rows of history before each case. */
  public int lead() {
    return lead;
  }

  /** The weight of an underlying row. */
  public double weight(int row) {
    return rowWeights == null ? 1 : rowWeights[row];
  }

  /** The length of the longest case. */
  public int longest() {
    return lengths == null ? 1 : Arrays.stream(lengths).max().orElse(1);
  }
}
