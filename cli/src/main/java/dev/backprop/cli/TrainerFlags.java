package dev.backprop.cli;

import dev.backprop.train.LeastSquares;
import dev.backprop.train.Trainer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose and tune the trainer of a network with delays; a mixin. */
final class TrainerFlags {
  @Option(
      names = "--trainer",
      order = 200,
      paramLabel = "T",
      description = "online, adam, trainlm, trainbr, lbfgs, or any other that train takes.")
  private @Nullable String trainer;

  @Option(names = "--epochs", order = 201, paramLabel = "N", description = "The most epochs.")
  private @Nullable Integer epochs;

  @Option(names = "--rate", order = 202, paramLabel = "X", description = "The learning rate.")
  private @Nullable String rate;

  @Option(
      names = "--set",
      order = 203,
      split = ",",
      paramLabel = "NAME=VALUE",
      description = "Any parameter of the trainer, such as momentum=0.5.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  boolean isGiven() {
    return trainer != null || epochs != null || rate != null || !parameters.isEmpty();
  }

  Trainer<? super LeastSquares> named(Trainer<? super LeastSquares> usual) {
    if (trainer == null) {
      return usual;
    }
    return Trainer.named(trainer);
  }

  Trainer<? super LeastSquares> tuned(Trainer<? super LeastSquares> given) {
    Map<String, String> settings = new LinkedHashMap<>(parameters);
    if (epochs != null) {
      settings.put("epochs", epochs.toString());
    }
    if (rate != null) {
      settings.put("rate", rate);
    }
    return given.set(settings);
  }
}
