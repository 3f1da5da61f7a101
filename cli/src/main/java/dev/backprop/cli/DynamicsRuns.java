package dev.backprop.cli;

import static dev.backprop.cli.Sheet.fields;

import dev.backprop.dynamics.Change;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.PrincipalView;
import dev.backprop.dynamics.Stepping;
import dev.backprop.dynamics.Stepping.Integrator;
import dev.backprop.dynamics.Time;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.agents.Agent;
import dev.backprop.dynamics.agents.Replay;
import dev.backprop.model.Model;
import dev.backprop.report.Report;
import dev.backprop.util.Figures;
import dev.backprop.util.Naming;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The analyses of {@code dynamics} that record runs. */
final class DynamicsRuns {
  private DynamicsRuns() {}

  /** The options of a recorded run. */
  abstract static class Recorded extends SystemCommand {
    @Option(
        names = {"--duration", "--steps"},
        paramLabel = "T",
        description = "How long to run (default: 100 steps, or 50 of the longest time constant).")
    @Nullable Double duration;

    @Option(names = "--every", paramLabel = "T", description = "The time between two rows.")
    @Nullable Double every;

    @Option(
        names = "--integrator",
        paramLabel = "NAME",
        description = "In continuous time: adaptive (the default), rk4, midpoint or euler.")
    Integrator integrator = Integrator.ADAPTIVE;

    @Option(
        names = "--step",
        paramLabel = "T",
        description = "A fixed step. It is divided if it passes half the fastest time constant.")
    double step = Double.POSITIVE_INFINITY;

    @Option(
        names = "--noise",
        paramLabel = "SD",
        description = "White noise on every variable: its deviation over one unit of time.")
    double noise;

    @Override
    final Stepping stepping() {
      return super.stepping().withIntegrator(integrator).withStep(step).withNoise(noise);
    }

    final double duration(Dynamics dynamics) {
      return duration == null ? dynamics.system().duration() : duration;
    }

    final void noteStep(Trajectory run) {
      if (Double.isFinite(step) && run.step() < step * (1 - 1e-6)) {
        note(
            "The step was shortened to %s, to fit the fastest time constant and the rows' times."
                .formatted(Text.number(run.step())));
      }
    }
  }

  @Command(name = "simulate", description = "Record a run: a row for each time.")
  static final class Simulate extends Recorded {
    @Option(
        names = "--at",
        paramLabel = "T:NAME=X",
        description = "From time T on, set a parameter such as an input. May be repeated.")
    List<String> schedule = new ArrayList<>();

    @Override
    void analyse(Dynamics dynamics) {
      double length = duration(dynamics);
      Trajectory run =
          dynamics.simulate(
              length,
              every == null ? dynamics.interval(length) : every,
              schedule.stream().map(this::change).toList());
      noteStep(run);
      if (run.ended()) {
        note("The episode ended at step " + (long) run.time(run.size() - 1) + ".");
      }
      report(dynamics, page -> page.of(run));
      if (json) {
        var result = fields("ended", run.ended(), "step", run.step());
        result.putAll(Sheet.fieldsOf(run));
        printJson(result);
      } else {
        Sheet.print(out(), run);
      }
    }

    private Change change(String text) {
      String[] parts = text.split(":", 2);
      if (parts.length < 2) {
        throw usage("--at needs a time and a setting, as in 10:light=1, but was '" + text + "'");
      }
      Map.Entry<String, String> pair = pair("--at", parts[1]);
      return new Change(number("--at", parts[0]), pair.getKey(), number("--at", pair.getValue()));
    }
  }

  @Command(name = "pca", description = "Project runs on their principal components.")
  static final class Components extends Recorded {
    @Option(names = "--components", paramLabel = "N", description = "How many (default: 3).")
    int components = 3;

    @Option(
        names = "--runs",
        paramLabel = "N",
        description = "How many runs; all but the first start at random (default: 16).")
    int runs = 16;

    @Override
    void analyse(Dynamics dynamics) {
      double length = duration(dynamics);
      double usual = dynamics.system().time() == Time.DISCRETE ? 1 : length / 200;
      PrincipalView view =
          dynamics.principalView(components, runs, length, every == null ? usual : every);
      noteStep(view.runs().get(0));
      note(
          "Share of the variance: "
              + String.join(", ", view.explained().stream().map(Text::percent).toList()));
      report(dynamics, page -> page.of(view));
      if (json) {
        var projected =
            view.runs().stream()
                .map(run -> fields("time", run.times(), "points", points(view, run)))
                .toList();
        printJson(
            fields(
                "variables", dynamics.system().names(),
                "explained", view.explained(),
                "mean", view.mean(),
                "components", view.axes(),
                "runs", projected));
        return;
      }
      var names = Naming.numbered("pc", view.axes().size());
      try (Sheet sheet = new Sheet(out(), "run", "time", names)) {
        for (int index = 0; index < runs; index++) {
          Trajectory run = view.runs().get(index);
          for (int row = 0; row < run.size(); row++) {
            sheet.row(index + 1, run.time(row), view.project(run.state(row)));
          }
        }
      }
    }

    private static List<double[]> points(PrincipalView view, Trajectory run) {
      return IntStream.range(0, run.size()).mapToObj(row -> view.project(run.state(row))).toList();
    }
  }

  @Command(name = "replay", description = "Replay an episode of a bred agent, or score many.")
  static final class Episode extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "An agent that evolve saved.")
    Path file = Path.of("");

    @Option(names = "--steps", paramLabel = "N", description = "The most rows (default: 1000).")
    int steps = 1000;

    @Option(
        names = "--episodes",
        paramLabel = "N",
        description = "Give the score of this many episodes, in place of one episode's rows.")
    @Nullable Integer episodes;

    @Mixin ReportOption report = new ReportOption();
    @Mixin RunOptions run = new RunOptions();

    @Override
    void run() {
      Agent agent = Agent.of(Model.load(file));
      report.write(this, () -> Report.of(agent.replay(run.seed(), steps)));
      if (episodes != null) {
        print(agent.trial(episodes, run.seed()));
        return;
      }
      Replay replay = agent.replay(run.seed(), steps);
      note(
          "The agent %s after %s."
              .formatted(
                  replay.succeeded() ? "succeeded" : "failed",
                  Figures.count(replay.steps(), "step")));
      if (json) {
        var result =
            fields(
                "task", agent.environment().name(),
                "succeeded", replay.succeeded(),
                "steps", replay.steps(),
                "fitness", replay.fitness());
        result.putAll(Sheet.fieldsOf(replay.trajectory()));
        printJson(result);
      } else {
        Sheet.print(out(), replay.trajectory());
      }
    }

    private void print(Agent.Trial trial) {
      var result =
          fields(
              "episodes", trial.episodes(),
              "successes", trial.successes(),
              "fitness", trial.fitness());
      if (json) {
        printJson(result);
        return;
      }
      try (Sheet sheet = new Sheet(out(), result.keySet().toArray())) {
        sheet.row(result.values().toArray());
      }
    }
  }
}
