package dev.backprop.bench;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.kernel.Precision;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Stop;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times each trainer, with its defaults and on one thread, until its training loss on a table
 * reaches a goal. The table's last column is the target. Prints the median over several starts.
 *
 * <p>Arguments: {@code FILE HIDDEN GOAL [SECONDS]}, where SECONDS limits each run.
 */
public final class WhichTrainer {
  private static final int STARTS = 5;

  private final Network network;
  private final Loss loss;
  private final Samples singles;
  private final Samples doubles;

  private WhichTrainer(Table table, int hidden) {
    List<String> target = List.of(table.names().get(table.names().size() - 1));
    int[] rows = Splits.all(table.rowCount());
    Encoding inputs = Encoding.fit(table, table.without(target).names(), rows, Scaling.STANDARD);
    Decoding outputs = Decoding.fit(table, target, rows, Scaling.STANDARD);
    doubles =
        Samples.of(
            inputs.encode(table, Precision.FLOAT64), outputs.encode(table, Precision.FLOAT64));
    singles = Samples.of(doubles.inputs().as(Precision.FLOAT32), doubles.targets());
    boolean classes = outputs.decoders().get(0) instanceof LabelDecoder;
    Activation last = classes ? Activation.SOFTMAX : Activation.LINEAR;
    network = Network.feedforward(Activation.TANH, last, inputs.width(), hidden, outputs.width());
    loss = classes ? Loss.CROSS_ENTROPY : Loss.SQUARED_ERROR;
  }

  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 3) {
      System.err.println("usage: bench/java WhichTrainer FILE HIDDEN GOAL [SECONDS]");
      System.exit(2);
    }
    WhichTrainer race =
        new WhichTrainer(Tables.read(Path.of(arguments[0])), Integer.parseInt(arguments[1]));
    String limit = arguments.length > 3 ? arguments[3] : "1";
    System.out.println(race.network + ", " + race.network.weightCount() + " weights");
    for (Trainer<? super LeastSquares> trainer : Trainer.all()) {
      double seconds =
          race.median(
              trainer.epochs(Integer.MAX_VALUE).set("goal", arguments[2]).set("time", limit));
      System.out.println(
          Double.isFinite(seconds)
              ? String.format(Locale.ROOT, "%-9s %8.1f ms", trainer, 1000 * seconds)
              : String.format(Locale.ROOT, "%-9s not within %s s", trainer, limit));
    }
  }

  private double median(Trainer<? super LeastSquares> trainer) {
    seconds(trainer.with(Parameter.GOAL, 0.0).with(Parameter.TIME, 0.15), STARTS); // Warms the JIT.
    double[] seconds = new double[STARTS];
    int failures = 0;
    for (int seed = 0; seed < STARTS; seed++) {
      seconds[seed] = seconds(trainer, seed);
      failures += Double.isFinite(seconds[seed]) ? 0 : 1;
      if (2 * failures > STARTS) {
        return Double.POSITIVE_INFINITY;
      }
    }
    Arrays.sort(seconds);
    return seconds[STARTS / 2];
  }

  private double seconds(Trainer<? super LeastSquares> trainer, int seed) {
    Samples samples = trainer.needs() == Stepwise.class ? singles : doubles;
    double[] weights = Init.GLOROT.draw(network, seed);
    long start = System.nanoTime();
    NetworkObjective objective = new NetworkObjective(network, samples, loss, 1);
    Stop stop = Training.of(trainer, objective).seed(seed).run(weights).stop();
    return stop == Stop.GOAL ? (System.nanoTime() - start) * 1e-9 : Double.POSITIVE_INFINITY;
  }
}
