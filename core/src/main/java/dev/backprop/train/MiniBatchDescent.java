package dev.backprop.train;

import dev.backprop.kernel.UpdateRule;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Network;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Adam, momentum and the delta rule: the objective steps, at the rate that this schedules. */
final class MiniBatchDescent extends Search implements DoubleUnaryOperator {
  private final Stepwise.Steps steps;
  private final Schedule schedule;
  private final int span;
  private final double warmupEpochs;
  private final double rate;
  private final double lossFactor;
  private double lastRate = Double.NaN;
  private boolean weightsAreCurrent = true;

  MiniBatchDescent(Problem problem, Trainer<?> trainer) {
    super(problem);
    schedule = trainer.get(Parameter.SCHEDULE);
    span = trainer.find(Parameter.SPAN).orElse(Math.max(1, trainer.get(Parameter.EPOCHS)));
    warmupEpochs = span * trainer.get(Parameter.WARMUP);
    NetworkLoss network = problem.objective instanceof NetworkLoss own ? own : null;
    int fanIn = network == null ? 1 : widestFanIn(network.network());
    rate = trainer.find(Parameter.RATE).orElse(automaticRate(trainer.method, fanIn));
    lossFactor = network != null && trainer.method == Method.ONLINE ? deltaRuleFactor(network) : 1;
    double momentum = trainer.get(Parameter.MOMENTUM);
    double decay = trainer.get(Parameter.DECAY) / lossFactor;
    UpdateRule rule =
        trainer.has(Parameter.BETA2)
            ? UpdateRule.adam(
                momentum, trainer.get(Parameter.BETA2), trainer.get(Parameter.EPSILON), decay)
            : UpdateRule.descent(momentum, decay);
    Stepwise.Plan plan =
        new Stepwise.Plan(
            rule,
            trainer.find(Parameter.BATCH).orElse(1),
            trainer.get(Parameter.DROPOUT),
            trainer.get(Parameter.SHUFFLE),
            trainer.get(Parameter.KEEP_LAST),
            problem.seed);
    steps = ((Stepwise) problem.objective).steps(weights, plan);
  }

  /** What turns the gradient of one case's mean loss into the textbook's deltas, {@code y - t}. */
  private static double deltaRuleFactor(NetworkLoss objective) {
    Network network = objective.network();
    if (objective.loss().isCrossEntropy()) {
      return network.outputLayer().activation().equals(Activation.SOFTMAX) ? 1 : network.outputs();
    }
    return objective.loss().isCustom() ? network.outputs() : network.outputs() / 2.0;
  }

  /** The most values, with the bias, that any unit sums. */
  private static int widestFanIn(Network network) {
    int widest = 1;
    for (Block block : network.blocks()) {
      widest = Math.max(widest, block.rows());
    }
    return widest;
  }

  /** A step moves a unit's sum the more, the more values it adds up, so wide nets go slower. */
  private static double automaticRate(Method method, int fanIn) {
    return switch (method) {
      // Least mean squares is stable below 2 / |x|^2, and standardised inputs have |x|^2 = fan-in.
      case ONLINE -> Math.min(0.02, 0.2 / fanIn);
      case SGD -> Math.min(0.03, 0.1 / Math.sqrt(fanIn));
      default -> Math.min(0.01, 0.03 / Math.sqrt(fanIn));
    };
  }

  /** The first loss is left unknown: a pass to find it would cost a third of an epoch. */
  @Override
  void begin() {}

  @Override
  void step(int epoch) {
    loss = steps.epoch(epoch, this);
    problem.evaluations++;
    weightsAreCurrent = false;
  }

  /** The rate at a time, counted in epochs. */
  @Override
  public double applyAsDouble(double time) {
    double warmth = time < warmupEpochs ? time / warmupEpochs : 1;
    lastRate = rate * warmth * schedule.factor(time, span);
    return lastRate * lossFactor;
  }

  @Override
  double[] weights() {
    if (!weightsAreCurrent) {
      steps.readWeights(weights);
      weightsAreCurrent = true;
    }
    return weights;
  }

  @Override
  void exchange(State state) {
    loss = state.number("loss", loss);
    double[] descent = steps.state();
    state.array("descent", descent);
    if (state.isRestoring()) {
      steps.restore(descent);
      weightsAreCurrent = false;
    }
  }

  @Override
  boolean hasDiverged(int epoch) {
    return epoch > 0 && !Double.isFinite(loss);
  }

  @Override
  boolean knowsItsLoss() {
    return false;
  }

  @Override
  boolean prefersLatest() {
    return true;
  }

  @Override
  List<String> details() {
    return List.of("rate");
  }

  @Override
  double detail(int index) {
    return lastRate;
  }
}
