package dev.backprop.model;

import dev.backprop.kernel.Rows;
import java.util.Arrays;
import java.util.List;

/** Predicts raw rows a batch at a time, which is far faster than singly. It serves one thread. */
final class RawBatch {
  private final List<Member> members;
  private final Combiner combiner;

  /** A member that encodes as the one before it does shares its rows. */
  private final Rows[] inputs;

  private final Rows[] outputs;
  private final double[][] encoded;

  RawBatch(Model model, int rows) {
    members = model.members();
    combiner = new Combiner(model);
    inputs = new Rows[members.size()];
    outputs = new Rows[members.size()];
    encoded = new double[members.size()][];
    for (int m = 0; m < inputs.length; m++) {
      Member member = members.get(m);
      boolean shared =
          m > 0
              && member.precision() == members.get(m - 1).precision()
              && member.encoding().equals(members.get(m - 1).encoding());
      int width = member.network().inputs();
      inputs[m] = shared ? inputs[m - 1] : Rows.zeros(member.precision(), rows, width);
      encoded[m] = new double[shared ? 0 : width];
      outputs[m] = Rows.zeros(member.precision(), rows, member.network().outputs());
    }
  }

  void set(int row, double[] raw) {
    for (int m = 0; m < inputs.length; m++) {
      if (encoded[m].length > 0) {
        members.get(m).encoding().encode(raw, encoded[m]);
        inputs[m].setRow(row, encoded[m]);
      }
    }
  }

  /** Runs the networks on the rows that were set. */
  void run() {
    for (int m = 0; m < inputs.length; m++) {
      members.get(m).predict(inputs[m], outputs[m], 1);
    }
  }

  /** After {@link #run}: writes each target's number or probabilities in turn. */
  void get(int row, double[] values) {
    for (int m = 0; m < outputs.length; m++) {
      Rows own = outputs[m];
      Arrays.setAll(combiner.outputs[m], i -> own.get(row, i));
    }
    if (!combiner.combine(values)) {
      throw Predictions.overflow("a row");
    }
  }
}
