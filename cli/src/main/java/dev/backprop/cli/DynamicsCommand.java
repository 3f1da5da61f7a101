package dev.backprop.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The group of commands that simulate and analyse a dynamical system. */
@Command(
    name = "dynamics",
    description = "Simulate and analyse a recurrent model, an agent or a hand-written net.",
    synopsisSubcommandLabel = "ANALYSIS SYSTEM",
    footer = {"", "Start with:  backprop dynamics cycle oscillator"},
    subcommands = {
      DynamicsRuns.Simulate.class,
      DynamicsOrbits.FixedPoints.class,
      DynamicsOrbits.Cycle.class,
      DynamicsOrbits.Exponents.class,
      DynamicsSurveys.BasinMap.class,
      DynamicsSurveys.Sweep.class,
      DynamicsSurveys.Field.class,
      DynamicsSurveys.Nullclines.class,
      DynamicsRuns.Components.class,
      DynamicsRuns.Episode.class
    })
final class DynamicsCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
