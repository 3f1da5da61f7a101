package dev.backprop.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.UpdateRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Static networks of random shapes, against loops written from the textbook. {@code
 * -Dbackprop.shapes=2000} draws more of them.
 */
class RandomShapesTest {
  private static final double RATE = 0.01;

  private static final List<Activation> SMOOTH =
      List.of(Activation.TANH, Activation.LOGISTIC, Activation.SILU, Activation.SOFTSIGN);

  /** For float64 alone: in float32 a sum now and then rounds to the other side of the kink. */
  private static final List<Activation> KINKED =
      List.of(Activation.RELU, Activation.LEAKY_RELU, Activation.SELU, Activation.SATLINS);

  private static final List<UpdateRule> RULES =
      List.of(
          UpdateRule.descent(0, 0),
          UpdateRule.descent(0.5, 0.1),
          UpdateRule.adam(0.9, 0.99, 1e-2, 0.1));

  /** Ranges of sizes, each of which leads the engine down other paths. */
  private enum Family {
    SMALL(1, 20, 1, 20, 1, 40),
    ONE_UNIT(1, 2, 1, 1, 1, 20),
    /** Threads share out the first layer's units, at least 64 to each. */
    WIDE(64, 90, 128, 210, 33, 70),
    /** Enough cases for threads to take shares of them. */
    LONG(1, 24, 1, 9, 1024, 2400),
    /** A product is cut into blocks along its depth. */
    DEEP(257, 600, 1, 18, 1, 40),
    /** Too many weights for shares, and too many cases for one pass. Only longer runs draw it. */
    LARGE(380, 400, 132, 140, 1025, 1060);

    @SuppressWarnings("ImmutableEnumChecker") // Never written to.
    private final int[] ranges;

    Family(int... inputsThenUnitsThenCases) {
      ranges = inputsThenUnitsThenCases;
    }

    int draw(int range, Rng random) {
      return between(ranges[2 * range], ranges[2 * range + 1], random);
    }
  }

  record Problem(
      Network network, Samples samples, Loss loss, UpdateRule rule, int batch, int threads) {
    double[] start() {
      double[] weights = Init.LECUN.draw(network, 1);
      Arrays.setAll(weights, i -> (float) (weights[i] == 0 ? 0.3 * Math.sin(i) : weights[i]));
      return weights;
    }

    int epochs() {
      return samples.count() > 1000 ? 1 : 2;
    }

    @Override
    public String toString() {
      return "%s, %d cases in %s, batches of %d, %d threads, %s, %s"
          .formatted(
              network,
              samples.count(),
              samples.precision(),
              batch,
              threads,
              loss,
              network.layers());
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("backprop.shapes", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theEngineAgreesWithTheTextbookOnAnyThreads(int seed) {
    Problem problem = draw(seed);
    double[][] found = byEngine(problem, problem.threads);
    double[][] expected = new Textbook(problem).results();
    double digits = problem.samples.precision() == Precision.FLOAT32 ? 5e-5 : 1e-11;
    String[] names = {"outputs", "one case's outputs", "losses", "gradient", "trained weights"};
    for (int part = 0; part < names.length; part++) {
      double error = 0;
      double size = 0.1;
      for (int i = 0; i < expected[part].length; i++) {
        error = Math.max(error, Math.abs(found[part][i] - expected[part][i]));
        size = Math.max(size, Math.abs(expected[part][i]));
      }
      assertThat(error / size).as("error in the %s of %s", names[part], problem).isLessThan(digits);
    }
    assertThat(Arrays.deepEquals(found, byEngine(problem, 1)))
        .as("one thread gives the same bits for %s", problem)
        .isTrue();
  }

  static Problem draw(int seed) {
    Rng random = new Rng(seed);
    Family family = seed % 101 == 100 ? Family.LARGE : Family.values()[seed % 5];
    Precision precision = random.nextBoolean() ? Precision.FLOAT32 : Precision.FLOAT64;
    Network network = drawNetwork(family, seed / 5, precision, random);
    Activation last = network.outputLayer().activation();
    boolean classifies =
        List.of(Activation.SOFTMAX, Activation.LOGISTIC).contains(last) && random.nextInt(4) > 0;
    int count = family.draw(2, random);
    Samples samples = Examples.rows(network, precision, count);
    if (count > 1 && random.nextInt(3) == 0) {
      samples.targets().set(random.nextInt(count), random.nextInt(network.outputs()), Double.NaN);
      samples = samples.weighted(random.doubles(count, 0.5, 2).toArray());
    }
    // Small batches of many cases would take so many steps that rounding errors grow.
    int[] batches = {count, between((count + 2) / 3, count, random), count <= 40 ? 1 : count - 1};
    return new Problem(
        network,
        samples,
        classifies ? Loss.CROSS_ENTROPY : Loss.SQUARED_ERROR,
        pick(RULES, random),
        batches[random.nextInt(batches.length)],
        family == Family.WIDE
            ? network.layers().get(0).size() / 64
            : pick(List.of(2, 3, 8), random));
  }

  /** Every 8 rounds, a family has had 1 to 4 layers, with and without a bias in the first. */
  private static Network drawNetwork(Family family, int round, Precision precision, Rng random) {
    boolean cascade = random.nextInt(4) == 0;
    int depth = 1 + round % 4;
    List<Layer> layers = new ArrayList<>();
    List<Link> links = new ArrayList<>(List.of(Link.input(0)));
    for (int index = 0; index < depth; index++) {
      int size = (index == 0 || family == Family.ONE_UNIT ? family : Family.SMALL).draw(1, random);
      List<Activation> choices =
          index == depth - 1
              ? List.of(Activation.LINEAR, Activation.SOFTMAX, Activation.LOGISTIC)
              : precision == Precision.FLOAT64 && random.nextBoolean() ? KINKED : SMOOTH;
      boolean bias = index == 0 ? round % 8 < 4 : random.nextInt(4) > 0;
      layers.add(new Layer(Cell.DENSE, size, pick(choices, random), bias, links));
      if (!cascade) {
        links.clear();
      }
      links.add(Link.layer(index));
    }
    return new Network(List.of(family.draw(0, random)), layers);
  }

  private static int between(int least, int most, Rng random) {
    return least + random.nextInt(most - least + 1);
  }

  private static <T> T pick(List<T> choices, Rng random) {
    return choices.get(random.nextInt(choices.size()));
  }

  static double[][] byEngine(Problem problem, int threads) {
    Network network = problem.network;
    Samples samples = problem.samples;
    double[] weights = problem.start();
    Evaluator evaluator = new Evaluator(network, weights, samples.precision());
    double[] outputs = new double[samples.count() * network.outputs()];
    evaluator.predict(samples.inputs(), Rows.wrap(outputs, network.outputs()), threads);
    double[] alone = new double[network.outputs()];
    evaluator.runner().step(samples.inputs().row(0), alone);

    Engine engine = new Engine(network, samples, problem.loss, threads);
    double[] gradient = new double[weights.length];
    double[] losses = {engine.loss(weights), engine.gradient(weights, gradient), 0};
    Descent descent = engine.descent(weights, problem.rule, problem.batch, 0, 1).inOrder();
    for (int epoch = 0; epoch < problem.epochs(); epoch++) {
      losses[2] = descent.epoch(epoch, time -> RATE);
    }
    descent.readWeights(weights);
    return new double[][] {outputs, alone, losses, gradient, weights};
  }

  /** Backpropagation in float64, one case at a time. */
  private static final class Textbook {
    private final Problem problem;
    private final Network network;
    private final Samples samples;
    private final double[] weights;
    private final boolean softmax;

    /** What the summed loss is divided by. */
    private double targetCount;

    // For each layer of the last case: what its links carried, its sums and its outputs.
    private final double[][] x;
    private final double[][] z;
    private final double[][] y;

    Textbook(Problem problem) {
      this.problem = problem;
      network = problem.network;
      samples = problem.samples;
      weights = problem.start();
      softmax = network.outputLayer().activation().equals(Activation.SOFTMAX);
      x = new double[network.layers().size()][];
      z = new double[x.length][];
      y = new double[x.length][];
      for (int row = 0; row < samples.count(); row++) {
        for (int unit = 0; unit < (scoresWholeRows() ? 1 : network.outputs()); unit++) {
          targetCount += importance(row, unit);
        }
      }
    }

    private boolean scoresWholeRows() {
      return softmax && problem.loss.isCrossEntropy();
    }

    private double importance(int row, int unit) {
      boolean missing =
          scoresWholeRows()
              ? samples.targets().countNaN(row) > 0
              : Double.isNaN(samples.targets().get(row, unit));
      return missing ? 0 : samples.weight(row);
    }

    double[][] results() {
      double[] outputs = new double[samples.count() * network.outputs()];
      double[] gradient = new double[weights.length];
      double loss = 0;
      for (int row = 0; row < samples.count(); row++) {
        loss += addGradient(row, gradient, 1);
        System.arraycopy(y[y.length - 1], 0, outputs, row * network.outputs(), network.outputs());
      }
      double[] losses = {loss, loss, descend()};
      double[] alone = Arrays.copyOf(outputs, network.outputs());
      return new double[][] {outputs, alone, losses, gradient, weights};
    }

    /** Returns the loss of the last epoch. */
    private double descend() {
      double[] mean = new double[weights.length];
      double[] square = new double[weights.length];
      double loss = 0;
      for (int epoch = 0, step = 1; epoch < problem.epochs(); epoch++) {
        loss = 0;
        for (int first = 0; first < samples.count(); first += problem.batch, step++) {
          int end = Math.min(samples.count(), first + problem.batch);
          double[] gradient = new double[weights.length];
          for (int row = first; row < end; row++) {
            loss += addGradient(row, gradient, (double) samples.count() / (end - first));
          }
          update(gradient, mean, square, step);
        }
      }
      return loss;
    }

    private void update(double[] gradient, double[] mean, double[] square, int step) {
      UpdateRule rule = problem.rule;
      double meanShare = 1 - Math.pow(rule.beta1(), step);
      double squareShare = 1 - Math.pow(rule.beta2(), step);
      for (Block block : network.blocks()) {
        for (int i = block.offset(); i < block.end(); i++) {
          weights[i] *= i < block.weightIndex(0, 0) ? 1 : 1 - RATE * rule.decay();
          if (rule.beta2() == 0) {
            mean[i] = rule.beta1() * mean[i] + gradient[i];
            weights[i] -= RATE * mean[i];
          } else {
            mean[i] += (1 - rule.beta1()) * (gradient[i] - mean[i]);
            square[i] += (1 - rule.beta2()) * (gradient[i] * gradient[i] - square[i]);
            double root = Math.sqrt(square[i] / squareShare);
            weights[i] -= RATE * mean[i] / meanShare / (root + rule.epsilon());
          }
        }
      }
    }

    private void forward(int row) {
      for (Block block : network.blocks()) {
        double[] inputs = new double[block.fanIn()];
        int at = 0;
        for (Link link : block.links()) {
          for (double value : link.fromInput() ? samples.inputs().row(row) : y[link.source()]) {
            inputs[at++] = value;
          }
        }
        double[] sums = new double[block.width()];
        Arrays.setAll(sums, to -> block.bias() ? weights[block.biasIndex(to)] : 0);
        for (int from = 0; from < inputs.length; from++) {
          for (int to = 0; to < sums.length; to++) {
            sums[to] += inputs[from] * weights[block.weightIndex(from, to)];
          }
        }
        x[block.layer()] = inputs;
        z[block.layer()] = sums;
        y[block.layer()] = activate(network.layers().get(block.layer()).activation(), sums);
      }
    }

    private static double[] activate(Activation activation, double[] sums) {
      if (!activation.equals(Activation.SOFTMAX)) {
        return Arrays.stream(sums).map(activation::value).toArray();
      }
      double total = Arrays.stream(sums).map(Math::exp).sum();
      return Arrays.stream(sums).map(sum -> Math.exp(sum) / total).toArray();
    }

    /** Returns a case's part of the loss, and adds a multiple of that part's gradient. */
    private double addGradient(int row, double[] gradient, double factor) {
      forward(row);
      double[][] byOutputs = new double[y.length][];
      Arrays.setAll(byOutputs, layer -> new double[y[layer].length]);
      double loss = 0;
      for (int unit = 0; unit < network.outputs(); unit++) {
        double share = importance(row, unit) / targetCount;
        double t = share == 0 ? 0 : samples.targets().get(row, unit);
        double p = y[y.length - 1][unit];
        double slope;
        if (!problem.loss.isCrossEntropy()) {
          loss += share * (p - t) * (p - t);
          slope = 2 * (p - t);
        } else if (softmax) {
          loss -= share * t * Math.log(p);
          slope = -t / p;
        } else {
          loss -= share * (t * Math.log(p) + (1 - t) * Math.log(1 - p));
          slope = (1 - t) / (1 - p) - t / p;
        }
        byOutputs[y.length - 1][unit] = factor * share * slope;
      }
      for (int layer = y.length - 1; layer >= 0; layer--) {
        backward(network.blocks().get(layer), byOutputs, gradient);
      }
      return loss;
    }

    private void backward(Block block, double[][] byOutputs, double[] gradient) {
      int layer = block.layer();
      double[] deltas = deltas(layer, byOutputs[layer]);
      for (int to = 0; block.bias() && to < deltas.length; to++) {
        gradient[block.biasIndex(to)] += deltas[to];
      }
      int from = 0;
      for (Link link : block.links()) {
        for (int unit = 0; unit < network.size(link); unit++, from++) {
          double passedBack = 0;
          for (int to = 0; to < deltas.length; to++) {
            gradient[block.weightIndex(from, to)] += x[layer][from] * deltas[to];
            passedBack += weights[block.weightIndex(from, to)] * deltas[to];
          }
          if (!link.fromInput()) {
            byOutputs[link.source()][unit] += passedBack;
          }
        }
      }
    }

    private double[] deltas(int layer, double[] byOutputs) {
      Activation activation = network.layers().get(layer).activation();
      double[] deltas = new double[byOutputs.length];
      if (activation.equals(Activation.SOFTMAX)) {
        double mean =
            IntStream.range(0, deltas.length).mapToDouble(i -> y[layer][i] * byOutputs[i]).sum();
        Arrays.setAll(deltas, i -> y[layer][i] * (byOutputs[i] - mean));
      } else {
        Arrays.setAll(deltas, i -> byOutputs[i] * activation.slope(z[layer][i]));
      }
      return deltas;
    }
  }
}
