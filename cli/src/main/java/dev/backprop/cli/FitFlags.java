package dev.backprop.cli;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Naming.fold;

import dev.backprop.data.Numbers;
import dev.backprop.data.Scaling;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Backprop;
import dev.backprop.model.Effort;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.toolbox.Toolbox;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code train} that say what network to fit, and how; a mixin. */
final class FitFlags {
  @Option(
      names = "--effort",
      order = 90,
      paramLabel = "E",
      description =
          "How hard the automatic fit tries: quick, normal (the default) or thorough. Any option from --hidden to --validation-file fits one network instead.")
  private @Nullable Effort effort;

  @Option(
      names = "--small",
      order = 91,
      description = "Have the automatic fit keep one small network, not an ensemble.")
  private boolean small;

  @Option(
      names = "--hidden",
      order = 100,
      split = ",",
      paramLabel = "N",
      description = "The sizes of the hidden layers; 0 is none.")
  private int @Nullable [] hidden;

  @Option(
      names = "--activation",
      order = 101,
      split = ",",
      paramLabel = "F",
      description =
          "One for all hidden layers, one for each, or those and the output layer's: relu, tanh, tansig, logsig, ...")
  private List<String> activations = new ArrayList<>();

  @Option(
      names = "--cascade",
      order = 102,
      description = "Let each layer see the inputs and every layer before it.")
  private boolean cascade;

  @Option(
      names = "--init",
      order = 103,
      paramLabel = "I",
      description = "The first weights: glorot, he, lecun, nguyen-widrow or gaussian:SD.")
  private @Nullable String init;

  @Option(
      names = "--scaling",
      order = 104,
      paramLabel = "S",
      description = "standard (the default), minmax, robust or none.")
  private @Nullable String scaling;

  @Option(
      names = "--loss",
      order = 105,
      paramLabel = "L",
      description = "squared-error or cross-entropy.")
  private @Nullable String loss;

  @Option(names = "--precision", order = 106, paramLabel = "P", description = "float32 or float64.")
  private @Nullable Precision precision;

  @Option(
      names = "--trainer",
      order = 200,
      paramLabel = "T",
      description =
          "adam, sgd, online, trainlm, trainbr, trainscg, lbfgs, trainrp, traingd, traingdm, traingda, traingdx, traincgf, traincgp, traincgb, trainbfg, trainoss, breed or cmaes.")
  private @Nullable String trainer;

  @Option(names = "--epochs", order = 201, paramLabel = "N", description = "The most epochs.")
  private @Nullable Integer epochs;

  @Option(
      names = "--goal",
      order = 202,
      paramLabel = "LOSS",
      description =
          "Stop at this training loss: for one number, the mean squared error in its units.")
  private @Nullable Double goal;

  @Option(names = "--batch", order = 203, paramLabel = "N", description = "The rows in each step.")
  private @Nullable Integer batch;

  @Option(names = "--rate", order = 204, paramLabel = "X", description = "The learning rate.")
  private @Nullable Double rate;

  @Option(
      names = "--schedule",
      order = 205,
      paramLabel = "S",
      description = "How the rate changes: constant, cosine, linear, step, exponential or cycles.")
  private @Nullable String schedule;

  @Option(
      names = "--dropout",
      order = 206,
      paramLabel = "P",
      description = "The chance that a hidden unit is left out of a case.")
  private @Nullable Double dropout;

  @Option(
      names = "--weight-decay",
      order = 207,
      paramLabel = "X",
      description = "The pull of the weights toward 0.")
  private @Nullable Double weightDecay;

  @Option(
      names = "--set",
      order = 208,
      split = ",",
      paramLabel = "NAME=VALUE",
      description = "Any parameter of the trainer, such as patience=20 or time=60.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--validation",
      order = 300,
      paramLabel = "FRACTION",
      description =
          "The share of rows held out to choose the epoch (default: 0.15). With 0, every row trains, for all the epochs.")
  private @Nullable Double validation;

  @Option(
      names = "--groups",
      order = 302,
      paramLabel = "COL",
      description = "Keep rows that share this column's value on one side of a split.")
  private @Nullable String groups;

  @Option(
      names = "--time",
      order = 302,
      paramLabel = "COL",
      description = "Hold out the latest rows by this column (default: dates that run in order).")
  private @Nullable String time;

  @Option(
      names = "--shuffle",
      order = 302,
      description = "Hold out rows at random, even if their dates run in order.")
  private boolean shuffle;

  @Option(
      names = "--row-weights",
      order = 303,
      paramLabel = "COL",
      description = "How much each row counts.")
  private @Nullable String rowWeights;

  @Option(
      names = "--class-weights",
      order = 304,
      split = ",",
      paramLabel = "LABEL=X",
      description = "How much each class counts, or 'balanced'.")
  private List<String> classWeights = new ArrayList<>();

  Backprop applyTo(Backprop backprop) {
    return rows(training(network(backprop)));
  }

  private Backprop network(Backprop given) {
    Backprop fit = given;
    fit = effort == null ? fit : fit.effort(effort);
    fit = small ? fit.small() : fit;
    fit = hidden == null ? fit : fit.hidden(hidden);
    if (!activations.isEmpty()) {
      fit = fit.activation(activations.stream().map(Activation::named).toArray(Activation[]::new));
    }
    fit = cascade ? fit.cascade() : fit;
    fit = init == null ? fit : fit.init(init(init));
    fit = scaling == null ? fit : fit.scaling(scaling(scaling));
    fit = loss == null ? fit : fit.loss(loss(loss));
    return precision == null ? fit : fit.precision(precision);
  }

  private Backprop training(Backprop given) {
    Backprop fit = given;
    fit = trainer == null ? fit : fit.trainer(trainer);
    fit = epochs == null ? fit : fit.epochs(epochs);
    fit = goal == null ? fit : fit.goal(goal);
    fit = batch == null ? fit : fit.batch(batch);
    fit = rate == null ? fit : fit.rate(rate);
    fit = schedule == null ? fit : fit.set("schedule", schedule);
    fit = dropout == null ? fit : fit.dropout(dropout);
    fit = weightDecay == null ? fit : fit.weightDecay(weightDecay);
    for (Map.Entry<String, String> parameter : parameters.entrySet()) {
      fit = fit.set(parameter.getKey(), parameter.getValue());
    }
    return fit;
  }

  private Backprop rows(Backprop given) {
    Backprop fit = given;
    fit = validation == null ? fit : fit.validation(validation);
    fit = groups == null ? fit : fit.groups(groups);
    fit = time == null ? fit : fit.inOrderOf(time);
    fit = shuffle ? fit.shuffled() : fit;
    fit = rowWeights == null ? fit : fit.rowWeights(rowWeights);
    if (classWeights.size() == 1 && classWeights.get(0).equalsIgnoreCase("balanced")) {
      return fit.balancingClasses();
    }
    Map<String, Double> weights = new LinkedHashMap<>();
    for (String pair : classWeights) {
      int equals = pair.lastIndexOf('=');
      double weight = Numbers.parse(pair.substring(equals + 1));
      require(equals > 0 && weight >= 0, "--class-weights must be LABEL=WEIGHT or balanced", pair);
      weights.put(pair.substring(0, equals).strip(), weight);
    }
    return weights.isEmpty() ? fit : fit.classWeights(weights);
  }

  private static Init init(String text) {
    String[] parts = text.split("[:=]", 2);
    String name = fold(parts[0]);
    if (name.equals("gaussian") || name.equals("normal")) {
      return Init.gaussian(parts.length == 1 ? 0.1 : Numbers.parse(parts[1]));
    }
    return switch (fold(text)) {
      case "glorot", "xavier" -> Init.GLOROT;
      case "he", "kaiming" -> Init.HE;
      case "lecun" -> Init.LECUN;
      case "nguyenwidrow", "initnw", "nw" -> Toolbox.NGUYEN_WIDROW;
      default -> throw unknown("--init", "glorot, he, lecun, nguyen-widrow or gaussian:SD", text);
    };
  }

  private static Scaling scaling(String name) {
    return switch (fold(name)) {
      case "standard", "mapstd" -> Scaling.STANDARD;
      case "minmax", "mapminmax" -> Scaling.MIN_MAX;
      case "robust" -> Scaling.ROBUST;
      case "none" -> Scaling.NONE;
      default -> throw unknown("--scaling", "standard, minmax, robust or none", name);
    };
  }

  private static Loss loss(String name) {
    return switch (fold(name)) {
      case "squarederror", "mse" -> Loss.SQUARED_ERROR;
      case "crossentropy" -> Loss.CROSS_ENTROPY;
      default -> throw unknown("--loss", "squared-error or cross-entropy", name);
    };
  }

  private static BadInputException unknown(String option, String choices, String given) {
    return new BadInputException(option + " must be " + choices + ", but was '" + given + "'");
  }
}
