package dev.backprop.cli;

import java.util.ArrayList;
import java.util.List;

/** The subcommands. They are named in text, so that a run loads the classes of only one. */
final class Commands {
  /** In the order of the help. The class of {@code train} is {@code TrainCommand}, and so on. */
  private static final List<String> NAMES =
      List.of(
          "train",
          "predict",
          "evaluate",
          "explain",
          "scan",
          "forecast",
          "identify",
          "simulate",
          "sequences",
          "inspect",
          "trace",
          "import",
          "export",
          "dynamics",
          "evolve",
          "classic",
          "completion",
          "rehearse");

  private Commands() {}

  /** The one subcommand that the arguments name, or all of them, for the help and its hints. */
  static List<Class<?>> neededFor(String... args) {
    if (args.length == 1 && args[0].equals("--version")) {
      return List.of();
    }
    List<String> names = args.length > 0 && NAMES.contains(args[0]) ? List.of(args[0]) : NAMES;
    List<Class<?>> classes = new ArrayList<>();
    for (String name : names) {
      String type = Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Command";
      classes.add(Class.forName(Commands.class.getModule(), "dev.backprop.cli." + type));
    }
    return classes;
  }
}
