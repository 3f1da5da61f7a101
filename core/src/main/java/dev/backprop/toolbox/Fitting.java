package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.Objectives.Mask;
import dev.backprop.train.History;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Objective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Result;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/** {@code train}: divides the data, runs the training loop, and writes MATLAB's record of it. */
final class Fitting {
  private static final Map<String, String> STATE_NAMES =
      Map.of(
          History.SECONDS,
          "time",
          History.LOSS,
          "perf",
          History.VALIDATION,
          "vperf",
          History.FAILURES,
          "val_fail",
          "rate",
          "lr",
          "gamma",
          "gamk");

  private final Net net;
  private final Arrangement arranged;
  private final Objectives objectives;
  private final Division division;
  private final List<Mask> masks = new ArrayList<>();
  private final RandomGenerator random;

  Fitting(Net given, NetData batch, RandomGenerator random, int threads) {
    this.random = random;
    net = withUsablePerformance(given);
    arranged = new Arrangement(net, batch);
    objectives = new Objectives(arranged, net.methods().perform(), threads);
    int rows = objectives.targets.rows();
    String mode = net.methods().divideMode();
    IntBinaryOperator unit =
        switch (mode) {
          case "sample" -> (row, column) -> column % arranged.cases;
          case "time" -> (row, column) -> column / arranged.cases;
          case "sampletime", "none" -> (row, column) -> column;
          case "value", "all" -> (row, column) -> column * rows + row;
          default ->
              throw new BadInputException(
                  "divideMode must be sample, time, sampletime, value or none, but was " + mode);
        };
    Fcn divideFcn = mode.equals("none") ? Fcn.NONE : net.methods().divide();
    Division drawn =
        Division.of(divideFcn, unit.applyAsInt(rows - 1, arranged.columns() - 1) + 1, random);
    Fcn trainFcn = net.methods().train();
    require(
        !trainFcn.name().isEmpty(), "the net must have a trainFcn, such as trainlm", "given none");
    boolean neverValidates = trainFcn.name().equals("trainbr") && trainFcn.number("max_fail") == 0;
    division = neverValidates ? drawn.withoutValidation() : drawn;
    for (int[] indices : List.of(division.train(), division.validation(), division.test())) {
      BitSet members = new BitSet();
      Arrays.stream(indices).forEach(members::set);
      masks.add((row, column) -> members.get(unit.applyAsInt(row, column)));
    }
  }

  /** As in MATLAB, the trainers that need a Jacobian put mse in the place of other functions. */
  private static Net withUsablePerformance(Net net) {
    boolean jacobian = List.of("trainlm", "trainbr").contains(net.methods().train().name());
    Performance performance = new Performance(net.methods().perform(), net.output().range());
    return jacobian && !performance.isSquared() ? net.performFcn("mse") : net;
  }

  /** Trains, after {@code setUp} has added the caller's listeners. */
  Trained run(UnaryOperator<Training> setUp) {
    NetworkObjective objective =
        objectives
            .on(masks.get(0))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no case with known inputs and targets is left to train on"));
    Training training = training(objective);
    scored(masks.get(1)).ifPresent(training::validation);
    DoubleStream.Builder tperf = DoubleStream.builder();
    Optional<Objective> test = scored(masks.get(2));
    test.ifPresent(
        score -> training.listener(progress -> tperf.add(score.value(progress.weights()))));
    double[] first = net.getwb();
    Result result = setUp.apply(training).run(first);

    Map<String, Matrix> states = states(result.history(), tperf.build().toArray());
    double[] perf = result.history().column(History.LOSS);
    if (Double.isNaN(perf[0])) { // Trainers that step case by case do not score their start.
      perf[0] = objective.value(first);
      states.put("perf", Matrix.row(perf));
    }
    Signals maskSignals = arranged.batch.t().with(masks.stream().map(this::matrix).toList());
    return new Trained(
        net.setwb(result.weights()),
        new TrainingRecord(
            result.stop(), result.epochs(), result.bestEpoch(), states, division, maskSignals));
  }

  private Training training(NetworkObjective objective) {
    Fcn trainFcn = net.methods().train();
    if (RuleSteps.isTrainer(trainFcn.name())) {
      RuleSteps steps = new RuleSteps(trainFcn.name(), objectives, objective, masks.get(0), random);
      Fcn stops = Fcn.NONE;
      for (String name : List.of("epochs", "time", "goal", "max_fail")) {
        stops = stops.with(name, trainFcn.number(name));
      }
      return Training.of(configured(Trainer.SGD, stops), steps);
    }
    require(
        net.parts().allMatch(NetWeights::learn),
        trainFcn.name() + " changes every weight, so each learn flag must be true",
        "false for some");
    Trainer<? super LeastSquares> trainer =
        configured(Trainer.named(trainFcn.name()).toolbox(), trainFcn);
    Training training = Training.of(trainer, objective);
    if (trainer.has(Parameter.SPREAD) || trainer.has(Parameter.SHUFFLE)) {
      training.seed(random.nextLong());
    }
    double strength = objectives.performance.penaltyStrength(objective.size());
    if (strength > 0) {
      double[] strengths = new double[objective.size()];
      Arrays.fill(strengths, strength);
      training.penalty(strengths);
    }
    return training;
  }

  /** As in MATLAB, a parameter that the trainer does not have is passed over. */
  private static <O extends Objective> Trainer<O> configured(Trainer<O> defaults, Fcn trainFcn) {
    Trainer<O> trainer = defaults;
    for (Map.Entry<String, Object> param : trainFcn.params().entrySet()) {
      String name = param.getKey();
      if (trainer.parameter(name).isEmpty()) {
        continue;
      }
      if (param.getValue() instanceof String text) {
        trainer = trainer.set(name, text);
      } else {
        double value = trainFcn.number(name);
        boolean count = name.equals("epochs") || name.equals("max_fail");
        value = count ? Math.min(value, Integer.MAX_VALUE) : value;
        trainer = trainer.set(name, value == (long) value ? "" + (long) value : "" + value);
      }
    }
    return trainer;
  }

  /** The performance on a set that does not train, with the weights' term. */
  private Optional<Objective> scored(Mask mask) {
    Performance performance = objectives.performance;
    return objectives
        .on(mask)
        .map(score -> Objective.of(score.size(), w -> score.value(w) + performance.penalty(w)));
  }

  private static Map<String, Matrix> states(History history, double[] tperf) {
    Map<String, Matrix> states = new LinkedHashMap<>();
    double[] epochs = history.column(History.EPOCH);
    for (String column : history.columns()) {
      states.put(STATE_NAMES.getOrDefault(column, column), Matrix.row(history.column(column)));
      if (column.equals(History.VALIDATION)) {
        states.put(
            "tperf",
            Matrix.of(
                1,
                epochs.length,
                (row, at) -> tperf.length == 0 ? Double.NaN : tperf[(int) epochs[at]]));
      }
    }
    return states;
  }

  private Matrix matrix(Mask mask) {
    Matrix targets = objectives.targets;
    return Matrix.of(
        targets.rows(), targets.columns(), (row, column) -> mask.has(row, column) ? 1 : Double.NaN);
  }
}
