package dev.backprop.dynamics.agents;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.util.List;

/** The built-in environments. */
public final class Tasks {
  public static final List<Environment> ALL =
      List.of(new Chemotaxis(), new DoublePole(true), new DoublePole(false));

  private Tasks() {}

  /** The one with this name, in any letter case. */
  public static Environment named(String name) {
    for (Environment task : ALL) {
      if (Naming.fold(task.name()).equals(Naming.fold(name))) {
        return task;
      }
    }
    throw new BadInputException(
        "unknown task '%s'; choose one of %s"
            .formatted(name, String.join(", ", ALL.stream().map(Environment::name).toList())));
  }
}
