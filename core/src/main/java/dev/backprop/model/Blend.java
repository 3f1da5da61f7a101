package dev.backprop.model;

import dev.backprop.kernel.Rows;
import dev.backprop.net.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Entrants with the shares, adding up to 1, that give their mean the least squared error on rows
 * that they did not see. For classes that is the Brier score.
 *
 * @param parts the largest share first
 */
record Blend(List<Part> parts) {
  record Part(Entrant entrant, double share) {}

  /** Shares are multiples of one in this many, so that a recipe of little use gets none. */
  private static final int STEPS = 20;

  /** The pull toward equal shares, as the error of so many rows. It matters where rows are few. */
  private static final double CAUTION = 4;

  static Blend of(Entrant only) {
    return new Blend(List.of(new Part(only, 1)));
  }

  /** Adds, again and again, the entrant that helps most (Caruana and others, 2004). */
  static Blend of(List<Entrant> entrants, int[] rows) {
    int count = entrants.size();
    double[][] products = errorProducts(entrants, rows);
    double least = IntStream.range(0, count).mapToDouble(e -> products[e][e]).min().orElseThrow();
    for (int e = 0; e < count; e++) {
      products[e][e] += CAUTION * least / rows.length;
    }
    int[] picks = new int[count];
    double[] rise = new double[count];
    Arrays.setAll(rise, e -> products[e][e]);
    for (int step = 0; step < STEPS; step++) {
      int best = 0;
      for (int e = 1; e < count; e++) {
        best = rise[e] < rise[best] ? e : best;
      }
      picks[best]++;
      for (int e = 0; e < count; e++) {
        rise[e] += 2 * products[best][e];
      }
    }
    List<Part> parts = new ArrayList<>();
    for (int e = 0; e < count; e++) {
      if (picks[e] > 0) {
        parts.add(new Part(entrants.get(e), picks[e] / (double) STEPS));
      }
    }
    parts.sort(Comparator.comparingDouble(part -> -part.share));
    return new Blend(parts);
  }

  /** The weighted sum of an entrant's squared errors. */
  static double error(Entrant entrant, int[] rows) {
    return errorProducts(List.of(entrant), rows)[0][0];
  }

  private static double[][] errorProducts(List<Entrant> entrants, int[] rows) {
    double[][] products = new double[entrants.size()][entrants.size()];
    double[] errors = new double[entrants.size()];
    Samples samples = entrants.get(0).data.samples();
    for (int row : rows) {
      for (int output = 0; output < samples.targets().width(); output++) {
        double target = samples.targets().get(row, output);
        for (int e = 0; e < errors.length && !Double.isNaN(target); e++) {
          errors[e] = entrants.get(e).outputs.get(row, output) - target;
          for (int other = 0; other <= e; other++) {
            products[e][other] += samples.weight(row) * errors[e] * errors[other];
            products[other][e] = products[e][other];
          }
        }
      }
    }
    return products;
  }

  List<Entrant> entrants() {
    return parts.stream().map(Part::entrant).toList();
  }

  /** The blend's answers for some rows, each from the networks that did not see it. */
  Predictions predict(Task task, int[] rows, Calibration calibration) {
    List<Member> members = new ArrayList<>();
    List<Rows> outputs = new ArrayList<>();
    for (Part part : parts) {
      Entrant entrant = part.entrant;
      members.add(entrant.member(entrant.networks().get(0)).withShare(part.share));
      Rows own = Rows.zeros(entrant.outputs.precision(), rows.length, entrant.outputs.width());
      for (int i = 0; i < rows.length; i++) {
        own.setRow(i, entrant.outputs.row(rows[i]));
      }
      outputs.add(own);
    }
    Model model = task.model(members).withCalibration(calibration);
    return Predictions.of(model, task.table.rows(rows), outputs);
  }

  /** The temperatures and intervals that suit its answers for these rows. */
  Calibration calibration(Task task, int[] rows) {
    Samples samples = parts.get(0).entrant.data.samples();
    return Calibrator.fit(
        predict(task, rows, Calibration.NONE),
        task.table.select(task.targets).rows(rows),
        Arrays.stream(rows).mapToDouble(samples::weight).toArray());
  }
}
