package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Table;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Fits a {@link Plant} to a record of a system's inputs and outputs, so that it can run freely on
 * other inputs. What is left out is chosen from the record. Each setting returns a changed copy.
 *
 * <pre>{@code
 * Simulation run = Identification.of("level").inputs("pump").fit(record).simulate(another);
 * }</pre>
 */
public final class Identification {
  private final Plan plan;

  private Identification(Plan plan) {
    this.plan = plan;
  }

  /** Models these outputs: names, or numbers from 1. */
  public static Identification of(String... targets) {
    return new Identification(new Plan(Roles.of(targets)));
  }

  private Identification with(Consumer<Plan> change) {
    Plan copy = plan.copy();
    change.accept(copy);
    return new Identification(copy);
  }

  /** The columns that drive the system. By default, all but the targets, the time and the run. */
  public Identification inputs(String... columns) {
    return with(copy -> copy.roles = copy.roles.withInputs(List.of(columns)));
  }

  /** The column of times, or {@code none} to take the rows as they come. By default it is found. */
  public Identification time(String column) {
    return with(copy -> copy.roles = copy.roles.withTime(column));
  }

  /** The column that tells separate experiments apart. */
  public Identification runs(String column) {
    return with(copy -> copy.roles = copy.roles.withRuns(column));
  }

  /** The lags at which the outputs are fed back. */
  public Identification lags(Lags lags) {
    lags.requireFeedback();
    return with(copy -> copy.lags = lags);
  }

  /** The lags of the inputs; 0 is the present step. */
  public Identification inputLags(Lags lags) {
    require(lags.count() > 0, "there must be a lag of the inputs", "given none");
    return with(copy -> copy.inputLags = lags);
  }

  /** The tanh units of each network; 0 is a linear model. */
  public Identification hidden(int units) {
    return with(copy -> copy.hidden = Plan.checkedHidden(units));
  }

  /** How many networks are fitted. The worse ones are left out. */
  public Identification networks(int count) {
    return with(copy -> copy.networks = Plan.checkedNetworks(count));
  }

  public Identification seed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /** The cores to use. It never changes a result. */
  public Identification threads(int threads) {
    return with(copy -> copy.threads = Plan.checkedThreads(threads));
  }

  public Plant fit(Table record) {
    Series series =
        SeriesReader.readWithOtherColumnsAsInputs(record, plan.roles.in(record)).cut(Run::trimmed);
    require(
        !series.roles().inputs().isEmpty(),
        "a plant must have an input (without one, use 'forecast')",
        "given none");
    Scales scales =
        Scales.fit(
            series,
            Scales.encodingOf(series),
            Collections.nCopies(series.targets(), Transform.NONE));
    List<Member> members = new PlantFit(plan, scales, scales.signals(series)).members();
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("source", record.origin().source());
    settings.put("trainer", "trainlm");
    settings.put("seed", Long.toString(plan.seed));
    return Plant.of(
        Model.of(members)
            .withCombination(Model.Combination.MEDIAN)
            .withProvenance(Provenance.NONE.withSettings(settings).withNotes(series.notes()))
            .withSection(Plant.SECTION, series.namedRoles().toJson()));
  }
}
