package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Engine;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Layer;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Changes each weight by its own learning function, a few cases at a time: {@code learngd}, {@code
 * learngdm}, Widrow and Hoff's {@code learnwh}, or the perceptron's {@code learnp}.
 */
final class LearningRules {
  private static final List<String> ERROR_RULES = List.of("learnwh", "learnp");
  private static final List<String> GRADIENT_RULES = List.of("learngd", "learngdm");

  private final Objectives objectives;
  private final Arrangement arranged;
  private final Samples samples;
  private final boolean onErrors;
  private final double[] rates;
  private final double[] momenta;
  private final double[] changes;
  private final double[] gradient;

  LearningRules(Objectives objectives) {
    this.objectives = objectives;
    arranged = objectives.arranged;
    Net net = arranged.net;
    if (net.numLayerDelays() > 0) {
      throw new BadInputException(
          "the learning functions of adapt and trainb take no net with layer delays; use train with"
              + " a trainer such as traingdx or trainlm");
    }
    samples = objectives.everyColumn();
    int size = net.numWeightElements();
    rates = new double[size];
    momenta = new double[size];
    changes = new double[size];
    gradient = new double[size];
    onErrors = net.parts().anyMatch(part -> ERROR_RULES.contains(part.learnFcn().name()));
    require(
        !onErrors || net.layers().size() == 1,
        "a net with learnwh or learnp must have 1 layer",
        net.layers().size());
    int first = 0;
    for (NetWeights part : net.parts().toList()) {
      Fcn rule = part.learnFcn();
      int end = first + part.values().count();
      if (part.learn() && !rule.name().isEmpty()) {
        List<String> rules = onErrors ? ERROR_RULES : GRADIENT_RULES;
        require(
            rules.contains(rule.name()),
            "each learning function must be one of " + rules,
            rule.name());
        Arrays.fill(rates, first, end, rule.name().equals("learnp") ? 1 : rule.number("lr"));
        Arrays.fill(momenta, first, end, rule.name().equals("learngdm") ? rule.number("mc") : 0);
      }
      first = end;
    }
  }

  /** {@code adapt}: one pass, learning after each time step. */
  Adapted adapt() {
    double[] weights = arranged.net.getwb();
    Matrix outputs = Matrix.zeros(arranged.network.outputs(), arranged.inputs.columns());
    for (int step = 0; step < arranged.steps; step++) {
      int[] columns = IntStream.range(step * arranged.cases, (step + 1) * arranged.cases).toArray();
      new Evaluator(arranged.network, weights, Precision.FLOAT64)
          .simulate(samples.subset(columns), outputs.cases(), 1);
      learn(weights, columns);
    }
    Simulated run = Simulator.finish(arranged, arranged.byStep(outputs), arranged.batch.ai());
    return new Adapted(arranged.net.setwb(weights), run);
  }

  /** {@code dw = mc dw + (1 - mc) lr g}, where g points downhill on these columns. */
  void learn(double[] weights, int[] columns) {
    int[] known = Arrays.stream(columns).filter(objectives::isKnown).toArray();
    if (known.length == 0) {
      return;
    }
    if (onErrors) {
      errorsTimesInputs(weights, known);
    } else {
      objectives.onColumns(known, samples).gradient(weights, gradient);
    }
    for (int i = 0; i < weights.length; i++) {
      changes[i] = momenta[i] * changes[i] - (1 - momenta[i]) * rates[i] * gradient[i];
      weights[i] += changes[i];
    }
  }

  /** The sum of {@code (y - t) x}: the gradient of a linear twin whose loss has that slope. */
  private void errorsTimesInputs(double[] weights, int[] columns) {
    Layer layer = arranged.network.outputLayer();
    Activation curve = layer.activation();
    require(
        !curve.equals(Activation.SOFTMAX),
        "learnwh and learnp need another transfer function",
        curve);
    Layer linear =
        new Layer(layer.cell(), layer.size(), Activation.LINEAR, layer.bias(), layer.links());
    Network twin = new Network(arranged.network.inputGroups(), List.of(linear));
    Loss errors = Loss.custom("errors", (sum, t) -> 0, (sum, t) -> curve.value(sum) - t);
    Engine engine = new Engine(twin, samples.subset(columns), errors, 1);
    engine.gradient(weights, gradient);
    double count = engine.residualCount();
    Arrays.setAll(gradient, i -> gradient[i] * count);
  }
}
