package dev.backprop.dynamics.agents;

import dev.backprop.dynamics.agents.Body.Outcome;
import dev.backprop.dynamics.agents.Evolved.Generation;
import dev.backprop.kernel.Parallel;
import dev.backprop.net.Block;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.train.Objective;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The objective of a breeding: minus the mean fitness of a candidate's episodes. It counts every
 * episode, and keeps the champion.
 *
 * <p>Where starts are random, each generation gets new ones, so that none can be learned by heart.
 * Its best member, if it succeeded in them all, then sits an exam of many more.
 */
final class Fitness implements Objective {
  private static final int STARTS = 8;

  /** An agent that fails one start in a hundred passes this many less than once in a hundred. */
  private static final int EXAM = 500;

  private record Score(double fitness, boolean faultless) {}

  private final Environment environment;
  private final Network network;
  private final double[] gains;
  private final long seed;
  private final int threads;
  private final List<Generation> history = new ArrayList<>();

  private long evaluations;
  private long startsDrawn;
  private double[] champion;
  private double championFitness = Double.NEGATIVE_INFINITY;
  private int championStreak;
  private boolean solved;

  Fitness(Environment environment, Network network, long seed, int threads) {
    this.environment = environment;
    this.network = network;
    this.seed = seed;
    this.threads = threads;
    champion = new double[network.weightCount()];
    gains = new double[network.weightCount()];
    Arrays.fill(gains, 1);
    for (Block block : network.blocks()) {
      int from = 0;
      for (Link link : block.links()) {
        int first = block.weightIndex(from, 0);
        from += network.size(link);
        if (link.fromInput()) {
          Arrays.fill(gains, first, block.weightIndex(from, 0), environment.sensorGain());
        }
      }
    }
  }

  @Override
  public int size() {
    return gains.length;
  }

  @Override
  public double value(double[] genes) {
    double[] value = new double[1];
    values(new double[][] {genes}, value);
    return value[0];
  }

  @Override
  public void values(double[][] population, double[] values) {
    double[][] starts = new double[environment.hasRandomStarts() ? STARTS : 1][];
    Arrays.setAll(starts, i -> nextStart());
    Score[] scores = new Score[population.length];
    Parallel.forEach(scores.length, threads, i -> scores[i] = score(population[i], starts));
    evaluations += (long) scores.length * starts.length;
    int best = 0;
    for (int i = 0; i < scores.length; i++) {
      values[i] = -scores[i].fitness;
      boolean fitter = Double.compare(values[i], values[best]) < 0; // NaN sorts last.
      best =
          (scores[i].faultless == scores[best].faultless ? fitter : scores[i].faultless) ? i : best;
    }
    challenge(weights(population[best]), scores[best]);
    double[] sorted = Arrays.stream(values, 0, scores.length).sorted().toArray();
    history.add(
        new Generation(history.size(), evaluations, -sorted[0], -sorted[sorted.length / 2]));
  }

  private double[] nextStart() {
    return Body.start(environment, seed, startsDrawn++);
  }

  private double[] weights(double[] genes) {
    double[] weights = new double[genes.length];
    Arrays.setAll(weights, i -> genes[i] * gains[i]);
    return weights;
  }

  private Score score(double[] genes, double[][] starts) {
    Body body = new Body(environment, network, weights(genes));
    double fitness = 0;
    boolean faultless = true;
    for (double[] start : starts) {
      Outcome outcome = body.live(start);
      fitness += outcome.fitness();
      faultless &= outcome.succeeded();
    }
    return new Score(fitness / starts.length, faultless);
  }

  /** The champion has the longest run of successes, and among equals the highest fitness. */
  private void challenge(double[] weights, Score score) {
    int needed = environment.hasRandomStarts() ? 1 + EXAM : 1;
    int streak = 0;
    if (score.faultless) {
      Body body = new Body(environment, network, weights);
      for (streak = 1; streak < needed; streak++) {
        evaluations++;
        if (!body.live(nextStart()).succeeded()) {
          break;
        }
      }
    }
    if (streak > championStreak || (streak == championStreak && score.fitness > championFitness)) {
      champion = weights;
      championFitness = score.fitness;
      championStreak = streak;
      solved = streak == needed;
    }
  }

  boolean solved() {
    return solved;
  }

  Generation latest() {
    return history.get(history.size() - 1);
  }

  Evolved result() {
    Agent agent = new Agent(environment, network, champion);
    return new Evolved(agent, solved, championFitness, evaluations, history);
  }
}
