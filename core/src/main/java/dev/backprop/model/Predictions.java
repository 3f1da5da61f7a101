package dev.backprop.model;

import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model's answers for the rows of a table. Targets are counted as in {@link Model#targets}. */
public final class Predictions {
  private final Model model;
  private final @Nullable Table table;
  private final List<String> inputs;
  private final List<Decoder> decoders;
  private final int[] starts;
  private final Rows values;

  /** For an ensemble, a column for each target. */
  private final Rows spreads;

  private final double[] scratch;
  private int @Nullable [] firstOutside;

  /** Room for answers that are yet to be {@linkplain #set set}. */
  Predictions(Model model, @Nullable Table table, int rows, int @Nullable [] firstOutside) {
    this.model = model;
    this.table = table;
    this.firstOutside = firstOutside;
    inputs = model.inputs();
    decoders = model.decoding().decoders();
    starts = new int[decoders.size() + 1];
    for (int t = 0; t < decoders.size(); t++) {
      starts[t + 1] = starts[t] + decoders.get(t).width();
    }
    scratch = new double[starts[decoders.size()]];
    values = Rows.zeros(Precision.FLOAT64, rows, scratch.length);
    spreads = Rows.zeros(Precision.FLOAT64, rows, model.members().size() > 1 ? decoders.size() : 0);
  }

  static Predictions of(Model model, Table table, int threads) {
    List<Rows> outputs = new ArrayList<>();
    Member last = null;
    Rows inputs = null;
    for (Member member : model.members()) {
      if (last == null
          || inputs == null
          || last.precision() != member.precision()
          || !last.encoding().equals(member.encoding())) {
        inputs = member.encoding().encode(table, member.precision());
      }
      outputs.add(outputs(member, inputs, threads));
      last = member;
    }
    return of(model, table, outputs);
  }

  /** A member's network's outputs for inputs that are already encoded. */
  static Rows outputs(Member member, Rows inputs, int threads) {
    Rows outputs = Rows.zeros(member.precision(), inputs.count(), member.network().outputs());
    if (inputs.count() > 0) {
      member.predict(inputs, outputs, threads);
    }
    return outputs;
  }

  /** Combines the {@link #outputs} of each member. */
  static Predictions of(Model model, Table table, List<Rows> outputs) {
    Predictions predictions = new Predictions(model, table, table.rowCount(), null);
    Combiner combiner = new Combiner(model);
    for (int row = 0; row < table.rowCount(); row++) {
      for (int m = 0; m < outputs.size(); m++) {
        for (int i = 0; i < combiner.outputs[m].length; i++) {
          combiner.outputs[m][i] = outputs.get(m).get(row, i);
        }
      }
      predictions.set(row, combiner);
    }
    return predictions;
  }

  void set(int row, Combiner combiner) {
    if (!combiner.combine(scratch)) {
      throw overflow(table == null ? "this case" : "row " + (row + 1));
    }
    values.setRow(row, scratch);
    for (int t = 0; t < spreads.width(); t++) {
      spreads.set(
          row, t, decoders.get(t) instanceof NumberDecoder ? combiner.spread(starts[t]) : 0);
    }
  }

  static BadInputException overflow(String where) {
    return new BadInputException(
        "the network's output for "
            + where
            + " overflowed: the inputs are far outside its range, or its feedback is unstable");
  }

  public Model model() {
    return model;
  }

  public int rows() {
    return values.count();
  }

  /** The answer for one row. */
  public Prediction get(int row) {
    return new Prediction(this, Objects.checkIndex(row, rows()), 0);
  }

  /** A target that is a number, in its own units. */
  public double number(int row, int target) {
    if (decoders.get(target) instanceof LabelDecoder) {
      throw new BadInputException(decoders.get(target).column() + " is a class; ask for its label");
    }
    return values.get(row, starts[target]);
  }

  /** {@link #number} for every row. */
  public double[] numbers(int target) {
    double[] numbers = new double[rows()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = number(row, target);
    }
    return numbers;
  }

  /** The standard deviation of the members' numbers, which is 0 for a single network. */
  public double spread(int row, int target) {
    return spreads.width() == 0 ? 0 : spreads.get(row, target);
  }

  /** How far the prediction interval reaches to either side; NaN if the model has none. */
  public double reach(int row, int target) {
    Calibration.Interval interval =
        model.calibration().intervals().get(decoders.get(target).column());
    return interval == null ? Double.NaN : interval.reach(spread(row, target));
  }

  /** The classes of a target. */
  public List<String> labels(int target) {
    if (decoders.get(target) instanceof LabelDecoder decoder) {
      return decoder.labels();
    }
    throw new BadInputException(decoders.get(target).column() + " is a number, and has no labels");
  }

  /** The likeliest class, as its index among the {@link #labels}. Of equals, it is the first. */
  public int labelIndex(int row, int target) {
    int top = 0;
    for (int i = 1; i < labels(target).size(); i++) {
      top = probability(row, target, i) > probability(row, target, top) ? i : top;
    }
    return top;
  }

  /** The likeliest class. */
  public String label(int row, int target) {
    return labels(target).get(labelIndex(row, target));
  }

  /** The probability of the class with this index among the {@link #labels}. */
  public double probability(int row, int target, int label) {
    return values.get(row, starts[target] + Objects.checkIndex(label, labels(target).size()));
  }

  /** The first input whose value is unlike any in training: out of range, unseen or missing. */
  public synchronized Optional<String> outside(int row) {
    if (firstOutside == null) {
      firstOutside = model.encoding().firstOutside(Objects.requireNonNull(table));
    }
    return firstOutside[row] < 0 ? Optional.empty() : Optional.of(inputs.get(firstOutside[row]));
  }

  /**
   * The score of each target against the table's own column of that name. Where the targets are
   * columns of 0 and 1 that together name one class, the score of that class comes last.
   */
  public List<Score> scores() {
    return scores(Splits.all(rows()));
  }

  /** The scores on some of the rows. */
  public List<Score> scores(int[] rows) {
    return Scoring.scores(this, Objects.requireNonNull(table), rows);
  }
}
