package dev.backprop.dynamics;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the names that users type. */
final class Names {
  private static final int LISTED = 12;

  private Names() {}

  /** Where a name stands: as written, or else in another letter case, or else by number from 1. */
  static int index(List<String> names, String given, String kind) {
    int index = find(names, given);
    if (index < 0) {
      throw new BadInputException(
          "there is no %s '%s'; %s"
              .formatted(
                  kind, given, names.isEmpty() ? "the system has none" : "use " + brief(names)));
    }
    return index;
  }

  /** As {@link #index}, but -1 for a name that is unknown or ambiguous. */
  static int find(List<String> names, String given) {
    String name = given.strip();
    if (names.contains(name)) {
      return names.indexOf(name);
    }
    int[] alike =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equalsIgnoreCase(name)).toArray();
    if (alike.length == 1) {
      return alike[0];
    }
    int number = name.matches("[0-9]{1,9}") ? Integer.parseInt(name) : 0;
    return number <= names.size() ? number - 1 : -1;
  }

  /** The first few names, for a message. */
  static String brief(List<String> names) {
    return Naming.brief(names, LISTED);
  }
}
