package dev.backprop.bench;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.net.Engine;
import dev.backprop.net.Evaluator;
import dev.backprop.net.Init;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Result;
import dev.backprop.train.Schedule;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Times workloads through the public calls: the median of three runs, once the code is warm. */
public final class Speed {
  private static final long WARM_UP_NANOS = 3_000_000_000L;
  private static final int THREADS = Runtime.getRuntime().availableProcessors();

  private Speed() {}

  public static void main(String[] arguments) throws IOException, JsonParserException {
    if (arguments.length == 0) {
      System.err.println("usage: bench/run FILE.json [WORKLOAD...]");
      System.exit(2);
    }
    JsonObject file = JsonParser.object().from(Files.readString(Path.of(arguments[0])));
    Collection<String> names =
        arguments.length == 1 ? file.keySet() : List.of(arguments).subList(1, arguments.length);
    for (String name : names) {
      if (!file.has(name)) {
        System.err.println("there is no workload " + name + "; the file has " + file.keySet());
        System.exit(2);
      }
      time(name, new Workload(file.getObject(name)));
    }
  }

  private static void time(String name, Workload work) {
    double[] start = Init.LECUN.draw(work.network, 1);
    Supplier<double[]> run =
        work.trainer.equals("none") ? predicting(work, start) : training(work, start);
    long began = System.nanoTime();
    double[] weights;
    do {
      weights = run.get();
    } while (System.nanoTime() - began < WARM_UP_NANOS);
    double[] seconds = new double[3];
    for (int i = 0; i < seconds.length; i++) {
      began = System.nanoTime();
      weights = run.get();
      seconds[i] = (System.nanoTime() - began) / 1e9;
    }
    Arrays.sort(seconds);
    double loss = new Engine(work.network, work.samples, work.loss, THREADS).loss(weights);
    System.out.printf(Locale.ROOT, "%s backprop %.5f %.6g%n", name, seconds[1], loss);
  }

  private static Supplier<double[]> training(Workload work, double[] start) {
    return () -> {
      NetworkObjective objective =
          new NetworkObjective(work.network, work.samples, work.loss, THREADS);
      Result result =
          work.trainer.equals("lm")
              ? Training.of(levenbergMarquardt(work), objective).run(start)
              : Training.of(descent(work), objective).run(start);
      if (result.epochs() != work.epochs) {
        System.err.println("stopped after " + result.epochs() + " epochs: " + result.stop());
      }
      return result.lastWeights();
    };
  }

  /** With the damping rule of MATLAB, which is the peer's too. */
  private static Trainer<? super NetworkObjective> levenbergMarquardt(Workload work) {
    return Trainer.LM.toolbox().with(Parameter.MIN_GRADIENT, 0.0).epochs(work.epochs);
  }

  private static Trainer<Stepwise> descent(Workload work) {
    Trainer<Stepwise> trainer =
        switch (work.trainer) {
          case "adam" -> Trainer.ADAM.with(Parameter.RATE, 1e-3);
          case "gd" -> Trainer.SGD.with(Parameter.RATE, 0.01).with(Parameter.MOMENTUM, 0.0);
          default -> throw new IllegalArgumentException("unknown trainer " + work.trainer);
        };
    return trainer
        .with(Parameter.BATCH, work.batch)
        .with(Parameter.SCHEDULE, Schedule.CONSTANT)
        .with(Parameter.WARMUP, 0.0)
        .with(Parameter.DECAY, 0.0)
        .epochs(work.epochs);
  }

  private static Supplier<double[]> predicting(Workload work, double[] weights) {
    Rows inputs = work.samples.inputs();
    if (work.batch > 1) {
      Evaluator evaluator = new Evaluator(work.network, weights, Precision.FLOAT32);
      Rows outputs = Rows.zeros(Precision.FLOAT32, inputs.count(), work.network.outputs());
      return () -> {
        for (int epoch = 0; epoch < work.epochs; epoch++) {
          evaluator.predict(inputs, outputs, THREADS);
        }
        return weights;
      };
    }
    Predictor predictor = Model.of(work.network, weights, Precision.FLOAT32).predictor();
    float[][] cases = new float[inputs.count()][inputs.width()];
    for (int row = 0; row < cases.length; row++) {
      for (int column = 0; column < inputs.width(); column++) {
        cases[row][column] = (float) inputs.get(row, column);
      }
    }
    float[] outputs = new float[work.network.outputs()];
    return () -> {
      for (int epoch = 0; epoch < work.epochs; epoch++) {
        for (float[] values : cases) {
          predictor.predict(values, outputs);
        }
      }
      return weights;
    };
  }
}
