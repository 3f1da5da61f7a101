package dev.backprop.cli;

import dev.backprop.data.Numbers;
import dev.backprop.series.Forecasting;
import dev.backprop.series.Lags;
import dev.backprop.series.Transform;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Trainer;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code forecast} that overrule what it would choose; a mixin. */
final class ForecastFlags {
  static final List<String> NAMES =
      List.of(
          "--lags",
          "--input-lags",
          "--season",
          "--transform",
          "--hidden",
          "--networks",
          "--trainer",
          "--epochs",
          "--rate",
          "--goal",
          "--set");

  @Option(
      names = "--lags",
      order = 100,
      paramLabel = "LAGS",
      description = "The only lags of the targets to read, such as 1:12 or 1,2,24.")
  private @Nullable String lags;

  @Option(
      names = "--input-lags",
      order = 101,
      paramLabel = "LAGS",
      description = "The lags of the inputs; 0 is the step being forecast.")
  private @Nullable String inputLags;

  @Option(
      names = "--season",
      order = 102,
      split = ",",
      paramLabel = "N",
      description = "The lengths of the seasons in steps, or none.")
  private List<String> seasons = new ArrayList<>();

  @Option(names = "--transform", order = 103, paramLabel = "T", description = "none, sqrt or log.")
  private @Nullable String transform;

  @Option(
      names = "--hidden",
      order = 104,
      paramLabel = "N",
      description = "Use only networks of N tanh units; 0 is linear.")
  private @Nullable Integer hidden;

  @Option(
      names = "--networks",
      order = 105,
      paramLabel = "N",
      description = "How many tanh networks of each kind to fit.")
  private @Nullable Integer networks;

  @Option(
      names = "--goal",
      order = 202,
      paramLabel = "SSE",
      description = "Stop at this summed squared one-step error.")
  private @Nullable Double goal;

  @Mixin private TrainerFlags training = new TrainerFlags();

  Forecasting applyTo(Forecasting given) {
    Forecasting fit = given;
    fit = lags == null ? fit : fit.lags(Lags.parse(lags));
    fit = inputLags == null ? fit : fit.inputLags(Lags.parse(inputLags));
    fit = seasons.isEmpty() ? fit : fit.seasons(seasons());
    fit = transform == null ? fit : fit.transform(Transform.named(transform));
    fit = hidden == null ? fit : fit.hidden(hidden);
    fit = networks == null ? fit : fit.networks(networks);
    fit = goal == null ? fit : fit.goal(goal);
    if (!training.isGiven() && goal == null) {
      return fit;
    }
    Trainer<? super LeastSquares> trainer = training.named(Trainer.LM);
    return fit.trainer(
        training.tuned(
            trainer.name().equals(Forecasting.ONLINE.name()) ? Forecasting.ONLINE : trainer));
  }

  private double[] seasons() {
    return seasons.stream()
        .filter(text -> !text.equalsIgnoreCase("none") && !text.equals("0") && !text.equals("1"))
        .mapToDouble(
            text -> {
              Checks.require(
                  !Double.isNaN(Numbers.parse(text)),
                  "--season must be a number of steps or none",
                  text);
              return Numbers.parse(text);
            })
        .toArray();
  }
}
