package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.train.Result;
import dev.backprop.train.Stop;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Fits one new network to a task, or trains each member of a model further, and scores the result.
 */
final class Fitter {
  private record Plan(Recipe recipe, Encoding encoding, Decoding decoding, double share) {}

  private final Task task;
  private final Settings settings;
  private final Splits.Split split;
  private final int[] training;

  Fitter(Task task) {
    this.task = task;
    this.settings = task.settings;
    double share = task.validationShare();
    boolean inTime = settings.start != null && settings.start.isRecurrent();
    split = inTime ? task.splits().holdOutLast(share) : task.splits().holdOut(share, settings.seed);
    training = split.train();
    if (!inTime && split.heldOut().length > 0) {
      task.noteOrder();
    }
  }

  Fit fit() {
    List<Plan> plans = settings.start == null ? List.of(newPlan()) : plans(settings.start);
    require(
        plans.size() == 1 || settings.checkpoints == null,
        "a run with checkpoints must train one network",
        plans.size());
    List<Member> members = new ArrayList<>();
    List<Rows> outputs = new ArrayList<>();
    SingleFit run;
    Result result;
    do {
      Plan plan = plans.get(members.size());
      Encoded data =
          Encoded.of(
              task.table,
              plan.encoding,
              plan.decoding,
              plan.recipe.precision(),
              task.weights(training));
      run = new SingleFit(task, plan.recipe, data, split);
      result = run.run();
      Member member = data.member(plan.recipe.network(), result.weights()).withShare(plan.share);
      members.add(member);
      outputs.add(data.outputs(member, settings.threads));
    } while (members.size() < plans.size());

    Model model = task.model(members);
    Predictions predictions = Predictions.of(model, task.table, outputs);
    Curves curves = run.curves(result);
    Provenance provenance = scored(run.provenance().withCurves(curves), predictions);
    boolean cancelled = result.stop() == Stop.CANCELLED && plans.size() == 1;
    if (cancelled || settings.checkpoints != null) {
      Provenance resumable = run.resumable(provenance, result.snapshot());
      if (settings.checkpoints != null) {
        settings.checkpoints.accept(model.withProvenance(resumable));
      }
      provenance = cancelled ? resumable : provenance;
    }
    return new Fit(
        model.withProvenance(provenance),
        task.table,
        training,
        split.heldOut(),
        predictions,
        curves);
  }

  private Plan newPlan() {
    Scaling scaling = settings.scaling == null ? Scaling.STANDARD : settings.scaling;
    Encoding encoding = Encoding.fit(task.table, task.inputs, training, scaling);
    if (encoding.width() == 0) {
      throw new BadInputException("no input column has values to learn from");
    }
    Activation output = Choices.output(settings, task.naturalOutput());
    Decoding decoding = task.decoding(training, output);
    return new Plan(choices(decoding).recipe(encoding.width(), output), encoding, decoding, 1);
  }

  private List<Plan> plans(Model start) {
    if (start.section("series").isPresent()) {
      throw new BadInputException("a forecaster is fitted by 'forecast', not trained further");
    }
    requireAgreement(start);
    if (!start.calibration().equals(Calibration.NONE)) {
      task.note(
          "the model's intervals and temperatures are dropped: they were for the old weights");
    }
    return start.members().stream()
        .map(m -> new Plan(choices(m.decoding()).recipe(m), m.encoding(), m.decoding(), m.share()))
        .toList();
  }

  /** Lets a command be repeated as it was, but refuses what would change the model's shape. */
  private void requireAgreement(Model start) {
    Table table = task.table;
    keeps("inputs", Collections.disjoint(table.resolve(settings.ignored), start.inputs()));
    keeps(
        "inputs",
        settings.inputs.isEmpty() || table.resolve(settings.inputs).equals(start.inputs()));
    keeps("weights", settings.init == null || settings.resumes);
    keeps(
        "scaling",
        settings.scaling == null
            || Encoding.fit(table, task.inputs, training, settings.scaling)
                .equals(start.encoding()));
    for (Member member : start.members()) {
      List<Layer> layers = member.network().layers();
      List<Integer> hidden = layers.stream().limit(layers.size() - 1).map(Layer::size).toList();
      keeps("layers", settings.hidden == null || settings.hidden.equals(hidden));
      keeps(
          "wiring",
          !settings.cascade || member.network().outputLayer().links().size() == layers.size());
      keeps(
          "activations",
          layers.stream().map(Layer::activation).toList().containsAll(settings.activations));
    }
  }

  private static void keeps(String what, boolean agrees) {
    if (!agrees) {
      throw new BadInputException(
          "a model that is trained further keeps its "
              + what
              + "; to change them, train a new one");
    }
  }

  private Choices choices(Decoding decoding) {
    return new Choices(
        settings, decoding, training.length, task.naturalOutput() != Activation.LINEAR);
  }

  private Provenance scored(Provenance provenance, Predictions predictions) {
    Provenance scored = provenance.withScores(Provenance.TRAINING, predictions.scores(training));
    if (settings.validationTable != null) {
      Predictions held = predictions.model().predict(settings.validationTable, settings.threads);
      return scored.withScores(Provenance.VALIDATION, held.scores());
    }
    int[] held = split.heldOut();
    return held.length == 0
        ? scored
        : scored.withScores(Provenance.VALIDATION, predictions.scores(held));
  }
}
