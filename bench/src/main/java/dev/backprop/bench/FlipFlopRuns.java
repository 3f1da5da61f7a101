package dev.backprop.bench;

import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.FixedPoint;
import dev.backprop.dynamics.FlipFlop;
import dev.backprop.dynamics.NetworkSystem;
import dev.backprop.net.Activation;
import dev.backprop.net.Init;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Schedule;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.List;
import java.util.Locale;

/**
 * Trains a net on the 3-bit flip-flop, and times the first search for its fixed points, before the
 * JIT is warm: {@code elman|leaky|gru|lstm UNITS}.
 */
public final class FlipFlopRuns {
  private static final int BITS = 3;

  private FlipFlopRuns() {}

  public static void main(String[] args) {
    int units = Integer.parseInt(args[1]);
    Link input = Link.input(0);
    Link loop = Link.layer(0).delayed(1);
    Layer hidden =
        switch (args[0]) {
          case "elman" -> Layer.dense(units, Activation.TANH, input, loop);
          case "leaky" -> Layer.leaky(units, Activation.TANH, input, loop);
          case "gru" -> Layer.gru(units, input);
          case "lstm" -> Layer.lstm(units, input);
          default -> throw new IllegalArgumentException("unknown layer " + args[0]);
        };
    Network network =
        new Network(
            List.of(BITS), List.of(hidden, Layer.dense(BITS, Activation.LINEAR, Link.layer(0))));
    var trainer =
        Trainer.ADAM
            .epochs(60)
            .with(Parameter.RATE, 0.01)
            .with(Parameter.BATCH, 16)
            .with(Parameter.SCHEDULE, Schedule.COSINE);
    var samples = FlipFlop.samples(BITS, 256, 64, 1);
    var result =
        Training.of(trainer, new NetworkObjective(network, samples, Loss.SQUARED_ERROR, 1))
            .run(Init.GLOROT.draw(network, 1));

    long began = System.nanoTime();
    List<FixedPoint> points =
        Dynamics.of(NetworkSystem.of(network, result.weights())).fixedPoints();
    double seconds = (System.nanoTime() - began) / 1e9;

    List<FixedPoint> stable = points.stream().filter(FixedPoint::attracts).toList();
    System.out.printf(
        Locale.ROOT,
        "%s %d, loss %.1e: %d stable points at %d corners, %d other fixed, %d slow, in %.2f s%n",
        args[0],
        units,
        result.loss(),
        stable.size(),
        stable.stream()
            .map(p -> p.outputs().stream().map(Math::signum).toList())
            .distinct()
            .count(),
        points.stream().filter(point -> !point.slow()).count() - stable.size(),
        points.stream().filter(FixedPoint::slow).count(),
        seconds);
  }
}
