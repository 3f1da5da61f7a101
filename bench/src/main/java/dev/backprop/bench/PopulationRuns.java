package dev.backprop.bench;

import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.net.Population;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times Euler steps of a population of continuous-time nets, each with its own weights, in float32
 * on all cores: {@code NEURONS NETS STEPS}. It prints the median seconds of five warm runs, and the
 * mean square of the last outputs. {@code peers/population.py} does the same work.
 */
public final class PopulationRuns {
  private static final int RUNS = 5;
  private static final long WARM_UP_NANOS = 1_500_000_000;

  private PopulationRuns() {}

  public static void main(String[] args) {
    int neurons = Integer.parseInt(args[0]);
    int nets = Integer.parseInt(args[1]);
    int steps = Integer.parseInt(args[2]);
    Layer layer = Layer.leaky(neurons, Activation.TANH, Link.input(0), Link.layer(0).delayed(1));
    Network network = new Network(List.of(1), List.of(layer));
    double[][] weights = new double[nets][];
    Arrays.setAll(weights, net -> weights(network, net));

    long began = System.nanoTime();
    while (System.nanoTime() - began < WARM_UP_NANOS) {
      time(network, weights, steps);
    }
    Timing[] timings = new Timing[RUNS];
    Arrays.setAll(timings, run -> time(network, weights, steps));
    Arrays.sort(timings, (first, second) -> Double.compare(first.seconds, second.seconds));
    System.out.printf(
        Locale.ROOT, "%.6f %.6f%n", timings[RUNS / 2].seconds, timings[RUNS / 2].meanSquare);
  }

  private record Timing(double seconds, double meanSquare) {}

  /** Numbers from -1 to 1 that Python repeats. The synapses shrink with the root of their count. */
  private static double[] weights(Network network, int net) {
    int neurons = network.outputs();
    double[] weights = new double[network.weightCount()];
    for (int i = 0; i < weights.length; i++) {
      long key = ((long) net * weights.length + i) % 1_000_003;
      boolean synapse = i >= 2 * neurons && i < weights.length - neurons;
      weights[i] =
          (key * key * 7919 % 1_000_003 / 500_001.0 - 1) / (synapse ? Math.sqrt(neurons) : 1);
    }
    return weights;
  }

  private static Timing time(Network network, double[][] weights, int steps) {
    int nets = weights.length;
    int threads = Math.min(nets, Runtime.getRuntime().availableProcessors());
    Population[] parts = new Population[threads];
    Rows[] outputs = new Rows[threads];
    for (int part = 0; part < threads; part++) {
      double[][] own =
          Arrays.copyOfRange(weights, nets * part / threads, nets * (part + 1) / threads);
      float[] inputs = new float[own.length];
      Arrays.fill(inputs, 0.5f);
      parts[part] = new Population(network, own, Precision.FLOAT32);
      parts[part].setInputs(Rows.wrap(inputs, 1));
      outputs[part] = Rows.zeros(Precision.FLOAT32, own.length, network.outputs());
    }

    long began = System.nanoTime();
    Parallel.forEach(
        threads,
        threads,
        part -> {
          parts[part].advance(steps);
          parts[part].readOutputs(outputs[part]);
        });
    double seconds = (System.nanoTime() - began) / 1e9;

    double squares = 0;
    for (Rows rows : outputs) {
      for (int row = 0; row < rows.count(); row++) {
        squares += Arrays.stream(rows.row(row)).map(output -> output * output).sum();
      }
    }
    return new Timing(seconds, squares / nets / network.outputs());
  }
}
