package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.MissingWords;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Runner;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Predicts one case at a time, from array to array, without allocating. Give each thread its own.
 * For a recurrent model each call is one time step, and the state is kept until {@link #reset}.
 *
 * <p>The inputs are a {@linkplain Encoding raw row}: the values of {@link Model#inputs} in their
 * own units, with a category as the index of its level and NaN for a missing value. The outputs
 * are, for each target in turn, its number or the probability of each of its labels.
 */
public final class Predictor {
  private final Model model;
  private final Encoding[] encodings;

  /** Each member has a runner, or else an evaluator of rules and its scratch space. */
  private final Runner[] runners;

  private final @Nullable RuleEvaluator[] rules;
  private final float[][] scratch;

  /** A member that encodes as the one before it does shares its array. */
  private final double[][] encoded;

  private final Combiner combiner;
  private final MissingWords missing;
  private final double[] wideInputs;
  private final double[] wideOutputs;

  /** Whether the model is one network that takes and gives its numbers as they are. */
  private final boolean bare;

  Predictor(Model model) {
    this.model = model;
    List<Member> members = model.members();
    encodings = new Encoding[members.size()];
    runners = new Runner[members.size()];
    rules = new RuleEvaluator[members.size()];
    scratch = new float[members.size()][];
    encoded = new double[members.size()][];
    for (int m = 0; m < runners.length; m++) {
      encodings[m] = members.get(m).encoding();
      RuleEvaluator sparse = members.get(m).rules();
      rules[m] = sparse;
      if (sparse == null) {
        runners[m] = members.get(m).evaluator().runner();
      } else {
        scratch[m] = sparse.scratch();
      }
      boolean shared = m > 0 && encodings[m].equals(encodings[m - 1]);
      encoded[m] = shared ? encoded[m - 1] : new double[encodings[m].width()];
    }
    combiner = new Combiner(model);
    wideInputs = new double[model.encoding().rawWidth()];
    wideOutputs = new double[model.decoding().width()];
    missing = new MissingWords(model.missingWords());
    bare = missing.isEmpty() && members.size() == 1 && rules[0] == null && members.get(0).isBare();
  }

  /** The length of an array of inputs. */
  public int inputs() {
    return wideInputs.length;
  }

  /** The length of an array of outputs. */
  public int outputs() {
    return wideOutputs.length;
  }

  public void predict(double[] inputs, double[] outputs) {
    requireLengths(inputs.length, outputs.length);
    step(missing.blank(inputs, encodings[0], wideInputs));
    if (!combiner.combine(outputs)) {
      throw Predictions.overflow("this case");
    }
  }

  public void predict(float[] inputs, float[] outputs) {
    requireLengths(inputs.length, outputs.length);
    if (bare && areFinite(inputs)) { // There is nothing to encode, fill in or decode.
      runners[0].step(inputs, outputs);
      if (!areFinite(outputs)) {
        throw Predictions.overflow("this case");
      }
      return;
    }
    for (int i = 0; i < inputs.length; i++) {
      wideInputs[i] = inputs[i];
    }
    predict(wideInputs, wideOutputs);
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] = (float) wideOutputs[i];
    }
  }

  /**
   * After a prediction from a {@code double[]}: how far a target's interval reaches to either side
   * of its number, or NaN if the model has none.
   */
  public double reach(int target) {
    Decoding decoding = model.decoding();
    Calibration.Interval interval =
        model.calibration().intervals().get(decoding.decoders().get(target).column());
    return interval == null
        ? Double.NaN
        : interval.reach(combiner.spread(decoding.outputStart(target)));
  }

  private static boolean areFinite(float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        return false;
      }
    }
    return true;
  }

  /** Predicts a case given by name, with its labels and intervals. This allocates. */
  public Prediction predict(Map<String, ? extends @Nullable Object> values) {
    double[] raw = model.encoding().toRaw(missing.blank(values));
    step(raw);
    Predictions one =
        new Predictions(model, null, 1, new int[] {model.encoding().firstOutside(raw)});
    one.set(0, combiner);
    return one.get(0);
  }

  /**
   * Predicts the next rows of a long table. A recurrent model goes on from its state.
   *
   * @param threads for a model without state
   */
  public Predictions predict(Table rows, int threads) {
    if (!model.isRecurrent()) {
      return model.predict(rows, threads);
    }
    Table table = model.prepare(rows);
    Rows raw = model.encoding().toRaw(table);
    Predictions predictions = new Predictions(model, table, table.rowCount(), null);
    for (int row = 0; row < raw.count(); row++) {
      step(raw.row(row));
      predictions.set(row, combiner);
    }
    return predictions;
  }

  /**
   * Predicts some sequences of a table's rows, each in the order given and from a state of zeros.
   */
  public Predictions predictSequences(Table rows, List<int[]> sequences) {
    Table table = model.prepare(rows);
    Rows raw = model.encoding().toRaw(table);
    Predictions predictions = new Predictions(model, table, table.rowCount(), null);
    for (int[] sequence : sequences) {
      reset();
      for (int row : sequence) {
        step(raw.row(row));
        predictions.set(row, combiner);
      }
    }
    return predictions;
  }

  /**
   * Takes in one step of history, to fill a recurrent model's delay lines before it runs freely.
   *
   * @param targets what was measured at that step, laid out as the outputs are
   */
  public void prime(double[] inputs, double[] targets) {
    requireLengths(inputs.length, targets.length);
    for (int m = 0; m < runners.length; m++) {
      encodings[m].encode(missing.blank(inputs, encodings[0], wideInputs), encoded[m]);
      System.arraycopy(targets, 0, wideOutputs, 0, targets.length);
      int at = 0;
      for (Decoder decoder : model.members().get(m).decoding().decoders()) {
        if (decoder instanceof NumberDecoder number) {
          require(
              Double.isFinite(targets[at]), "a target in the history must be finite", targets[at]);
          wideOutputs[at] = number.encode(targets[at]);
        }
        at += decoder.width();
      }
      if (rules[m] == null) {
        runners[m].prime(encoded[m], wideOutputs);
      }
    }
  }

  /** Forgets the steps so far. */
  public void reset() {
    for (int m = 0; m < runners.length; m++) {
      if (rules[m] == null) {
        runners[m].reset();
      }
    }
  }

  private void step(double[] inputs) {
    for (int m = 0; m < runners.length; m++) {
      if (m == 0 || encoded[m] != encoded[m - 1]) {
        encodings[m].encode(inputs, encoded[m]);
      }
      RuleEvaluator sparse = rules[m];
      if (sparse == null) {
        runners[m].step(encoded[m], combiner.outputs[m]);
      } else {
        sparse.predict(encoded[m], scratch[m], combiner.outputs[m]);
      }
    }
  }

  private void requireLengths(int inputs, int outputs) {
    if (inputs != inputs() || outputs != outputs()) {
      require(
          false,
          "the arrays must hold " + inputs() + " inputs and " + outputs() + " outputs",
          inputs + " and " + outputs);
    }
  }
}
