package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.dynamics.Stepping.Update;
import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import dev.backprop.util.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Simulates and analyses a system. It is immutable, and a seed gives the same results on any number
 * of threads.
 *
 * <pre>{@code
 * Dynamics.of(Examples.lorenz().with("rho", 28)).lyapunov().largest()
 * }</pre>
 *
 * <p>Noise, a random order of updates and fixed steps are for {@link #simulate} and {@link #runs}.
 * The other analyses are of the deterministic system, and refuse them.
 */
public final class Dynamics {
  /** The most variables in a system that is analysed. */
  public static final int MAX_VARIABLES = 2000;

  /** The most starts of a search, and the most values of a sweep. */
  public static final int MAX_STARTS = 1_000_000;

  private final DynamicalSystem system;
  private final Stepping stepping;
  private final long seed;
  private final int threads;
  private final boolean discrete;

  private Dynamics(DynamicalSystem system, Stepping stepping, long seed, int threads) {
    discrete = system.time() == Time.DISCRETE;
    requireThreads(threads);
    require(
        discrete || stepping.update() == Update.SYNCHRONOUS,
        "a system that is updated asynchronously must be discrete",
        "continuous");
    require(
        !discrete || !stepping.withNoise(0).hasFixedStep(),
        "a system with an integrator or a step must be continuous",
        "discrete");
    this.system = system;
    this.stepping = stepping;
    this.seed = seed;
    this.threads = threads;
  }

  /** With {@link Stepping#DEFAULTS}, seed 1 and every core. */
  public static Dynamics of(DynamicalSystem system) {
    return new Dynamics(system, Stepping.DEFAULTS, 1, Runtime.getRuntime().availableProcessors());
  }

  public Dynamics stepping(Stepping stepping) {
    return new Dynamics(system, stepping, seed, threads);
  }

  public Dynamics seed(long seed) {
    return new Dynamics(system, stepping, seed, threads);
  }

  public Dynamics threads(int threads) {
    return new Dynamics(system, stepping, seed, threads);
  }

  public DynamicalSystem system() {
    return system;
  }

  /** A run of the system's own {@linkplain DynamicalSystem#duration duration}. */
  public Trajectory simulate() {
    return simulate(system.duration());
  }

  /** A run from the system's start, recorded at the {@link #interval} of its duration. */
  public Trajectory simulate(double duration) {
    return simulate(duration, interval(duration), List.of());
  }

  /**
   * A run from the system's start, recorded at even intervals, during which parameters may change.
   *
   * @throws BlowUpException with the time, if the state leaves the numbers
   */
  public Trajectory simulate(double duration, double interval, List<Change> changes) {
    return Recording.of(system, stepping, seed, duration, interval, changes);
  }

  /** How often a run is recorded by default: each step, each fixed step, or 2000 times. */
  public double interval(double duration) {
    return discrete ? 1 : Double.isFinite(stepping.step()) ? stepping.step() : duration / 2000;
  }

  /** Several runs: the first from the system's start, and the others from random states. */
  public List<Trajectory> runs(int count, double duration, double interval) {
    requireCount(count, "runs");
    Checks.requireMemory(
        8.0 * count * (duration / interval) * (4 + Trajectory.columnsOf(system).size()),
        count + " runs",
        "use fewer or shorter ones");
    Trajectory[] runs = new Trajectory[count];
    IntFunction<double[]> states = randomStates();
    Parallel.forEach(
        count,
        threads,
        i -> {
          DynamicalSystem moved = i == 0 ? system : system.startingAt(states.apply(i));
          long own = i == 0 ? seed : Rng.derive(~seed, i);
          runs[i] = Recording.of(moved, stepping, own, duration, interval, List.of());
        });
    return List.of(runs);
  }

  /** The fixed and slow points that 256 starts lead to. */
  public List<FixedPoint> fixedPoints() {
    return fixedPoints(256);
  }

  /** The distinct fixed points that a search finds, the stable first, and then the slow points. */
  public List<FixedPoint> fixedPoints(int starts) {
    requireCount(starts, "starts");
    return FixedPointSearch.run(motions(), starts, seed, threads);
  }

  /** Where the run from the system's start goes: a fixed point, a cycle with its period, or not. */
  public Attractor attractor() {
    return attractor(4 * horizon());
  }

  /** As {@link #attractor()}, watching for at least {@code horizon} before giving up. */
  public Attractor attractor(double horizon) {
    Settling settling = new Settling(motions().get(), checkHorizon(horizon));
    return settling.judge(settling.from(system.start()));
  }

  /** How long {@link #basins} and {@link #sweep} watch each run by default. */
  public double horizon() {
    return discrete ? 4000 : 250 * system.timeScale();
  }

  /** The largest Lyapunov exponent. */
  public Lyapunov lyapunov() {
    return lyapunov(1);
  }

  /** The largest Lyapunov exponents, averaged over 50,000 steps or 2,000 time scales. */
  public Lyapunov lyapunov(int count) {
    return lyapunov(count, discrete ? 50_000 : 2000 * system.timeScale());
  }

  /** The largest Lyapunov exponents along the run from the system's start. */
  public Lyapunov lyapunov(int count, double duration) {
    int size = system.variables().size();
    require(count > 0 && count <= size, "the exponents must number from 1 to " + size, count);
    return Lyapunov.measure(motions().get(), count, checkHorizon(duration), seed);
  }

  /** The basins over a grid of one or two variables; with none named, the first two. */
  public Basins basins(List<String> axes, int resolution, double horizon) {
    Grid grid = new Grid(system, axes, resolution);
    return Basins.map(
        motions(),
        grid.axes,
        grid.size(),
        grid::state,
        grid::position,
        checkHorizon(horizon),
        threads);
  }

  /** The basins of random starts, which suits a system of many variables. */
  public Basins basins(int starts, double horizon) {
    requireCount(starts, "starts");
    IntFunction<double[]> states = randomStates();
    return Basins.map(
        motions(), system.variables(), starts, states, states, checkHorizon(horizon), threads);
  }

  /** A sweep of 201 values that shows the first variable. */
  public Bifurcations sweep(String parameter, double from, double to) {
    return sweep(parameter, from, to, 201, system.names().get(0), horizon());
  }

  /** Sweeps a parameter through even values, and shows one variable or output. */
  public Bifurcations sweep(
      String parameter, double from, double to, int count, String variable, double horizon) {
    requireAnalysable();
    require(
        from != to && Double.isFinite(to - from),
        "a sweep must run between two different finite values",
        from + " to " + to);
    require(count >= 2 && count <= 100_000, "a sweep must have 2 to 100000 values", count);
    double[] values = new double[count];
    Arrays.setAll(values, i -> (from * (count - 1 - i) + to * i) / (count - 1));
    return new ParameterSweep(
            system,
            value -> new Motion(system.with(parameter, value), stepping, seed),
            variable,
            values)
        .run(parameter, checkHorizon(horizon), seed, threads);
  }

  /** The vector field and nullclines over one or two variables; with none named, the first two. */
  public VectorField field(List<String> axes, int resolution) {
    return VectorField.measure(motions().get(), axes, resolution);
  }

  /** The first three principal components of 16 {@link #runs}. */
  public PrincipalView principalView() {
    double duration = system.duration();
    return principalView(3, 16, duration, discrete ? 1 : duration / 200);
  }

  /** The principal components of some {@link #runs}. */
  public PrincipalView principalView(int components, int runs, double duration, double interval) {
    requireSize();
    return PrincipalView.of(runs(runs, duration, interval), components);
  }

  private IntFunction<double[]> randomStates() {
    Region region = new Region(system.variables());
    return index -> region.randomState(new Rng(Rng.derive(seed, index)));
  }

  private Supplier<Motion> motions() {
    requireAnalysable();
    return () -> new Motion(system, stepping, seed);
  }

  private void requireAnalysable() {
    require(
        !stepping.hasFixedStep() && stepping.update() != Update.RANDOM_ORDER,
        "this analysis must run without noise, a random order or a fixed step",
        "given one");
    requireSize();
  }

  private void requireSize() {
    int size = system.variables().size();
    require(
        size <= MAX_VARIABLES,
        "a system must have at most " + MAX_VARIABLES + " variables to be analysed",
        size);
  }

  private double checkHorizon(double time) {
    require(time > 0, "the duration must be above 0", time);
    Motion.requireSteps(time / system.timeScale(), "use a shorter duration");
    return time;
  }

  private static void requireCount(int count, String what) {
    require(
        count > 0 && count <= MAX_STARTS,
        "the " + what + " must number from 1 to " + MAX_STARTS,
        count);
  }
}
