package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Table;
import dev.backprop.model.Model;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part that each column of a table plays in a series.
 *
 * @param time the time column; null to look for one, or {@link TimeColumn#NONE}
 * @param runs the column that tells runs apart; null if the table is one run
 */
record Roles(
    List<String> targets, List<String> inputs, @Nullable String time, @Nullable String runs) {
  static final int MAX_TARGETS = 50;

  static Roles of(String... targets) {
    require(targets.length > 0, "there must be a target", "given none");
    return new Roles(List.of(targets), List.of(), null, null);
  }

  Roles withInputs(List<String> columns) {
    return new Roles(targets, List.copyOf(columns), time, runs);
  }

  Roles withoutTargets() {
    return new Roles(List.of(), inputs, time, runs);
  }

  Roles withTime(@Nullable String column) {
    return new Roles(targets, inputs, column, runs);
  }

  Roles withRuns(@Nullable String column) {
    return new Roles(targets, inputs, time, column);
  }

  /** The same roles, with the table's own spelling of each name. */
  Roles in(Table table) {
    List<String> foundTargets = table.resolve(targets);
    List<String> foundInputs = table.resolve(inputs);
    require(
        foundTargets.size() <= MAX_TARGETS,
        "the number of targets must be at most " + MAX_TARGETS,
        foundTargets.size());
    for (String input : foundInputs) {
      if (foundTargets.contains(input)) {
        throw new BadInputException(
            "'%s' is both a target and an input; a target's own past is always used, so leave it out of the inputs"
                .formatted(input));
      }
    }
    return new Roles(
        foundTargets, foundInputs, time, runs == null ? null : table.resolve(List.of(runs)).get(0));
  }

  /** The roles in a table other than the one that was fitted, which may lack times or runs. */
  Roles inAnother(Table table) {
    boolean timed = time != null && table.find(time).isPresent();
    boolean several = runs != null && table.find(runs).isPresent();
    boolean untimed = TimeColumn.NONE.equalsIgnoreCase(time);
    return new Roles(targets, inputs, timed || untimed ? time : null, several ? runs : null);
  }

  /** The columns that cannot be the time. */
  List<String> taken(Table table) {
    List<String> taken = new ArrayList<>(targets);
    taken.addAll(inputs);
    if (runs != null) {
      taken.add(runs);
    }
    taken.removeIf(name -> table.find(name).isEmpty());
    return taken;
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.put("targets", targets);
    json.put("inputs", inputs);
    json.put("time", time);
    json.put("runs", runs);
    return json;
  }

  /** Reads the roles of a model's columns. */
  static Roles fromJson(JsonObject json, Model model) {
    Roles roles =
        new Roles(
            names(json, "targets"),
            names(json, "inputs"),
            json.getString("time"),
            json.getString("runs"));
    require(
        roles.targets.size() == model.targets().size() && roles.inputs.containsAll(model.inputs()),
        "the roles must be of the model's columns",
        roles);
    return roles;
  }

  private static List<String> names(JsonObject json, String field) {
    return json.getArray(field).stream()
        .map(name -> (String) Objects.requireNonNull(name))
        .toList();
  }
}
