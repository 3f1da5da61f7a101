package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Numbers;
import dev.backprop.data.Table;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.series.Forecast.Observation;
import dev.backprop.series.Forecast.Outlook;
import dev.backprop.series.Forecast.Step;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Continues a series. It is immutable, so threads may share it, and it holds no history: give it
 * the one that it was fitted to, or a newer one. {@link Forecasting} fits one.
 *
 * <p>Its {@link #model} is an ordinary one, of closed-loop networks. A transformed target is named
 * there as what it is, such as {@code log(price)}.
 */
public final class Forecaster {
  /** The model's section that describes a forecaster. */
  public static final String SECTION = "series";

  /** The steps forecast from all the origins of a backtest together. */
  private static final int BACKTEST_STEPS = 200_000;

  private final Model model;
  private final Roles roles;
  private final Banded banded;
  private final String step;

  private Forecaster(Model model, Roles roles, Banded banded, String step) {
    this.model = model;
    this.roles = roles;
    this.banded = banded;
    this.step = step;
  }

  static Forecaster of(Series series, Banded banded, Plan plan) {
    Ensemble ensemble = banded.ensemble();
    Roles roles = series.namedRoles();
    String step = series.timed() ? series.clock().describe() : "";
    JsonObject section = roles.toJson();
    section.put("step", step);
    section.put(
        "transforms", ensemble.scales().transforms().stream().map(Transform::toString).toList());
    section.put("families", ensemble.families().stream().map(Family::name).toList());
    section.put("profiles", ensemble.profiles().stream().map(Profile::toJson).toList());
    section.put("bands", banded.bands().stream().map(Band::toJson).toList());
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("source", series.table().origin().source());
    settings.put("horizon", Integer.toString(plan.horizon));
    settings.put("seed", Long.toString(plan.seed));
    Model model =
        Model.of(ensemble.members()).withProvenance(Provenance.NONE.withSettings(settings));
    return new Forecaster(model.withSection(SECTION, section), roles, banded, step);
  }

  /** The forecaster that a model holds. */
  public static Forecaster of(Model model) {
    return model
        .section(SECTION, section -> read(model, section))
        .orElseThrow(
            () ->
                new BadInputException(
                    "the model is not a forecaster; fit one with 'forecast --out'"));
  }

  private static Forecaster read(Model model, JsonObject section) {
    Scales scales =
        Scales.of(
            model,
            section.getArray("transforms").stream()
                .map(name -> Transform.named((String) name))
                .toList());
    Ensemble ensemble =
        new Ensemble(
            scales,
            section.getArray("profiles").stream()
                .map(json -> Profile.fromJson((JsonObject) json))
                .toList(),
            model.members(),
            section.getArray("families").stream()
                .map(name -> Family.valueOf((String) name))
                .toList());
    List<Band> bands =
        section.getArray("bands").stream().map(json -> Band.fromJson((JsonObject) json)).toList();
    require(
        Stream.of(scales.transforms(), ensemble.profiles(), bands)
                .allMatch(each -> each.size() == scales.targets())
            && ensemble.families().size() == model.members().size()
            && ensemble.profiles().stream()
                .allMatch(profile -> profile.effects.length == scales.encoding().width()),
        "the section must describe each target, input and member",
        model);
    return new Forecaster(
        model,
        Roles.fromJson(section, model),
        new Banded(ensemble, bands),
        Objects.requireNonNull(section.getString("step")));
  }

  public static Forecaster load(Path file) {
    return of(Model.load(file));
  }

  public void save(Path file) {
    model.save(file);
  }

  public Model model() {
    return model;
  }

  public List<String> targets() {
    return roles.targets();
  }

  /** The columns whose future values a forecast needs. */
  public List<String> inputs() {
    return roles.inputs();
  }

  public Transform transform(int target) {
    return banded.ensemble().scales().transforms().get(target);
  }

  /** The lengths of a target's seasons, in steps. */
  public List<Double> seasons(int target) {
    return banded.ensemble().profiles().get(target).seasons;
  }

  /** The same forecaster, for tables whose times are in another column, or {@code none}. */
  public Forecaster withTime(String column) {
    return new Forecaster(model, roles.withTime(column), banded, step);
  }

  /** The same forecaster, for tables whose runs this column tells apart. */
  public Forecaster withRuns(String column) {
    return new Forecaster(model, roles.withRuns(column), banded, step);
  }

  Forecaster withNotes(List<String> notes) {
    return new Forecaster(
        model.withProvenance(model.provenance().withNotes(notes)), roles, banded, step);
  }

  Forecaster withWeights(List<double[]> weights) {
    Scales scales = banded.ensemble().scales();
    List<Member> members = new ArrayList<>();
    for (Member member : model.members()) {
      members.add(
          scales.member(member.network(), weights.get(members.size())).withShare(member.share()));
    }
    Model changed = Model.of(members).withProvenance(model.provenance());
    for (String name : model.sectionNames()) {
      changed = changed.withSection(name, model.section(name).orElseThrow());
    }
    return of(changed);
  }

  /** What was chosen, a line each. */
  public List<String> description() {
    List<String> lines = new ArrayList<>();
    for (int target = 0; target < targets().size(); target++) {
      List<String> lengths = seasons(target).stream().map(Numbers::brief).toList();
      lines.add(
          targets().get(target)
              + ": "
              + (step.isEmpty() ? "" : "a step of " + step + ", ")
              + (lengths.isEmpty()
                  ? "no season"
                  : "a season of " + String.join(" and of ", lengths) + " steps")
              + (transform(target) == Transform.NONE
                  ? ""
                  : ", on the " + transform(target) + " scale"));
    }
    Ensemble ensemble = banded.ensemble();
    Map<Family, Double> shares = new LinkedHashMap<>();
    for (int i = 0; i < ensemble.members().size(); i++) {
      shares.merge(ensemble.families().get(i), ensemble.members().get(i).share(), Double::sum);
    }
    List<String> parts = new ArrayList<>();
    shares.forEach(
        (family, share) -> parts.add(Math.round(100 * share) + "% " + family.description));
    lines.add("the forecast is " + String.join(", ", parts));
    return lines;
  }

  /** Continues a history. Any future inputs are in its last rows, which have no target. */
  public Forecast forecast(Table history, int horizon) {
    return forecast(history, null, horizon);
  }

  /** Continues a history, with the inputs' future values in a table of their own. */
  public Forecast forecast(Table history, @Nullable Table future, int horizon) {
    Forecasting.requireHorizon(horizon);
    Series whole = read(history);
    Series series = whole.cut(Run::trimmed);
    Series ahead = Future.of(whole, future, horizon);
    Ensemble ensemble = banded.ensemble();
    List<Signals> signals = ensemble.scales().signals(series);
    List<double[][]> inputs = Scales.inputs(ensemble.scales().encoding(), ahead);
    List<double[]> reaches =
        IntStream.range(0, series.targets())
            .mapToObj(target -> banded.reaches(target, horizon))
            .toList();
    List<Outlook> outlooks = new ArrayList<>();
    for (int i = 0; i < signals.size(); i++) {
      Run run = series.runs().get(i);
      double[][] forecast =
          new Cursor(ensemble, ensemble.recent(signals.get(i))).forecast(inputs.get(i));
      List<String> times =
          Arrays.stream(ahead.runs().get(i).times).mapToObj(series.clock()::format).toList();
      for (int target = 0; target < series.targets(); target++) {
        outlooks.add(
            new Outlook(
                run.name,
                targets().get(target),
                shown(series, run, target),
                steps(times, target, forecast, reaches.get(target))));
      }
    }
    return new Forecast(
        series.timeName(),
        Optional.ofNullable(series.roles().runs()),
        outlooks,
        notes(series, horizon));
  }

  List<Step> steps(List<String> times, int target, double[][] forecast, double[] reaches) {
    List<Step> steps = new ArrayList<>();
    for (int ahead = 0; ahead < forecast.length; ahead++) {
      if (!(Math.abs(forecast[ahead][target]) < 1e9)) {
        throw new BadInputException(
            "the forecast of '%s' diverges %s steps ahead; shorten the horizon, or fit a forecaster for this one"
                .formatted(targets().get(target), ahead + 1));
      }
      steps.add(banded.step(times.get(ahead), target, forecast[ahead][target], reaches[ahead]));
    }
    return steps;
  }

  private static List<Observation> shown(Series series, Run run, int target) {
    return IntStream.range(Math.max(0, run.length() - Forecast.HISTORY_SHOWN), run.length())
        .mapToObj(
            at -> new Observation(series.clock().format(run.times[at]), run.values[at][target]))
        .toList();
  }

  private List<String> notes(Series series, int horizon) {
    List<String> notes = new ArrayList<>(series.notes());
    if (horizon > series.longest()) {
      notes.add(
          "the horizon of %s steps is longer than the history of %s, so its far end is a guess"
              .formatted(horizon, series.longest()));
    }
    for (int target = 0; target < series.targets(); target++) {
      if (!Arrays.stream(series.known(target)).allMatch(transform(target)::accepts)) {
        notes.add(
            "values of '%s' that have no %s count as the least in training"
                .formatted(targets().get(target), transform(target)));
      }
    }
    return notes;
  }

  /**
   * Forecasts from each of the last steps of a table, without fitting again. The score is honest
   * only if the forecaster was not fitted to those steps.
   */
  public List<Backtest> backtest(Table table, int steps, int horizon) {
    Forecasting.requireHorizon(horizon);
    Series series = read(table).cut(Run::trimmed);
    int most = series.longest() - banded.ensemble().leastHistory();
    require(steps >= 1 && steps <= most, "the steps held out must be from 1 to " + most, steps);
    List<Trial> trials =
        Trial.roll(
            banded.ensemble(),
            series,
            run -> Math.max(0, run.length() - steps),
            Run::length,
            horizon,
            BACKTEST_STEPS);
    List<Backtest> backtests = new ArrayList<>();
    for (int target = 0; target < series.targets(); target++) {
      Scorecard card = RollingFit.scorecard(series, banded.ensemble(), target);
      card.add(banded, trials);
      card.backtest().ifPresent(backtests::add);
    }
    return backtests;
  }

  /** Stands at the end of a history of one run, to take in what follows one step at a time. */
  public LiveForecaster follow(Table history) {
    Series series = read(history).cut(Run::trimmed);
    require(
        series.runs().size() == 1,
        "the history to follow must be one run",
        series.runs().size() + " runs");
    return new LiveForecaster(this, banded, series);
  }

  private Series read(Table history) {
    targets().forEach(history::column);
    Series series = SeriesReader.read(history, roles.inAnother(history));
    String source = history.origin().source();
    if (!step.isEmpty()
        && series.timed()
        && series.longest() > 20
        && !step.equals(series.clock().describe())
        && !(series.clock() instanceof Clock.Even even && !even.regular())) {
      throw new BadInputException(
          "the forecaster was fitted to a step of %s, but %s has a step of %s; fit another, or use --time none"
              .formatted(step, source, series.clock().describe()));
    }
    for (int target = 0; target < series.targets(); target++) {
      if (series.known(target).length == 0) {
        throw new BadInputException(
            "%s has no values of '%s' to continue".formatted(source, targets().get(target)));
      }
    }
    int least = banded.ensemble().leastHistory();
    if (series.cut(Run::trimmed).longest() < least) {
      throw new BadInputException(
          "the history is too short for the forecaster's lags: it needs %s steps, but %s has %s"
              .formatted(least, source, series.cut(Run::trimmed).longest()));
    }
    return series;
  }
}
