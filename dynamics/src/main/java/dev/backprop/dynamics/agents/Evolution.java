package dev.backprop.dynamics.agents;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.dynamics.agents.Evolved.Generation;
import dev.backprop.net.Network;
import dev.backprop.train.Objective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Breeds an agent for a task, from weights of zero, until one solves it. A seed gives the same
 * agent on any number of threads.
 *
 * <pre>{@code
 * Agent agent = Evolution.of(new DoublePole(true)).seed(7).run().agent();
 * }</pre>
 */
public final class Evolution {
  /** The default search, for every task. Rewards have plateaus, so it restarts soon. */
  public static final Trainer<Objective> CMAES =
      unlimited(Trainer.CMAES).with(Parameter.RESTART, 10).with(Parameter.GROWTH, 1.0);

  /** The genetic algorithm, with the same spread. */
  public static final Trainer<Objective> BREED = unlimited(Trainer.BREED);

  /** The episodes after which a breeding gives up, by default. */
  public static final long BUDGET = 200_000;

  private final Environment environment;
  private Network network;
  private Trainer<Objective> trainer = CMAES;
  private long budget = BUDGET;
  private long seed = 1;
  private int threads = Runtime.getRuntime().availableProcessors();
  private Consumer<Generation> listener = generation -> {};
  private BooleanSupplier cancelled = () -> false;

  private Evolution(Environment environment) {
    this.environment = environment;
    network = networkOf(environment.brain());
  }

  private static Trainer<Objective> unlimited(Trainer<Objective> trainer) {
    return trainer.epochs(1_000_000_000).with(Parameter.SPREAD, 1.0);
  }

  /** With the environment's own {@linkplain Environment#brain plan of a net}. */
  public static Evolution of(Environment environment) {
    return new Evolution(environment);
  }

  public Evolution brain(Brain brain) {
    return network(networkOf(brain));
  }

  private Network networkOf(Brain brain) {
    return brain.network(environment.sensors().size(), environment.motors().size());
  }

  /** Any wiring from the sensors to the motors. Its outputs are clipped to -1 and 1. */
  public Evolution network(Network network) {
    Agent.requireFit(environment, network);
    this.network = network;
    return this;
  }

  /** {@link #CMAES} or {@link #BREED}, with any settings changed. */
  public Evolution trainer(Trainer<Objective> trainer) {
    this.trainer = trainer;
    return this;
  }

  /** Gives up after the generation in which this many episodes are reached. */
  public Evolution budget(long episodes) {
    require(episodes > 0, "the budget must be at least one evaluation", episodes);
    budget = episodes;
    return this;
  }

  public Evolution seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Evolution threads(int threads) {
    requireThreads(threads);
    this.threads = threads;
    return this;
  }

  /** Is told of each generation. */
  public Evolution listener(Consumer<Generation> listener) {
    this.listener = listener;
    return this;
  }

  /** Ends the breeding, with its best agent, after a generation at whose end this is true. */
  public Evolution cancelWhen(BooleanSupplier condition) {
    cancelled = condition;
    return this;
  }

  public Evolved run() {
    Fitness fitness = new Fitness(environment, network, seed, threads);
    Training.of(trainer, fitness)
        .seed(seed)
        .listener(progress -> listener.accept(fitness.latest()))
        .cancelWhen(
            () ->
                fitness.solved()
                    || fitness.latest().evaluations() >= budget
                    || cancelled.getAsBoolean())
        .run(new double[fitness.size()]);
    return fitness.result();
  }
}
