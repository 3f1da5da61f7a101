package dev.backprop.net;

import static dev.backprop.kernel.Precision.FLOAT64;

import dev.backprop.kernel.Backend;
import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.UpdateRule;
import java.util.Arrays;

/** Jobs that take the engine down each of its paths, and return every number that comes out. */
public final class Exercises {
  private Exercises() {}

  static double[] descend(Network network, Samples samples, int batch, int threads) {
    UpdateRule rule =
        batch == 1 ? UpdateRule.descent(0, 0) : UpdateRule.adam(0.9, 0.99, 1e-3, 0.01);
    Engine engine = new Engine(network, samples, Examples.lossFor(network), threads);
    Descent descent = engine.descent(Init.GLOROT.draw(network, 1), rule, batch, 0.1, 5);
    double[] results = new double[network.weightCount()];
    double loss = descent.epoch(0, time -> 0.01) + descent.epoch(1, time -> 0.01);
    descent.readWeights(results);
    double[] outputs = new double[samples.inputs().count() * network.outputs()];
    new Evaluator(network, results, samples.precision())
        .simulate(samples, Rows.wrap(outputs, network.outputs()), threads);
    return join(join(results, outputs), new double[] {loss, engine.loss(results)});
  }

  static double[] solve(Network network, Samples samples, int threads) {
    int size = network.weightCount();
    NormalEquations equations = new NormalEquations(size, threads);
    new Engine(network, samples, Examples.lossFor(network), threads)
        .linearize(Init.GLOROT.draw(network, 1), equations);
    double[] damping = new double[size];
    double[] step = new double[size];
    Arrays.fill(damping, 0.1);
    equations.solve(damping, equations.rightSide(), step);
    equations.inverseDiagonal(damping);
    return join(step, damping);
  }

  /** Prints the width of the vectors, and a line of results for each precision. */
  public static void main(String[] arguments) {
    System.out.println(Backend.vectorBits());
    for (Precision precision : Precision.values()) {
      System.out.println(Arrays.toString(everyKernel(precision)).replaceAll("[\\[\\]]", ""));
    }
  }

  private static double[] everyKernel(Precision precision) {
    Network plain = Network.feedforward(Activation.SILU, Activation.SOFTMAX, 17, 35, 5);
    Network narrow = Network.cascade(Activation.RELU, Activation.LINEAR, 19, 3, 2);
    Network gated = Examples.wirings().toList().get(8).getPayload();
    double[] all = descend(plain, Examples.rows(plain, precision, 3), 1, 1);
    all = join(all, descend(plain, Examples.rows(plain, precision, 37), 35, 1));
    all = join(all, descend(narrow, Examples.rows(narrow, precision, 513), 513, 1));
    all = join(all, descend(gated, Examples.sequences(gated, precision, 2, 4), 1, 1));
    all = join(all, descend(gated, Examples.sequences(gated, precision, 2, 4), 2, 1));
    all = join(all, stepPopulation(Examples.wirings().toList().get(2).getPayload(), precision));
    return precision == FLOAT64
        ? join(all, solve(narrow, Examples.rows(narrow, FLOAT64, 21), 1))
        : all;
  }

  private static double[] stepPopulation(Network network, Precision precision) {
    double[][] weights = new double[70][];
    Arrays.setAll(weights, member -> Init.GLOROT.draw(network, member));
    Population population = new Population(network, weights, precision);
    population.setInputs(Examples.normal(precision, weights.length, network.inputs(), 1));
    population.advance(2);
    double[] outputs = new double[weights.length * network.outputs()];
    population.readOutputs(Rows.wrap(outputs, network.outputs()));
    return outputs;
  }

  private static double[] join(double[] first, double[] second) {
    double[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
