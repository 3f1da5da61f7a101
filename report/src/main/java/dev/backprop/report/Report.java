package dev.backprop.report;

import dev.backprop.data.Table;
import dev.backprop.dynamics.agents.Agent;
import dev.backprop.dynamics.agents.Evolved;
import dev.backprop.dynamics.agents.Replay;
import dev.backprop.model.Fit;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.series.Forecast;
import dev.backprop.series.ForecastFit;
import dev.backprop.series.Simulation;
import dev.backprop.util.AtomicFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One HTML page that opens with a verdict in plain words, and needs no network and no other file.
 * {@link SystemReport} and {@link Walkthrough} make further kinds.
 *
 * <pre>{@code
 * Fit fit = Backprop.predicting("strength").run(concrete);
 * Report.of(fit).write(Path.of("concrete.html"));
 * }</pre>
 */
public final class Report {
  private final Page page;
  private final String command;

  Report(Page page) {
    this(page, "");
  }

  private Report(Page page, String command) {
    this.page = page;
    this.command = command;
  }

  /**
   * A fit, judged on its held-out or validation rows; without any, on those that it learned from.
   */
  public static Report of(Fit fit) {
    if (fit.heldOutPredictions().isPresent()) {
      FitPage page = trained(fit.model(), Provenance.HELD_OUT);
      return new Report(page.draw(fit.table(), fit.heldOutRows(), fit.heldOutPredictions().get()));
    }
    boolean heldOut = fit.validationRows().length > 0;
    String kind = heldOut ? Provenance.VALIDATION : Provenance.TRAINING;
    int[] rows = heldOut ? fit.validationRows() : fit.trainingRows();
    return new Report(trained(fit.model(), kind).draw(fit.table(), rows));
  }

  /**
   * A model just fitted, judged on a table that was kept apart.
   *
   * @param rows what the table was for: {@link Provenance#TEST} or {@link Provenance#VALIDATION}.
   */
  public static Report of(Model model, String rows, Table table) {
    Provenance provenance = model.provenance().withScores(rows, model.evaluate(table));
    return new Report(trained(model.withProvenance(provenance), rows).draw(table, all(table)));
  }

  private static FitPage trained(Model model, String kind) {
    List<Score> scores = Objects.requireNonNull(model.provenance().scores().get(kind));
    return new FitPage("training report", model, kind, scores);
  }

  /** A model, judged on a table that holds its targets too. */
  public static Report of(Model model, Table table) {
    return of(model, table, model.evaluate(table));
  }

  /** As {@link #of(Model, Table)}, where the model's scores on that table are at hand. */
  public static Report of(Model model, Table table, List<Score> scores) {
    return new Report(new FitPage("evaluation report", model, "", scores).draw(table, all(table)));
  }

  /** A forecast, with the backtests of the forecaster that made it. */
  public static Report of(ForecastFit fit, Forecast forecast) {
    return new Report(ForecastPage.of(fit, forecast));
  }

  /**
   * A free run of a plant's model.
   *
   * @param rows {@link Provenance#TEST} or {@link Provenance#TRAINING}, or empty if unknown
   */
  public static Report of(Simulation simulation, String rows) {
    return new Report(SimulationPage.of(simulation, rows));
  }

  /**
   * A breeding, with one episode of its agent.
   *
   * @param unseen how the agent did from new starts, if that was tried
   */
  public static Report of(Evolved evolved, Replay replay, Agent.@Nullable Trial unseen) {
    return new Report(AgentPage.of(evolved, replay, unseen));
  }

  /** One episode of an agent, as a replay beside its neurons' activity. */
  public static Report of(Replay replay) {
    return new Report(AgentPage.of(replay));
  }

  private static int[] all(Table table) {
    return IntStream.range(0, table.rowCount()).toArray();
  }

  /** The same report, ending with the command or code that repeats the run. */
  public Report withCommand(String command) {
    return new Report(page, command);
  }

  /** The whole page. */
  public String html() {
    return page.html(command);
  }

  /** Writes the page whole or not at all. */
  public void write(Path file) {
    AtomicFile.write(file, html());
  }
}
