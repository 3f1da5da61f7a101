package dev.backprop.model;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import java.util.List;

/**
 * What a model's predictions depend on, and how. It describes the model, not causes in the world,
 * and needs no targets.
 *
 * @param rows how many rows of the table it is taken from
 * @param outputs what the curves show: the name of each number, and {@code target=label} for each
 *     probability
 * @param importances every input, the most important first
 * @param curves the responses to the most important inputs, in the same order; none for DNA
 */
public record Explanation(
    int rows, List<String> outputs, List<Importance> importances, List<Response> curves) {
  /**
   * How far the predictions move when an input's values are shuffled among the rows.
   *
   * @param change the root mean square of the move: in the target's standard deviations, as the
   *     model predicts it on these rows, or in probability
   * @param share its part of the sum of the changes, from 0 to 1
   * @param positions for DNA, the change from each position alone; else empty
   */
  public record Importance(String input, double change, double share, List<Double> positions) {
    public Importance {
      positions = List.copyOf(positions);
    }
  }

  /** The mean prediction when an input is set to each of some values: its partial dependence. */
  public record Response(String input, Kind kind, List<Point> points) {
    public Response {
      points = List.copyOf(points);
    }
  }

  /**
   * One value of a response.
   *
   * @param value a number, the seconds of a date or a time, or the index of a category
   * @param text the value as the user writes it
   * @param means one for each of the {@link Explanation#outputs}
   */
  public record Point(double value, String text, List<Double> means) {
    public Point {
      means = List.copyOf(means);
    }
  }

  public Explanation {
    outputs = List.copyOf(outputs);
    importances = List.copyOf(importances);
    curves = List.copyOf(curves);
  }

  /** Explains a model on a table, with curves for up to 12 inputs. */
  public static Explanation of(Model model, Table table) {
    return of(model, table, 12, 1, Runtime.getRuntime().availableProcessors());
  }

  /**
   * Explains a model that has no memory, on 32 to 500 rows drawn from a table: the fewer, the
   * larger the model.
   *
   * @param curves the most inputs to get a curve
   */
  public static Explanation of(Model model, Table table, int curves, long seed, int threads) {
    return new Explainer(model, table, seed, threads).explain(curves);
  }

  /** Whether explaining this model takes no more than a moment. */
  public static boolean isQuick(Model model) {
    return !model.isRecurrent() && Explainer.affordableRows(model) >= Explainer.FEWEST_ROWS;
  }
}
