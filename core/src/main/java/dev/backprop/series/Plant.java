package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.series.Simulation.Accuracy;
import dev.backprop.series.Simulation.Trace;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A model of a system that inputs drive. It is immutable, so threads may share it. {@link
 * Identification} fits one.
 *
 * <p>Its {@link #model} is an ordinary one: the median of closed-loop networks, whose {@link
 * Model#predictor} steps it in the user's own units.
 */
public final class Plant {
  /** The model's section that describes a plant. */
  public static final String SECTION = "plant";

  private final Model model;
  private final Roles roles;
  private final Scales scales;

  private Plant(Model model, Roles roles) {
    this.model = model;
    this.roles = roles;
    scales = Scales.of(model, Collections.nCopies(roles.targets().size(), Transform.NONE));
  }

  /** The plant that a model holds. */
  public static Plant of(Model model) {
    return model
        .section(SECTION, section -> read(model, section))
        .orElseThrow(
            () -> new BadInputException("the model is not of a plant; fit one with 'identify'"));
  }

  private static Plant read(Model model, JsonObject section) {
    return new Plant(model, Roles.fromJson(section, model));
  }

  public static Plant load(Path file) {
    return of(Model.load(file));
  }

  public void save(Path file) {
    model.save(file);
  }

  public Model model() {
    return model;
  }

  /** The longest lag: the number of measured steps that set its state in full. */
  public int memory() {
    return model.members().stream().mapToInt(member -> member.network().memory()).max().orElse(0);
  }

  /** The same plant, for tables whose times are in another column, or {@code none}. */
  public Plant withTime(String column) {
    return new Plant(model, roles.withTime(column));
  }

  /** The same plant, for tables whose runs this column tells apart. */
  public Plant withRuns(String column) {
    return new Plant(model, roles.withRuns(column));
  }

  /** Runs freely after the shortest warm-up, which is its {@link #memory}. */
  public Simulation simulate(Table record) {
    return simulate(record, memory());
  }

  /**
   * Runs freely on a record's inputs, and scores that where the record has outputs.
   *
   * @param warmUp how many of each run's first outputs may set the state. A run without them starts
   *     from rest at its first inputs.
   */
  public Simulation simulate(Table record, int warmUp) {
    require(warmUp >= 0, "the warm-up must not be negative", warmUp);
    Series series = SeriesReader.read(record, roles.inAnother(record));
    requireInputs(series);
    require(
        series.runs().stream()
            .anyMatch(
                run -> run.length() > warmUp || !Signals.isComplete(run.values[run.length() - 1])),
        "the record must be longer than its warm-up of " + warmUp + " steps",
        series.longest() + " steps long");
    List<Signals> signals = scales.signals(series);
    List<FreeRun> runs =
        signals.stream().map(run -> new FreeRun(model.members(), run, warmUp)).toList();
    List<Trace> traces = new ArrayList<>();
    List<String> notes = new ArrayList<>(series.notes());
    for (int i = 0; i < runs.size(); i++) {
      Run run = series.runs().get(i);
      List<String> times = Arrays.stream(run.times).mapToObj(series.clock()::format).toList();
      for (int target = 0; target < scales.targets(); target++) {
        String name = roles.targets().get(target);
        double[] simulated = decode(runs.get(i).free, target);
        int astray = runs.get(i).firstAstray(target);
        if (astray >= 0) {
          throw new BadInputException(
              "the free run of '%s' diverges at %s %s: the model is unstable there; fit it to a record that covers these inputs"
                  .formatted(name, series.timeName(), times.get(astray)));
        }
        traces.add(new Trace(run.name, name, times, boxed(run.column(target)), boxed(simulated)));
      }
    }
    long outside =
        Arrays.stream(model.encoding().firstOutside(record)).filter(input -> input >= 0).count();
    if (outside > 0) {
      notes.add(
          "in %s of %s rows an input is outside its range in training"
              .formatted(outside, record.rowCount()));
    }
    List<Accuracy> scores = new ArrayList<>();
    for (int target = 0; target < scales.targets(); target++) {
      score(series, runs, target, warmUp).ifPresent(scores::add);
    }
    return new Simulation(
        series.timeName(),
        Optional.ofNullable(series.roles().runs()),
        warmUp,
        traces,
        scores,
        notes);
  }

  /** A made-up input would be a silent error in every later step. */
  private static void requireInputs(Series series) {
    for (String name : series.roles().inputs()) {
      Column input = series.table().column(name);
      for (int row : series.rows()) {
        if (input.isMissing(row)) {
          throw new BadInputException(
              "the input '%s' is missing in row %s of %s, but a free run needs it at every step"
                  .formatted(name, row + 1, series.table().origin().source()));
        }
      }
    }
  }

  private double[] decode(double[][] steps, int target) {
    return Arrays.stream(steps).mapToDouble(step -> scales.decode(target, step[target])).toArray();
  }

  private static List<Double> boxed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }

  private Optional<Accuracy> score(Series series, List<FreeRun> runs, int target, int warmUp) {
    // A row for each step: the measurement, and then what each of four predictors made of it.
    List<double[]> rows = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      double[] measured = series.runs().get(i).column(target);
      double[] free = decode(runs.get(i).free, target);
      double[] oneStep = decode(runs.get(i).oneStep, target);
      double held = free[0];
      double last = free[0];
      for (int step = 0; step < measured.length; step++) {
        if (!Double.isNaN(measured[step])) {
          if (step < warmUp) {
            held = measured[step];
          } else {
            rows.add(new double[] {measured[step], free[step], held, oneStep[step], last});
          }
          last = measured[step];
        }
      }
    }
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<double[]> errors =
        IntStream.range(1, 5)
            .mapToObj(i -> rows.stream().mapToDouble(row -> row[i] - row[0]).toArray())
            .toList();
    double[] measured = rows.stream().mapToDouble(row -> row[0]).toArray();
    double rmse = Statistics.rootMeanSquare(errors.get(0));
    return Optional.of(
        new Accuracy(
            roles.targets().get(target),
            rows.size(),
            rmse,
            Statistics.meanAbsolute(errors.get(0)),
            1 - rmse / Math.sqrt(Statistics.autocovariance(List.of(measured), 0)[0]),
            Statistics.rootMeanSquare(errors.get(1)),
            Statistics.rootMeanSquare(errors.get(2)),
            Statistics.rootMeanSquare(errors.get(3))));
  }
}
