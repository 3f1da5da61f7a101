package dev.backprop.model;

import dev.backprop.data.Scaling;
import dev.backprop.data.Words;
import dev.backprop.model.Contest.Stage;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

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

  private final Task task;
  private final Settings settings;
  private final Contest contest;
  private final Assembler assembler;
  private final int[] choosing;

  AutoFitter(Task task) {
    this.task = task;
    settings = task.settings;
    contest = new Contest(task);
    assembler = new Assembler(task, contest);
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
      task.noteOrder();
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
      return assembler.assemble(blend, choosing);
    }
    finished = finished.isEmpty() ? List.of(linear) : finished;

    int[] scoring = contest.heldOut(contest.choosingFolds, contest.folds);
    Blend chosen = Blend.of(finished, choosing);
    Predictions heldOut = chosen.predict(task, scoring, chosen.calibration(task, choosing));
    suggestSeries(heldOut.scores().get(0), scoring);
    Blend line = Blend.of(linear);
    List<Score> linearScores =
        line.predict(task, scoring, line.calibration(task, choosing)).scores();

    int[] all = contest.heldOut(0, contest.folds);
    Blend blend = Blend.of(finished, all);
    Fit fit = assembler.assemble(blend, all);
    Provenance provenance =
        fit.model()
            .provenance()
            .withScores(Provenance.HELD_OUT, heldOut.scores())
            .withScores(Provenance.LINEAR, linearScores);
    return fit.withHeldOut(scoring, heldOut, fit.model().withProvenance(provenance));
  }

  private void suggestSeries(Score score, int[] rows) {
    if (score instanceof Score.Regression number
        && Timeline.repeatingBeats(number.rmse(), task.table.column(number.target()), rows)) {
      task.note(
          "the row above predicts %s better than this model does; if the rows are steps in time, use 'forecast' or 'identify'"
              .formatted(Words.quote(number.target())));
    }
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
    for (int free = seats - finalists.size();
        free > 0 && assembler.room(blended.get(0)) > 1;
        free -= 2) {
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
        .min(Comparator.comparingInt(Entrant::weightCount))
        .orElse(tried.get(0));
  }
}
