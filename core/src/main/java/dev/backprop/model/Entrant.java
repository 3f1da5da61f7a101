package dev.backprop.model;

import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Learner.Learned;
import dev.backprop.model.Learner.Lesson;
import dev.backprop.net.Activation;
import dev.backprop.train.Stop;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;

/** A recipe in a {@link Contest}: its network for each fold, and what those said of unseen rows. */
final class Entrant {
  final String name;
  final Learner learner;
  final Encoded data;

  /** For each row of the table, the outputs of the network whose fold held it out. */
  final Rows outputs;

  private final Activation output;
  private final long seed;
  private final ConcurrentSkipListMap<Integer, Learned> networks = new ConcurrentSkipListMap<>();
  private volatile boolean diverged;

  Entrant(String name, Learner learner, Encoded data, Activation output, long seed) {
    this.name = name;
    this.learner = learner;
    this.data = data;
    this.output = output;
    this.seed = seed;
    Rows targets = data.samples().targets();
    outputs = Rows.zeros(learner.precision(), targets.count(), targets.width());
  }

  /** The same recipe, from other first weights. */
  Entrant restarted(int number) {
    return new Entrant(name, learner, data, output, Rng.derive(seed, -number));
  }

  /** Trains one fold's network. Folds may run at once. One that is cancelled leaves nothing. */
  void run(int fold, int[] training, int[] heldOut, BooleanSupplier cancelled) {
    Learned learned = learner.learn(lesson(fold, training, cancelled));
    if (learned.curves().stop() == Stop.DIVERGED) {
      diverged = true;
    } else if (learned.curves().stop() != Stop.CANCELLED) {
      member(learned).predict(data.samples(), heldOut, outputs);
      networks.put(fold, learned);
    }
  }

  /**
   * One of the {@link #networks}, after it has seen all of these rows; as it was, if that fails.
   */
  Learned extended(int index, int[] rows, BooleanSupplier cancelled) {
    Learned start = networks().get(index);
    if (cancelled.getAsBoolean()) {
      return start;
    }
    Learned learned = learner.extend(start, lesson(-1 - index, rows, cancelled));
    Stop stop = learned.curves().stop();
    return stop == Stop.DIVERGED || stop == Stop.CANCELLED ? start : learned;
  }

  private Lesson lesson(int run, int[] rows, BooleanSupplier cancelled) {
    return new Lesson(
        data.samples().subset(rows), data.encoding(), output, Rng.derive(seed, run), cancelled);
  }

  Member member(Learned learned) {
    return data.member(learned.network(), learned.weights());
  }

  /** In the order of the folds. */
  List<Learned> networks() {
    return List.copyOf(networks.values());
  }

  int weightCount() {
    return networks().get(0).network().weightCount();
  }

  boolean hasRun(int fold) {
    return networks.containsKey(fold);
  }

  /** Whether it has a network for each of the first folds. */
  boolean hasFinished(int folds) {
    return networks.headMap(folds).size() == folds;
  }

  boolean hasDiverged() {
    return diverged;
  }
}
