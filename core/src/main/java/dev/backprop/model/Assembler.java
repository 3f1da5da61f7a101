package dev.backprop.model;

import dev.backprop.kernel.Rows;
import dev.backprop.model.Contest.Stage;
import dev.backprop.model.Learner.Learned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Lets some of a blend's networks learn from every row, and makes the model of them. */
final class Assembler {
  /** A blend is kept as about so many networks for each finalist. */
  private static final int NETWORKS_PER_FINALIST = 3;

  /** A recipe keeps fewer networks where they would have more weights than this. */
  private static final int WEIGHTS_PER_RECIPE = 250_000;

  private final Task task;
  private final Settings settings;
  private final Contest contest;

  Assembler(Task task, Contest contest) {
    this.task = task;
    this.settings = task.settings;
    this.contest = contest;
  }

  /** The fit of a blend, calibrated on rows that its entrants held out. */
  Fit assemble(Blend blend, int[] heldOut) {
    Calibration calibration = blend.calibration(task, heldOut);
    List<Learned[]> networks = new ArrayList<>();
    List<Runnable> jobs = new ArrayList<>();
    for (Blend.Part part : blend.parts()) {
      Learned[] own = new Learned[copies(part)];
      networks.add(own);
      for (int copy = 0; copy < own.length; copy++) {
        int place = copy;
        // In order of time, the last folds' networks have seen the most.
        int index = task.time == null ? copy : part.entrant().networks().size() - 1 - copy;
        jobs.add(() -> own[place] = part.entrant().extended(index, task.rows, settings.cancelled));
      }
    }
    contest.perform(jobs, new Stage("learning from every row", 0.9, 1));

    List<Member> members = new ArrayList<>();
    List<Rows> outputs = new ArrayList<>();
    for (int p = 0; p < networks.size(); p++) {
      Blend.Part part = blend.parts().get(p);
      List<Learned> kept = List.of(networks.get(p));
      if (settings.small) {
        kept = kept.stream().min(Comparator.comparingDouble(Learned::loss)).stream().toList();
      }
      for (Learned learned : kept) {
        Member member = part.entrant().member(learned).withShare(part.share() / kept.size());
        members.add(member);
        outputs.add(part.entrant().data.outputs(member, settings.threads));
      }
    }
    double widening =
        diversity(members.stream().mapToDouble(Member::share))
            / diversity(blend.parts().stream().mapToDouble(Blend.Part::share));
    Model model = task.model(members).withCalibration(Calibrator.forWider(calibration, widening));
    Predictions predictions = Predictions.of(model, task.table, outputs);
    Curves curves = blend.entrants().get(0).networks().get(0).curves();
    Provenance provenance =
        Provenance.NONE
            .withSettings(record(blend))
            .withNotes(task.notes)
            .withCurves(curves)
            .withScores(Provenance.TRAINING, predictions.scores(task.rows));
    return new Fit(
        model.withProvenance(provenance), task.table, task.rows, new int[0], predictions, curves);
  }

  /** The spread of like networks with these shares, against the deviation of one of them. */
  private static double diversity(DoubleStream shares) {
    return Math.sqrt(Math.max(1e-9, 1 - shares.map(share -> share * share).sum()));
  }

  private int copies(Blend.Part part) {
    Entrant entrant = part.entrant();
    int wanted =
        (int) Math.ceil(part.share() * NETWORKS_PER_FINALIST * settings.effort().finalists);
    boolean linear = entrant.networks().get(0).network().layers().size() == 1;
    return linear
        ? 1
        : Math.max(1, Math.min(Math.min(wanted, room(entrant)), entrant.networks().size()));
  }

  /** How many of an entrant's networks a model has room for. */
  int room(Entrant entrant) {
    return (int) (settings.effort().work * WEIGHTS_PER_RECIPE / entrant.weightCount());
  }

  private Map<String, String> record(Blend blend) {
    Map<String, Double> shares = new LinkedHashMap<>();
    blend.parts().forEach(part -> shares.merge(part.entrant().name, part.share(), Double::sum));
    Map<String, String> record = new LinkedHashMap<>();
    record.put("effort", settings.effort().name().toLowerCase(Locale.ROOT));
    record.put(
        Provenance.RECIPES,
        shares.entrySet().stream()
            .map(share -> share.getKey() + " " + Math.round(100 * share.getValue()) + "%")
            .collect(Collectors.joining(", ")));
    record.put("loss", Learner.loss(task.naturalOutput()).name());
    record.putAll(task.record());
    return record;
  }
}
