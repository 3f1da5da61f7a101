package dev.backprop.model;

import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Layer;
import dev.backprop.net.Network;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a network of {@link Rules} by only its weights that are not 0, which are about one in fifty.
 * One case and many are summed in the same order, and so give the same bits.
 */
final class RuleEvaluator {
  /** The cases that pass through a loop at once. Their thresholds' values should stay in cache. */
  static final int CASES = 512;

  /** With a larger share of weights in use, the dense kernels are as fast. */
  private static final double MOST_IN_USE = 0.15;

  /** A layer's weights that are not 0: those of unit u are from starts[u] up to starts[u + 1]. */
  private static final class Sparse {
    final float[] biases;
    final int[] starts;
    final int[] sources;
    final float[] weights;

    Sparse(Block block, double[] all) {
      int units = block.width();
      int first = block.weightIndex(0, 0);
      biases = new float[units];
      starts = new int[units + 1];
      for (int i = first; i < block.end(); i++) {
        if (all[i] != 0) {
          starts[(i - first) % units + 1]++;
        }
      }
      for (int unit = 0; unit < units; unit++) {
        biases[unit] = (float) all[block.biasIndex(unit)];
        starts[unit + 1] += starts[unit];
      }
      sources = new int[starts[units]];
      weights = new float[starts[units]];
      int[] next = starts.clone();
      for (int i = first; i < block.end(); i++) {
        if (all[i] != 0) {
          int place = next[(i - first) % units]++;
          sources[place] = (i - first) / units;
          weights[place] = (float) all[i];
        }
      }
    }
  }

  private final Sparse thresholds;
  private final Sparse rules;

  /** At [output][rule], and then the output's bias. */
  private final float[][] effects;

  private final Activation output;

  private RuleEvaluator(Network network, double[] weights) {
    thresholds = new Sparse(network.blocks().get(0), weights);
    rules = new Sparse(network.blocks().get(1), weights);
    Block last = network.blocks().get(2);
    effects = new float[last.width()][last.fanIn() + 1];
    for (int o = 0; o < effects.length; o++) {
      for (int rule = 0; rule < last.fanIn(); rule++) {
        effects[o][rule] = (float) weights[last.weightIndex(rule, o)];
      }
      effects[o][last.fanIn()] = (float) weights[last.biasIndex(o)];
    }
    output = network.outputLayer().activation();
  }

  /** The evaluator, or null if the network is of another form or its weights are mostly in use. */
  static @Nullable RuleEvaluator of(Network network, double[] weights, Precision precision) {
    List<Layer> layers = network.layers();
    Activation output = network.outputLayer().activation();
    if (precision != Precision.FLOAT32
        || layers.size() != 3
        || layers.get(0).activation() != Activation.SATLIN
        || !List.of(Activation.LINEAR, Activation.SOFTMAX, Activation.LOGISTIC).contains(output)) {
      return null;
    }
    int[] sizes = {network.inputs(), layers.get(0).size(), layers.get(1).size(), network.outputs()};
    if (!network.equals(Rules.network(output, sizes))) {
      return null;
    }
    int hidden = network.blocks().get(1).end();
    int inUse = 0;
    for (int i = 0; i < hidden; i++) {
      inUse += weights[i] != 0 ? 1 : 0;
    }
    return inUse <= MOST_IN_USE * hidden ? new RuleEvaluator(network, weights) : null;
  }

  /** About how long a case takes, in the multiplications of a dense layer. */
  double work() {
    double inUse = thresholds.weights.length + rules.weights.length;
    return (inUse + (double) effects.length * rules.biases.length) / MOST_IN_USE;
  }

  /** The scratch space that {@link #predict(double[], float[], double[])} needs. */
  float[] scratch() {
    return new float[thresholds.biases.length + rules.biases.length];
  }

  /** One case, without allocating. */
  void predict(double[] inputs, float[] scratch, double[] outputs) {
    int first = thresholds.biases.length;
    for (int unit = 0; unit < first; unit++) {
      double sum = thresholds.biases[unit];
      for (int k = thresholds.starts[unit]; k < thresholds.starts[unit + 1]; k++) {
        sum += (double) thresholds.weights[k] * (float) inputs[thresholds.sources[k]];
      }
      scratch[unit] = saturate((float) sum);
    }
    int count = rules.biases.length;
    for (int rule = 0; rule < count; rule++) {
      float sum = rules.biases[rule];
      for (int k = rules.starts[rule]; k < rules.starts[rule + 1]; k++) {
        sum += rules.weights[k] * scratch[rules.sources[k]];
      }
      scratch[first + rule] = rectify(sum);
    }
    for (int o = 0; o < effects.length; o++) {
      float[] effect = effects[o];
      float sum = effect[count];
      for (int rule = 0; rule < count; rule++) {
        sum += effect[rule] * scratch[first + rule];
      }
      outputs[o] = sum;
    }
    finish(outputs);
  }

  /** Writes the outputs of these rows, each to the row of the same number. */
  void predict(Rows inputs, int[] rows, Rows outputs, int threads) {
    int batches = (rows.length + CASES - 1) / CASES;
    int slots = Math.min(threads, batches);
    Parallel.forEach(
        slots,
        threads,
        slot -> {
          float[][] crossed = new float[thresholds.biases.length][Math.min(CASES, rows.length)];
          for (int batch = slot; batch < batches; batch += slots) {
            int from = batch * CASES;
            int[] cases = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + CASES));
            cross(inputs, cases, crossed);
            write(sumRules(crossed, cases.length), cases, outputs);
          }
        });
  }

  /** A threshold is steep, so its sum is rounded only once, as a fused multiply-add would do. */
  private void cross(Rows inputs, int[] cases, float[][] crossed) {
    double[] sums = new double[cases.length];
    for (int unit = 0; unit < crossed.length; unit++) {
      Arrays.fill(sums, thresholds.biases[unit]);
      for (int k = thresholds.starts[unit]; k < thresholds.starts[unit + 1]; k++) {
        double weight = thresholds.weights[k];
        int source = thresholds.sources[k];
        for (int i = 0; i < sums.length; i++) {
          sums[i] += weight * inputs.get(cases[i], source);
        }
      }
      float[] values = crossed[unit];
      for (int i = 0; i < sums.length; i++) {
        values[i] = (float) sums[i];
      }
      saturate(values);
    }
  }

  /** At [output][case]. Each loop over the cases is one that the compiler turns into vectors. */
  private float[][] sumRules(float[][] crossed, int cases) {
    int count = rules.biases.length;
    float[][] sums = new float[effects.length][cases];
    for (int o = 0; o < sums.length; o++) {
      Arrays.fill(sums[o], effects[o][count]);
    }
    float[] met = new float[cases];
    for (int rule = 0; rule < count; rule++) {
      Arrays.fill(met, rules.biases[rule]);
      int k = rules.starts[rule];
      for (; k + 1 < rules.starts[rule + 1]; k += 2) {
        float[] next = crossed[rules.sources[k + 1]];
        add(met, rules.weights[k], crossed[rules.sources[k]], rules.weights[k + 1], next);
      }
      if (k < rules.starts[rule + 1]) {
        add(met, rules.weights[k], crossed[rules.sources[k]], 0, crossed[0]);
      }
      for (int o = 0; o < sums.length; o++) {
        addRectified(sums[o], effects[o][rule], met);
      }
    }
    return sums;
  }

  private static void add(float[] sums, float a, float[] x, float b, float[] y) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] = sums[i] + a * x[i] + b * y[i];
    }
  }

  private static void addRectified(float[] sums, float a, float[] x) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += a * rectify(x[i]);
    }
  }

  private static void saturate(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = saturate(values[i]);
    }
  }

  private static float saturate(float sum) {
    return Math.max(0, Math.min(1, sum));
  }

  /** max(0, sum), in fewer instructions. */
  private static float rectify(float sum) {
    return 0.5f * (sum + Math.abs(sum));
  }

  private void write(float[][] sums, int[] cases, Rows outputs) {
    double[] values = new double[sums.length];
    for (int i = 0; i < cases.length; i++) {
      for (int o = 0; o < values.length; o++) {
        values[o] = sums[o][i];
      }
      finish(values);
      outputs.setRow(cases[i], values);
    }
  }

  private void finish(double[] sums) {
    RuleLearner.activate(output, sums);
    for (int o = 0; o < sums.length; o++) {
      sums[o] = (float) sums[o];
    }
  }
}
