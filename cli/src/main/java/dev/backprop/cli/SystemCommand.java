package dev.backprop.cli;

import dev.backprop.data.Numbers;
import dev.backprop.dynamics.Circuit;
import dev.backprop.dynamics.DynamicalSystem;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.Examples;
import dev.backprop.dynamics.NetworkSystem;
import dev.backprop.dynamics.Stepping;
import dev.backprop.dynamics.Stepping.Update;
import dev.backprop.dynamics.agents.Agent;
import dev.backprop.model.Model;
import dev.backprop.report.Report;
import dev.backprop.report.SystemReport;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.Naming;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the analyses of {@code dynamics} share: opening a system, and setting it up. */
abstract class SystemCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "SYSTEM",
      description =
          "A model, a text file of weights, or an example: population, logistic, predator-prey,"
              + " projectile, lorenz, oscillator, hopfield.")
  Path source = Path.of("");

  @Option(
      names = "--set",
      order = 100,
      paramLabel = "NAME=X",
      description = "Set a parameter: a constant, an input, or a weight such as weight:A:B.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--start",
      order = 101,
      split = ",",
      paramLabel = "[NAME=]X",
      description = "The starting state: a number for each variable, or some by name.")
  List<String> start = new ArrayList<>();

  @Option(
      names = "--range",
      order = 102,
      split = ",",
      paramLabel = "NAME=LOW:HIGH",
      description = "The range of a variable that searches and grids cover.")
  List<String> ranges = new ArrayList<>();

  @Option(
      names = "--update",
      order = 103,
      paramLabel = "HOW",
      description = "In discrete time: synchronous (the default), in-order or random-order.")
  String update = "synchronous";

  @Option(
      names = "--tolerance",
      order = 104,
      paramLabel = "X",
      description = "The adaptive integrator's relative error in a step (default: 1e-9).")
  double tolerance = Stepping.DEFAULTS.tolerance();

  @Option(
      names = "--member",
      order = 105,
      paramLabel = "N",
      description = "Which network of an ensemble (default: the first).")
  @Nullable Integer member;

  @Option(
      names = "--continuous",
      order = 106,
      paramLabel = "DT",
      description = "Take a model of leaky layers in continuous time, where a step stands for DT.")
  @Nullable Double stepTime;

  @Mixin ReportOption report = new ReportOption();
  @Mixin RunOptions run = new RunOptions();

  /** Does the analysis and prints it. */
  abstract void analyse(Dynamics dynamics);

  /** Writes the report on a result, if one was asked for. */
  final void report(Dynamics dynamics, Function<SystemReport, Report> draw) {
    report.write(
        this, () -> draw.apply(new SystemReport(String.valueOf(source.getFileName()), dynamics)));
  }

  /** The way through time, to which a command may add. */
  Stepping stepping() {
    for (Update order : Update.values()) {
      if (Naming.word(order).equals(update.toLowerCase(Locale.ROOT).replace('_', '-'))) {
        return Stepping.DEFAULTS.withTolerance(tolerance).withUpdate(order);
      }
    }
    throw usage("--update must be synchronous, in-order or random-order, but was " + update);
  }

  @Override
  final void run() throws IOException {
    DynamicalSystem system = open();
    for (String setting : settings) {
      Map.Entry<String, String> pair = pair("--set", setting);
      system = system.with(pair.getKey(), number("--set", pair.getValue()));
    }
    if (!start.isEmpty() && start.stream().noneMatch(value -> value.contains("="))) {
      system = system.startingAt(start.stream().mapToDouble(x -> number("--start", x)).toArray());
    } else {
      for (String value : start) {
        Map.Entry<String, String> pair = pair("--start", value);
        system = system.startingAt(pair.getKey(), number("--start", pair.getValue()));
      }
    }
    for (String range : ranges) {
      Map.Entry<String, String> pair = pair("--range", range);
      double[] ends = ends("--range", pair.getValue());
      system = system.within(pair.getKey(), ends[0], ends[1]);
    }
    analyse(Dynamics.of(system).stepping(stepping()).seed(run.seed()).threads(run.threads()));
  }

  private DynamicalSystem open() throws IOException {
    boolean isModel = Files.isRegularFile(source) && isModel(source);
    Model model = isModel ? Model.load(source) : null;
    if (model != null && Agent.taskOf(model).isEmpty()) {
      return network(model);
    }
    if (member != null || stepTime != null) {
      throw usage("--member and --continuous are for trained models, and " + source + " is none");
    }
    if (model != null) {
      return Agent.of(model).system();
    }
    if (Files.exists(source) && !Files.isDirectory(source)) {
      return Circuit.read(source);
    }
    return Examples.named(source.toString())
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no file %s; give a model, a text file of weights, or an example: %s"
                        .formatted(source, String.join(", ", Examples.NAMES))));
  }

  private DynamicalSystem network(Model model) {
    int members = model.members().size();
    int chosen = member == null ? 1 : member;
    Checks.require(chosen > 0 && chosen <= members, "--member must be 1 to " + members, chosen);
    NetworkSystem system = NetworkSystem.of(model.members().get(chosen - 1));
    if (system.variables().isEmpty()) {
      throw new BadInputException(
          source + " has no memory, so it has no dynamics; give a recurrent model");
    }
    if (member == null && members > 1) {
      note("This is the first of the model's " + members + " networks; --member picks another.");
    }
    return stepTime == null ? system : system.continuous(stepTime);
  }

  /** A model file begins with the length of its header in 8 bytes, and then the header's brace. */
  private static boolean isModel(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(9);
      return head.length == 9 && head[7] == 0 && head[8] == '{';
    }
  }

  final Map.Entry<String, String> pair(String option, String text) {
    int sign = text.lastIndexOf('=');
    if (sign <= 0) {
      throw usage(option + " needs a name, then =, then a value, but was '" + text + "'");
    }
    return Map.entry(text.substring(0, sign), text.substring(sign + 1));
  }

  final double[] ends(String option, String text) {
    String[] ends = text.split(":", -1);
    if (ends.length != 2) {
      throw usage(option + " needs a range such as -1:1, but was '" + text + "'");
    }
    return new double[] {number(option, ends[0]), number(option, ends[1])};
  }

  final double number(String option, String text) {
    double value = text.contains(",") ? Double.NaN : Numbers.parse(text);
    if (!Double.isFinite(value)) {
      throw usage(option + " needs a number, with a point for decimals, but was '" + text + "'");
    }
    return value;
  }
}
