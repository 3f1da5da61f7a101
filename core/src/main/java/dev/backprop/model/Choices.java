package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Decoding;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Numbers;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Objective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Schedule;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Trainer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Completes the user's settings to the {@link Recipe} of one network, by the size of the job. */
final class Choices {
  /** The most multiplications that an epoch of least squares may take where we choose it. */
  private static final double LEAST_SQUARES_WORK = 1.5e9;

  private static final int LEAST_SQUARES_WEIGHTS = 1000;

  /** From this width, a layer under a mini-batch trainer does better with a rectifier than tanh. */
  private static final int WIDE = 32;

  private final Settings settings;
  private final Decoding decoding;
  private final long rows;
  private final boolean classifies;

  /**
   * Prepares to choose.
   *
   * @param rows how many rows train
   * @param classifies whether the outputs are probabilities
   */
  Choices(Settings settings, Decoding decoding, long rows, boolean classifies) {
    this.settings = settings;
    this.decoding = decoding;
    this.rows = rows;
    this.classifies = classifies;
  }

  /** The output layer's activation: the user's, if they listed one more than there are layers. */
  static Activation output(Settings settings, Activation natural) {
    int given = settings.activations.size();
    int layers = settings.hidden == null ? Math.max(1, given - 1) : settings.hidden.size();
    require(
        given <= 1 || given == layers || given == layers + 1,
        "give 1 activation for all the hidden layers, %s for each, or %s with the output layer's"
            .formatted(layers, layers + 1),
        given);
    if (layers == 0 && given == 1) {
      return settings.activations.get(0);
    }
    return given == layers + 1 ? settings.activations.get(layers) : natural;
  }

  /** The recipe for a new network. */
  Recipe recipe(int inputs, Activation output) {
    List<Integer> hidden = settings.hidden == null ? narrow(inputs) : settings.hidden;
    Trainer<? super LeastSquares> method = method(network(inputs, hidden, Activation.TANH, output));
    boolean miniBatch = method.needs() == Stepwise.class && !isOnline(method);
    if (settings.hidden == null && miniBatch) {
      hidden = wide(inputs);
    }
    boolean rectify = miniBatch && hidden.stream().anyMatch(size -> size >= WIDE);
    Activation usual = !rectify ? Activation.TANH : classifies ? Activation.RELU : Activation.SILU;
    Network network = network(inputs, hidden, usual, output);
    Init init = settings.init == null ? Init.GLOROT : settings.init;
    return recipe(network, init, method, Precision.FLOAT32);
  }

  /** The recipe that trains a member further. */
  Recipe recipe(Member member) {
    Network network = member.network();
    return recipe(
        network, (wiring, random) -> member.weights(), method(network), member.precision());
  }

  private Recipe recipe(
      Network network, Init init, Trainer<? super LeastSquares> method, Precision miniBatch) {
    Precision usual = method.needs() == Stepwise.class ? miniBatch : Precision.FLOAT64;
    Precision precision = settings.precision == null ? usual : settings.precision;
    require(
        precision == Precision.FLOAT64 || method.needs() != LeastSquares.class,
        "the precision of " + method + " must be float64",
        "float32");
    return new Recipe(network, init, tuned(method, network), loss(network), precision);
  }

  /** One layer, with about a weight for every fifth target, that least squares can afford. */
  private List<Integer> narrow(int inputs) {
    boolean blind = settings.trainer != null && settings.trainer.needs() == Objective.class;
    double weights = Math.min(rows * decoding.width() / 5.0, blind ? 60 : 400);
    int units = (int) Math.max(4, Math.min(30, weights / (inputs + decoding.width() + 1)));
    return Collections.nCopies(Math.max(1, settings.activations.size() - 1), units);
  }

  private List<Integer> wide(int inputs) {
    int units = rows < 2000 ? 64 : inputs < 256 ? 128 : 256;
    int given = settings.activations.size();
    return Collections.nCopies(given > 1 ? given - 1 : 2, units);
  }

  private Network network(int inputs, List<Integer> hidden, Activation usual, Activation output) {
    List<Activation> given = settings.activations;
    List<Activation> activations = new ArrayList<>();
    int[] sizes = new int[hidden.size() + 2];
    sizes[0] = inputs;
    for (int layer = 0; layer < hidden.size(); layer++) {
      activations.add(given.isEmpty() ? usual : given.get(given.size() == 1 ? 0 : layer));
      sizes[layer + 1] = hidden.get(layer);
    }
    activations.add(output);
    sizes[hidden.size() + 1] = decoding.width();
    return settings.cascade
        ? Network.cascade(activations, sizes)
        : Network.feedforward(activations, sizes);
  }

  private Loss loss(Network network) {
    Activation output = network.outputLayer().activation();
    boolean probabilities = output == Activation.SOFTMAX || output == Activation.LOGISTIC;
    if (settings.loss == null) {
      return classifies && probabilities ? Loss.CROSS_ENTROPY : Loss.SQUARED_ERROR;
    }
    require(
        probabilities || !settings.loss.isCrossEntropy(),
        "for cross-entropy, the output layer must be softmax or logistic",
        output);
    return settings.loss;
  }

  /**
   * The user's trainer, or else the best for this network that has every parameter that was set.
   */
  private Trainer<? super LeastSquares> method(Network network) {
    boolean steps =
        network.layers().stream()
            .anyMatch(
                layer ->
                    List.of(Activation.HARDLIM, Activation.HARDLIMS).contains(layer.activation()));
    if (settings.trainer != null) {
      require(
          !steps || settings.trainer.needs() == Objective.class,
          "threshold units have no gradient, so the trainer must be breed or cmaes",
          settings.trainer);
      boolean inBatches = settings.trainer.equals(Trainer.GD) && isSet(Parameter.BATCH);
      return inBatches ? Trainer.SGD.with(Parameter.MOMENTUM, 0.0) : settings.trainer;
    }
    double weights = network.weightCount();
    boolean affordable =
        weights <= LEAST_SQUARES_WEIGHTS
            && weights * weights * rows * decoding.width() <= LEAST_SQUARES_WORK
            && settings.precision != Precision.FLOAT32
            && !loss(network).isCustom();
    List<Trainer<? super LeastSquares>> candidates = new ArrayList<>();
    candidates.add(steps ? Trainer.BREED : affordable && !classifies ? Trainer.BR : Trainer.ADAM);
    candidates.add(Trainer.ADAM);
    candidates.addAll(Trainer.all());
    return candidates.stream()
        .filter(
            trainer ->
                settings.parameters.keySet().stream()
                    .allMatch(name -> trainer.parameter(name).isPresent()))
        .findFirst()
        .orElse(candidates.get(0));
  }

  private static boolean isOnline(Trainer<?> trainer) {
    return trainer.name().equals(Trainer.ONLINE.name());
  }

  /** The method with our choices for this job, and then the user's own. */
  private Trainer<? super LeastSquares> tuned(
      Trainer<? super LeastSquares> method, Network network) {
    Trainer<? super LeastSquares> trainer = method;
    if (method.equals(Trainer.ADAM) && !settings.resumes) {
      trainer = adam(network);
    } else if (method.equals(Trainer.BR)
        && !isSet(Parameter.EPOCHS)
        && !Objects.equals(settings.validationShare, 0.0)) {
      trainer = Trainer.BR.epochs(500).with(Parameter.TOLERANCE, 1e-3);
    }
    for (Map.Entry<String, String> given : settings.parameters.entrySet()) {
      boolean asPenalty = !trainer.has(Parameter.DECAY) && names(given.getKey(), Parameter.DECAY);
      trainer = trainer.set(asPenalty ? Parameter.L2.name() : given.getKey(), given.getValue());
    }
    return trainer.with(
        Parameter.GOAL, trainer.get(Parameter.GOAL) / lossUnit(decoding, loss(network)));
  }

  private Trainer<Stepwise> adam(Network network) {
    int batch = (int) Math.max(16, Math.min(256, Long.highestOneBit(rows / 100)));
    int widest = network.blocks().stream().mapToInt(block -> block.rows()).max().orElse(1);
    double rate = Math.min(0.01, 0.05 / Math.sqrt(widest)) * (settings.start == null ? 1 : 0.2);
    int epochs = (int) Math.max(20, Math.min(500, 5000.0 * batch / rows));
    Trainer<Stepwise> adam =
        Trainer.ADAM
            .epochs(epochs)
            .with(Parameter.BATCH, batch)
            .with(Parameter.RATE, Double.parseDouble(Numbers.brief(rate)));
    // Whoever names Adam with its rate or its epochs means plain Adam, whose run can be lengthened.
    if (settings.trainer != null && (isSet(Parameter.RATE) || isSet(Parameter.EPOCHS))) {
      return adam;
    }
    boolean drops = classifies && network.layers().get(0).size() >= WIDE && network.memory() == 0;
    return adam.with(Parameter.SCHEDULE, Schedule.COSINE)
        .with(Parameter.PATIENCE, 0)
        .with(Parameter.DECAY, 0.05)
        .with(Parameter.DROPOUT, drops ? 0.2 : 0);
  }

  private boolean isSet(Parameter<?> parameter) {
    return settings.parameters.keySet().stream().anyMatch(name -> names(name, parameter));
  }

  private static boolean names(String name, Parameter<?> parameter) {
    return Trainer.ADAM.parameter(name).filter(parameter::equals).isPresent();
  }

  /** What turns the loss on scaled targets into the user's units, where one factor can. */
  static double lossUnit(Decoding decoding, Loss loss) {
    return loss == Loss.SQUARED_ERROR
            && decoding.width() == 1
            && decoding.decoders().get(0) instanceof NumberDecoder number
            && number.unit() * number.unit() > 0
        ? number.unit() * number.unit()
        : 1;
  }
}
