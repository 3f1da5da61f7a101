package dev.backprop.report;

import dev.backprop.data.Dna;
import dev.backprop.data.Encoder;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.util.Figures;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Which positions of a sequence a model reads, and what each base there does to its answer. */
record DnaCharts(Section section, Model model, Table table) {
  private static final List<String> BASES = List.of("A", "C", "G", "T");
  private static final int MAX_POSITIONS = 100;
  private static final int MAX_OUTPUTS = 4;
  private static final int FEWEST_ROWS = 8;
  private static final int MOST_ROWS = 200;
  private static final double MAX_PRODUCTS = 2e9;

  /** Draws the column of an encoder; {@code importance} is for each position, or else empty. */
  void add(int column, List<Double> importance) {
    Encoder encoder = model.encoding().encoders().get(column);
    int length = encoder.rawWidth();
    String axis = "position in " + encoder.column();
    int centre = length / 2;
    if (!importance.isEmpty()) {
      centre = Points.largest(length, 1, importance::get)[0];
      section.addWide(
          "Importance by position",
          "How far the predictions move when the bases at a position are shuffled among the rows.",
          new Plot(Axis.counting(axis), Axis.of("root mean square move"))
              .columns(
                  "", Ink.BLUE, Points.of(length, i -> i + 1), Points.of(length, importance::get)));
    }

    // Encoding an input costs about as much as 40 products.
    double work =
        model.members().stream()
            .mapToDouble(m -> m.network().weightCount() + 40.0 * m.network().inputs())
            .sum();
    double tries = MAX_PRODUCTS / work / BASES.size();
    int count = (int) Math.min(Math.min(length, MAX_POSITIONS), tries / FEWEST_ROWS);
    if (count == 0) {
      return;
    }
    int first = Math.max(0, Math.min(length - count, centre - count / 2));
    int[] rows = Points.sample(table.rowCount(), (int) Math.min(MOST_ROWS, tries / count));
    double[][][] gains = gains(table.rows(rows), model.encoding().rawStart(column) + first, count);
    List<String> positions =
        IntStream.rangeClosed(first + 1, first + count).mapToObj(Integer::toString).toList();
    List<String> outputs = Wiring.outputNames(model.decoding());
    for (int output = 0; output < gains.length; output++) {
      Grid grid = new Grid("base", BASES, axis, positions, "change");
      for (int position = 0; position < count; position++) {
        for (int base = 0; base < BASES.size(); base++) {
          double gain = gains[output][position][base];
          grid.set(base, position, gain, Prose.number(gain, 2));
        }
      }
      section.addWide(
          "Bases that point to " + outputs.get(output),
          "The mean change in its prediction when one base is written into %s, against the average base there."
              .formatted(Figures.count(rows.length, "row")),
          grid);
    }
  }

  /** At [output][position][base], the mean output with that base less the mean with all four. */
  private double[][][] gains(Table rows, int start, int count) {
    Rows raw = model.encoding().toRaw(rows);
    Predictor predictor = model.predictor();
    double[] outputs = new double[predictor.outputs()];
    double[][][] gains = new double[Math.min(outputs.length, MAX_OUTPUTS)][count][BASES.size()];
    for (int row = 0; row < raw.count(); row++) {
      for (int position = 0; position < count; position++) {
        double[] changed = raw.row(row);
        for (int base = 0; base < BASES.size(); base++) {
          changed[start + position] = Dna.mask(BASES.get(base).charAt(0));
          predictor.predict(changed, outputs);
          for (int output = 0; output < gains.length; output++) {
            gains[output][position][base] += outputs[output] / raw.count();
          }
        }
      }
    }
    for (double[][] ofOutput : gains) {
      for (double[] bases : ofOutput) {
        double mean = Points.range(bases).getAverage();
        Arrays.setAll(bases, base -> bases[base] - mean);
      }
    }
    return gains;
  }
}
