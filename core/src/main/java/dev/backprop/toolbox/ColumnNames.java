package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.Naming;
import java.util.Collections;
import java.util.List;

/**
 * The names that a model gives to the columns of a net that has none. An empty list stands for the
 * default.
 *
 * @param inputs x1, x2, ... by default. The feedback of an open loop has its target's name instead.
 * @param targets y1, y2, ... by default. A softmax has one target, {@code class}, unless there is a
 *     name for each of its outputs.
 * @param labels the classes of a softmax: 1, 2, ... by default
 */
public record ColumnNames(List<String> inputs, List<String> targets, List<String> labels) {
  public static final ColumnNames DEFAULT = new ColumnNames(List.of(), List.of(), List.of());

  public ColumnNames {
    inputs = List.copyOf(inputs);
    targets = List.copyOf(targets);
    labels = List.copyOf(labels);
    require(Collections.disjoint(inputs, targets), "no input may have a target's name", targets);
  }

  /** The names of this many inputs. */
  public List<String> ofInputs(int count) {
    return orNumbered(inputs, "x", count, "input");
  }

  /** The names of this many targets. */
  public List<String> ofTargets(int count) {
    return orNumbered(targets, "y", count, "output");
  }

  List<String> ofLabels(int count) {
    return orNumbered(labels, "", count, "class");
  }

  private static List<String> orNumbered(
      List<String> given, String prefix, int count, String what) {
    if (given.isEmpty()) {
      return Naming.numbered(prefix, count);
    }
    require(given.size() == count, "there must be " + count + " " + what + " names", given.size());
    require(
        given.stream().distinct().count() == count, "the " + what + " names must differ", given);
    return given;
  }
}
