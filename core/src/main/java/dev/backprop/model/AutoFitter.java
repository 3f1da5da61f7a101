package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Contest.Stage;
import dev.backprop.model.Learner.Learned;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/**
 * The automatic fit. Every recipe runs on the choosing folds, and the best run on the others too.
 * The blend that the choosing folds favour is scored on the other folds' rows. Then all the folds
 * set the final blend and its calibration, and its networks go on to learn from every row.
 */
final class AutoFitter {
  /** With fewer rows than this, folds could not tell one recipe from another. */
  private static final int FEWEST_ROWS = 30;

  /** A recipe with at most this times the least squared error may yet prove the best. */
  private static final double CLOSE = 1.1;

  /** A blend is kept as about so many networks for each finalist. */
  private static final int NETWORKS_PER_FINALIST = 3;

  /** A recipe keeps fewer networks where they would have more weights than this. */
  private static final int WEIGHTS_PER_RECIPE = 250_000;

  private final Task task;
  private final Settings settings;
  private final Contest contest;
  private final int[] choosing;

  AutoFitter(Task task) {
    this.task = task;
    settings = task.settings;
    contest = new Contest(task);
    choosing = contest.heldOut(0, contest.choosingFolds);
  }

  /** Fits automatically, unless the settings describe one network or the rows are too few. */
  static Fit fit(Task task) {
    Settings settings = task.settings;
    if (settings.describesOneRun()) {
      if (settings.effort != null || settings.small) {
        task.note("the other settings describe one network, so --effort and --small do nothing");
      }
    } else if (task.rows.length < FEWEST_ROWS || task.splits().unitCount() < 2) {
      task.note("there are too few rows or groups to compare recipes, so one network is fitted");
    } else {
      AutoFitter fitter = new AutoFitter(task);
      if (fitter.contest.encoding(Scaling.ROBUST).width() == 0) {
        throw new BadInputException("no input column has values to learn from");
      }
      Portfolio portfolio = new Portfolio(task, fitter.contest);
      return fitter.fit(portfolio.linear(), settings.small ? portfolio.small() : portfolio.all());
    }
    return new Fitter(task).fit();
  }

  Fit fit(Learner baseline, Map<String, Learner> recipes) {
    Entrant linear = contest.enter("linear", baseline);
    List<Entrant> field = new ArrayList<>();
    recipes.forEach((name, learner) -> field.add(contest.enter(name, learner)));
    // The linear model is never cancelled, so that there is always something to keep.
    Stage first = new Stage("fitting a linear model", 0, 0.02);
    if (contest.run(List.of(linear), contest.folds, () -> false, first).isEmpty()) {
      throw new BadInputException("even a linear model diverged; look for extreme values");
    }
    BooleanSupplier cancelled = settings.cancelled;
    Stage second = new Stage("comparing " + field.size() + " recipes", 0.02, 0.5);
    List<Entrant> tried = new ArrayList<>(List.of(linear));
    tried.addAll(contest.run(field, contest.choosingFolds, cancelled, second));

    List<Entrant> finalists = settings.small ? List.of(simplest(tried)) : finalists(tried);
    Stage third = new Stage("cross-validating the best", 0.5, 0.9);
    List<Entrant> finished = contest.run(finalists, contest.folds, cancelled, third);
    if (cancelled.getAsBoolean()) {
      task.note("the fit was cut short, so it keeps what had finished, and has no held-out score");
      Blend blend = settings.small ? Blend.of(simplest(tried)) : Blend.of(tried, choosing);
      return assemble(blend, blend.calibration(task, choosing));
    }
    finished = finished.isEmpty() ? List.of(linear) : finished;

    int[] scoring = contest.heldOut(contest.choosingFolds, contest.folds);
    Blend chosen = Blend.of(finished, choosing);
    Predictions heldOut = chosen.predict(task, scoring, chosen.calibration(task, choosing));
    Blend line = Blend.of(linear);
    List<Score> linearScores =
        line.predict(task, scoring, line.calibration(task, choosing)).scores();

    int[] all = contest.heldOut(0, contest.folds);
    Blend blend = Blend.of(finished, all);
    Fit fit = assemble(blend, blend.calibration(task, all));
    Provenance provenance =
        fit.model()
            .provenance()
            .withScores(Provenance.HELD_OUT, heldOut.scores())
            .withScores(Provenance.LINEAR, linearScores);
    return fit.withHeldOut(scoring, heldOut, fit.model().withProvenance(provenance));
  }

  /** The linear model, those in the blend, those close to the best, and restarts of the first. */
  private List<Entrant> finalists(List<Entrant> tried) {
    List<Entrant> blended = Blend.of(tried, choosing).entrants();
    List<Entrant> ranked = ranked(tried);
    double bar = CLOSE * Blend.error(ranked.get(0), choosing);
    List<Entrant> finalists = new ArrayList<>(List.of(tried.get(0)));
    finalists.addAll(blended);
    ranked.stream()
        .filter(entrant -> Blend.error(entrant, choosing) <= bar)
        .forEach(finalists::add);
    int seats = 1 + settings.effort().finalists;
    finalists = new ArrayList<>(finalists.stream().distinct().limit(seats).toList());
    // A restart has every fold to run, so it takes two seats.
    for (int free = seats - finalists.size(); free > 0; free -= 2) {
      finalists.add(blended.get(0).restarted(free));
    }
    return finalists;
  }

  private List<Entrant> ranked(List<Entrant> entrants) {
    return entrants.stream()
        .sorted(Comparator.comparingDouble(entrant -> Blend.error(entrant, choosing)))
        .toList();
  }

  /** The smallest network that is close to the best. */
  private Entrant simplest(List<Entrant> tried) {
    double bar = CLOSE * Blend.error(ranked(tried).get(0), choosing);
    return tried.stream()
        .filter(entrant -> Blend.error(entrant, choosing) <= bar)
        .min(Comparator.comparingInt(AutoFitter::weights))
        .orElse(tried.get(0));
  }

  private static int weights(Entrant entrant) {
    return entrant.networks().get(0).network().weightCount();
  }

  /** Lets the blend's networks learn from every row, and makes the model of them. */
  private Fit assemble(Blend blend, Calibration calibration) {
    List<Learned[]> networks = new ArrayList<>();
    List<Runnable> jobs = new ArrayList<>();
    for (Blend.Part part : blend.parts()) {
      Learned[] own = new Learned[copies(part)];
      networks.add(own);
      for (int copy = 0; copy < own.length; copy++) {
        int index = copy;
        jobs.add(() -> own[index] = part.entrant().extended(index, task.rows, settings.cancelled));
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
    Model model = task.model(members).withCalibration(calibration);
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

  private int copies(Blend.Part part) {
    Entrant entrant = part.entrant();
    int wanted =
        (int) Math.ceil(part.share() * NETWORKS_PER_FINALIST * settings.effort().finalists);
    int room = (int) (settings.effort().work * WEIGHTS_PER_RECIPE / weights(entrant));
    boolean linear = entrant.networks().get(0).network().layers().size() == 1;
    return linear ? 1 : Math.max(1, Math.min(Math.min(wanted, room), entrant.networks().size()));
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
    record.putAll(settings.record());
    return record;
  }
}
