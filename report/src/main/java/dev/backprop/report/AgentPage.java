package dev.backprop.report;

import static dev.backprop.report.Points.each;

import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.agents.Agent;
import dev.backprop.dynamics.agents.Chemotaxis;
import dev.backprop.dynamics.agents.DoublePole;
import dev.backprop.dynamics.agents.Environment;
import dev.backprop.dynamics.agents.Evolved;
import dev.backprop.dynamics.agents.Replay;
import dev.backprop.util.Figures;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report on a bred agent, with a replay of one episode. */
final class AgentPage {
  private static final int MAX_FRAMES = 3_000;
  private static final double[] ZERO = {0};

  private final Replay replay;
  private final Trajectory run;
  private final int[] frames;

  private AgentPage(Replay replay) {
    this.replay = replay;
    run = replay.trajectory();
    frames = IntStream.range(0, Math.min(run.size(), MAX_FRAMES)).toArray();
  }

  static Page of(Evolved evolved, Replay replay, Agent.@Nullable Trial trial) {
    Agent agent = evolved.agent();
    Environment world = agent.environment();
    Page page = new Page("evolution report", "An agent for " + world.name());
    String episodes = Figures.count(evolved.evaluations(), "episode");
    page.say(
            evolved.solved()
                ? "Evolution solved the task after " + episodes + "."
                : "Evolution did not solve the task in " + episodes + ".")
        .say(
            trial != null
                ? "From starts that it had never seen, the agent then succeeded in %s of %s."
                    .formatted(
                        Figures.count(trial.successes()),
                        Figures.count(trial.episodes(), "episode"))
                : outcome(replay))
        .figure(
            "evaluations",
            (double) evolved.evaluations(),
            Figures.count(evolved.evaluations()),
            "Episodes",
            "simulated in the breeding")
        .figure(
            "fitness",
            evolved.fitness(),
            Prose.number(evolved.fitness(), 4),
            "Fitness",
            "from 0 to 1, as it was chosen")
        .figure(
            "weights",
            agent.network().weightCount(),
            Figures.count(agent.network().weightCount()),
            "Weights",
            "in a " + agent.network() + " network");
    if (trial != null) {
      page.figure(
          "unseenSuccesses",
          trial.successes(),
          Figures.count(trial.successes()),
          "Successes",
          "from " + Figures.count(trial.episodes(), "new start"));
    }
    if (!evolved.solved()) {
      page.warn(
          "This is only the best agent found. Try more episodes, another seed or more neurons.");
    }
    if (!world.hasRandomStarts()) {
      page.warn("The agent was bred and tried from one start, and may fail from others.");
    }
    addReplay(page, replay);

    List<Evolved.Generation> history = evolved.history();
    double[] spent = each(history, generation -> (double) generation.evaluations());
    page.section("The breeding and the brain")
        .add(
            "Fitness",
            "The best and the median of each generation. A fall is usually a fresh start.",
            new Plot(Axis.counting("episodes simulated"), Axis.wide("fitness"))
                .line("best", Ink.BLUE, spent, each(history, Evolved.Generation::best))
                .dashed("median", Ink.RED, spent, each(history, Evolved.Generation::median)))
        .add(
            "The network",
            "From the sensors to the motors."
                + (agent.network().memory() > 0
                    ? " A dashed line feeds back from the step before."
                    : ""),
            new Wiring(agent.network(), agent.weights(), world.sensors(), world.motors()));
    return page;
  }

  static Page of(Replay replay) {
    Page page =
        new Page("replay", "An agent for " + replay.environment().name())
            .say(outcome(replay))
            .figure(
                "steps",
                replay.steps(),
                Figures.count(replay.steps()),
                "Steps",
                "of at most " + Figures.count(replay.environment().steps()))
            .figure(
                "fitness",
                replay.fitness(),
                Prose.number(replay.fitness(), 4),
                "Fitness",
                "from 0 to 1");
    if (replay.environment().hasRandomStarts()) {
      page.warn("This is one episode. From another start the agent may fare differently.");
    }
    addReplay(page, replay);
    return page;
  }

  private static String outcome(Replay replay) {
    return "In the episode shown, the agent %s after %s."
        .formatted(
            replay.succeeded() ? "succeeds" : "fails", Figures.count(replay.steps(), "step"));
  }

  private static void addReplay(Page page, Replay replay) {
    AgentPage drawing = new AgentPage(replay);
    int shown = drawing.frames.length - 1;
    String cut =
        shown < replay.steps() ? " The first " + Figures.count(shown) + " steps are shown." : "";
    page.section("One episode")
        .addWide(
            "The agent in its world, beside its neurons",
            "Press Play, or drag the slider." + cut,
            drawing.scene());
    Environment world = replay.environment();
    List<String> ports = Stream.concat(world.sensors().stream(), world.motors().stream()).toList();
    SystemCharts.addTraces(
        page.section("What it senses and does"), List.of(replay.trajectory()), ports);
  }

  private double[] column(String name) {
    return Points.pick(run.column(name), frames);
  }

  private Scene scene() {
    double[] steps = Points.pick(run.times(), frames);
    // A net without state has no neurons to record but its motors.
    List<String> units =
        replay.neurons().isEmpty() ? replay.environment().motors() : replay.neurons();
    int count = units.size();
    String title =
        count > Ink.DISTINCT
            ? "activity of " + Ink.DISTINCT + " of " + count + " neurons"
            : "activity";
    Plot neurons = new Plot(Axis.counting("step"), Axis.of(title));
    // The last neurons are the motor ones, which matter most.
    for (int i = Math.max(0, count - Ink.DISTINCT); i < count; i++) {
      neurons.line(units.get(i), Ink.of(i), steps, column(units.get(i)));
    }
    if (replay.environment() instanceof DoublePole) {
      return cart(steps, neurons);
    }
    // Any other world is shown by its first two variables, or by its only one over time.
    List<String> names = replay.environment().variables().stream().map(v -> v.name()).toList();
    double[] x = column(names.get(0));
    double[] y = names.size() > 1 ? column(names.get(1)) : ZERO;
    boolean smell = replay.environment() instanceof Chemotaxis;
    Scene scene =
        new Scene(
            around(names.get(0), x, smell),
            around(names.size() > 1 ? names.get(1) : "", y, smell),
            steps,
            neurons);
    if (smell) {
      IntStream.of(2, 4, 6, 9, 12, 16)
          .forEach(radius -> scene.disc("", Ink.ORANGE, 0.07, radius, ZERO, ZERO));
      scene.disc("source", Ink.ORANGE, 1, Chemotaxis.ARRIVAL, ZERO, ZERO);
    }
    return scene.trail("path", Ink.BLUE, x, y).disc("agent", Ink.BLUE, 1, 0, x, y);
  }

  /** An axis with a margin around some values, and around the source at 0 if there is one. */
  private static Axis around(String name, double[] values, boolean source) {
    DoubleSummaryStatistics range = Points.range(values);
    if (source) {
      range.accept(-2 * Chemotaxis.ARRIVAL);
      range.accept(2 * Chemotaxis.ARRIVAL);
    }
    double margin = Math.max(1e-6, 0.1 * (range.getMax() - range.getMin()));
    return Axis.of(name).within(range.getMin() - margin, range.getMax() + margin);
  }

  private Scene cart(double[] steps, Plot neurons) {
    double track = DoublePole.TRACK;
    double[] x = column("x");
    DoubleSummaryStatistics range = Points.range(x);
    Axis across = Axis.of("position (m)").within(range.getMin() - 0.7, range.getMax() + 0.7);
    double[] rail = {-0.06};
    double[] body = {-0.02};
    Scene scene =
        new Scene(across, Axis.of("height (m)").within(-0.2, 1.1), steps, neurons)
            .rod("", Ink.GREY, 2, new double[] {-track}, rail, new double[] {track}, rail)
            .rod("", Ink.BLACK, 12, shifted(x, -0.15), body, shifted(x, 0.15), body);
    for (int pole = 0; pole < 2; pole++) {
      double[] angle = column("angle" + (pole + 1));
      double length = pole == 0 ? DoublePole.LONG_POLE : DoublePole.SHORT_POLE;
      double[] tipX = Points.of(x.length, i -> x[i] + length * Math.sin(angle[i]));
      double[] tipY = Points.of(x.length, i -> length * Math.cos(angle[i]));
      scene.rod(
          pole == 0 ? "long pole" : "short pole",
          pole == 0 ? Ink.SKY : Ink.RED,
          4,
          x,
          ZERO,
          tipX,
          tipY);
    }
    return scene;
  }

  private static double[] shifted(double[] values, double shift) {
    return Points.of(values.length, i -> values[i] + shift);
  }
}
