package dev.backprop.cli;

import dev.backprop.dynamics.agents.Agent;
import dev.backprop.dynamics.agents.Brain;
import dev.backprop.dynamics.agents.Environment;
import dev.backprop.dynamics.agents.Evolution;
import dev.backprop.dynamics.agents.Evolved;
import dev.backprop.dynamics.agents.Tasks;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.report.Report;
import dev.backprop.train.Objective;
import dev.backprop.train.Trainer;
import dev.backprop.util.Figures;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Breeds an agent for a built-in task, and saves it. */
@Command(name = "evolve", description = "Breed an agent for a task.")
final class EvolveCommand extends Subcommand {
  private static final int UNSEEN_STARTS = 200;

  @Parameters(
      paramLabel = "TASK",
      description = "chemotaxis, double-pole or double-pole-no-velocity.")
  String task = "";

  @Option(names = "--trainer", paramLabel = "T", description = "cmaes (the default) or breed.")
  String trainerName = "cmaes";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Set a parameter of the trainer, such as population or spread.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--wiring",
      paramLabel = "W",
      description = "feedforward, recurrent or continuous. The task sets the default net.")
  Brain.@Nullable Wiring wiring;

  @Option(names = "--sensory", paramLabel = "N", description = "The number of sensory neurons.")
  @Nullable Integer sensory;

  @Option(names = "--hidden", paramLabel = "N", description = "The number of interneurons.")
  @Nullable Integer hidden;

  @Option(names = "--biases", negatable = true, description = "Whether the neurons have biases.")
  @Nullable Boolean biases;

  @Option(
      names = "--evaluations",
      paramLabel = "N",
      description = "Give up after about this many episodes (default: 200000).")
  long budget = Evolution.BUDGET;

  @Option(
      names = "--out",
      paramLabel = "MODEL",
      description = "Where to save the agent (default: a new file named after the task).")
  @Nullable OutputFile output;

  @Mixin ReportOption report = new ReportOption();
  @Mixin RunOptions run = new RunOptions();

  @Override
  void run() {
    try (Interrupt interrupt = Interrupt.watch(terminal())) {
      evolve(interrupt);
    }
  }

  private void evolve(Interrupt interrupt) {
    Environment environment = Tasks.named(task);
    boolean breeds = Trainer.named(trainerName, Objective.class).equals(Trainer.BREED);
    Trainer<Objective> trainer = (breeds ? Evolution.BREED : Evolution.CMAES).set(settings);
    Evolved evolved = breed(environment, trainer, interrupt);
    Agent agent = evolved.agent();
    OutputFile file = output == null ? OutputFile.unused(environment.name(), ".model") : output;
    file.write(describe(evolved, trainer)::write);
    Agent.Trial unseen =
        environment.hasRandomStarts() ? agent.trial(UNSEEN_STARTS, run.seed()) : null;
    report.write(this, () -> Report.of(evolved, agent.replay(run.seed()), unseen));
    if (json) {
      var result =
          Sheet.fields(
              "task", environment.name(),
              "trainer", trainer.name(),
              "solved", evolved.solved(),
              "evaluations", evolved.evaluations(),
              "generations", evolved.history().size() - 1,
              "fitness", evolved.fitness(),
              "weights", agent.network().weightCount(),
              "model", file.toString());
      if (unseen != null) {
        result.putAll(
            Sheet.fields("unseenStarts", unseen.episodes(), "unseenSuccesses", unseen.successes()));
      }
      printJson(result);
      return;
    }
    out()
        .printf(
            "%s %s in %s, with a net of %s (fitness %s).%n",
            evolved.solved() ? "Solved" : "Did not solve",
            environment.name(),
            Figures.count(evolved.evaluations(), "evaluation"),
            Figures.count(agent.network().weightCount(), "weight"),
            Text.number(evolved.fitness()));
    if (unseen != null) {
      out()
          .printf(
              "It succeeds from %d of %d unseen starts.%n", unseen.successes(), unseen.episodes());
    }
    out()
        .println(
            "Saved "
                + Terminal.printable(file.toString())
                + "; 'backprop dynamics replay' shows it at work.");
  }

  private Evolved breed(Environment environment, Trainer<Objective> trainer, Interrupt interrupt) {
    Brain usual = environment.brain();
    long began = System.nanoTime();
    try (ProgressBar bar = new ProgressBar(terminal(), quiet)) {
      return Evolution.of(environment)
          .brain(
              new Brain(
                  wiring == null ? usual.wiring() : wiring,
                  sensory == null ? usual.sensory() : sensory,
                  hidden == null ? usual.inter() : hidden,
                  biases == null ? usual.biases() : biases))
          .trainer(trainer)
          .budget(budget)
          .seed(run.seed())
          .threads(run.threads())
          .cancelWhen(interrupt)
          .listener(
              latest ->
                  bar.show(
                      0,
                      (System.nanoTime() - began) / 1e9,
                      "generation %d  %s  best fitness %s"
                          .formatted(
                              latest.number(),
                              Figures.count(latest.evaluations(), "evaluation"),
                              Text.number(latest.best()))))
          .run();
    }
  }

  private Model describe(Evolved evolved, Trainer<Objective> trainer) {
    Map<String, String> how = new LinkedHashMap<>();
    how.put("task", evolved.agent().environment().name());
    how.put("trainer", trainer.name());
    how.put("seed", Long.toString(run.seed()));
    how.putAll(trainer.settings());
    how.put("episodes", Long.toString(evolved.evaluations()));
    how.put("solved", Boolean.toString(evolved.solved()));
    return evolved.agent().toModel().withProvenance(Provenance.NONE.withSettings(how));
  }
}
