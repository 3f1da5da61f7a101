package dev.backprop.report;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Table;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Loss;
import dev.backprop.net.Trace;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One case followed through a network: each sum and activation forward, each delta backward, and
 * each weight's change in one step of gradient descent. The numbers are the engine's own.
 */
public final class Walkthrough {
  private final Member member;
  private final int members;
  private final int row;
  private final double[] inputs;
  private final double[] targets;
  private final Loss loss;
  private final double rate;
  private final Trace trace;

  private Walkthrough(Model model, Table table, int row, double rate) {
    member = model.members().get(0);
    members = model.members().size();
    this.row = row;
    this.rate = rate;
    Table one = model.schema().align(table).rows(new int[] {row});
    inputs = member.encoding().encode(one, member.precision()).row(0);
    targets = member.decoding().encode(one, member.precision()).row(0);
    if (Arrays.stream(targets).anyMatch(Double::isNaN)) {
      throw new BadInputException(
          "row %d has a target that is missing, or that the model does not know; choose another row"
              .formatted(row + 1));
    }
    boolean softmax = member.network().outputLayer().activation() == Activation.SOFTMAX;
    String trainedBy = model.provenance().settings().get("loss");
    loss =
        (trainedBy == null ? softmax : trainedBy.equals(Loss.CROSS_ENTROPY.name()))
            ? Loss.CROSS_ENTROPY
            : Loss.SQUARED_ERROR;
    trace = Trace.of(member.network(), member.weights(), member.precision(), loss, inputs, targets);
  }

  /**
   * Follows a row through a model's network, or the first of its ensemble. The model stays as it
   * is.
   *
   * @param row counted from 0; it must hold the targets too
   * @param rate the learning rate of the step
   */
  public static Walkthrough of(Model model, Table table, int row, double rate) {
    require(
        row >= 0 && row < table.rowCount(),
        "the row must be among the table's " + table.rowCount(),
        "number " + (row + 1L));
    require(rate > 0 && Double.isFinite(rate), "the rate must be positive", rate);
    if (model.isRecurrent()) {
      throw new BadInputException(
          "a trace follows one case, but this model's outputs depend on earlier rows too");
    }
    return new Walkthrough(model, table, row, rate);
  }

  /** The sums, activations, deltas and gradient. */
  public Trace trace() {
    return trace;
  }

  /** What one step adds to each weight, in the order of the network's flat vector. */
  public double[] changes() {
    return Arrays.stream(trace.gradient()).map(slope -> -rate * slope).toArray();
  }

  /** Every number, by name, as {@code trace --json} prints it. */
  public Map<String, Object> toMap() {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("row", row + 1);
    map.put("rate", rate);
    map.put("inputs", inputs.clone());
    map.put("targets", targets.clone());
    map.put("sums", trace.sums());
    map.put("outputs", trace.outputs());
    map.put("loss", trace.loss());
    map.put("deltas", trace.deltas());
    map.put("weights", member.weights());
    map.put("changes", changes());
    return map;
  }

  /** The steps as plain text, with each formula above its numbers. */
  public String text() {
    return steps().stream()
        .map(TraceSteps.Step::text)
        .collect(Collectors.joining("\n", summary() + "\n\n", ""));
  }

  /** The steps as a page, with the network drawn. */
  public Report report() {
    Page page = new Page("trace of backpropagation", "One case, forward and backward");
    double[] changes = changes();
    double largest = Arrays.stream(changes).map(Math::abs).max().orElse(0);
    page.say(summary())
        .say("Its error goes back through the layers as deltas, and each weight changes by")
        .say("−rate × the delta of its unit × the value that it carries.")
        .say("Each number is the engine's own, and the model is left as it was.")
        .figure(
            "loss",
            trace.loss(),
            Prose.number(trace.loss(), 5),
            "Loss",
            loss.name().replace("squared-", "squared "))
        .figure("rate", rate, Prose.number(rate, 5), "Learning rate", "plain gradient descent")
        .figure("", largest, Prose.number(largest), "Largest change", of(changes.length));
    List<double[]> values = new ArrayList<>(List.<double[]>of(inputs));
    values.addAll(trace.outputs());
    List<double[]> deltas = new ArrayList<>(List.<double[]>of(new double[0]));
    deltas.addAll(trace.deltas());
    page.section("At a glance")
        .add(
            "Forward",
            "Each unit shows its output, and the lines are the weights.",
            Wiring.of(member, member.weights()).showing("weights", values))
        .add(
            "Backward",
            "Each unit shows its delta, and the lines are the weights' changes.",
            Wiring.of(member, changes).showing("changes", deltas));
    for (TraceSteps.Step step : steps()) {
      page.section(step.stage()).addStep(step.title(), step.note(), step.formulas(), step.table());
    }
    return new Report(page);
  }

  private static String of(int weights) {
    return "of " + Figures.count(weights, "weight");
  }

  private String summary() {
    String which = members > 1 ? ", the first of an ensemble of " + members : "";
    return "Row %d goes through the %s network%s, for a loss of %s."
        .formatted(row + 1, member.network(), which, Prose.number(trace.loss(), 5));
  }

  private List<TraceSteps.Step> steps() {
    return new TraceSteps(member, trace, inputs, targets, loss, rate).all();
  }
}
